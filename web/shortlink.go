package web

import (
	"net/url"
	"strings"

	"eventbook/web/filter"
	"eventbook/web/view"
	"eventbook/web/view/event/eventpage"
)

// shortLink leads from a name, with a version or .md after it or not, to its event.
func shortLink(r *request) (*response, error) {
	name, markdown := strings.CutSuffix(r.param("*"), view.MarkdownSuffix)
	tail := ""
	if bare, version, ok := strings.Cut(name, "@"); ok && filter.Named(r.snapshot, bare) != nil {
		name, tail = bare, "@"+url.PathEscape(version)
	}
	if markdown {
		tail += view.MarkdownSuffix
	}
	switch found := filter.Named(r.snapshot, name); len(found) {
	case 0:
		return nil, notFound("No event is called %s.", name)
	case 1:
		return r.redirect(found[0].Path() + tail)
	default:
		return r.page(eventpage.ChoicePage(r.portal, name, found, r.query()))
	}
}
