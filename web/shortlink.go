package web

import (
	"net/url"
	"strings"

	"eventbook/catalog"
	"eventbook/web/filter"
	"eventbook/web/view"
	"eventbook/web/view/event/eventpage"
)

// shortLink leads from a name, with a version or .md after it or not, to its event.
func shortLink(r *request) (*response, error) {
	name, markdown := strings.CutSuffix(r.param("*"), view.MarkdownSuffix)
	tail := ""
	// An @ starts a version, unless it is part of a name.
	if bare, version, ok := strings.Cut(name, "@"); ok && bare != "" && r.snapshot.EventsByName[catalog.Slug(name)] == nil {
		name, tail = bare, "@"+url.PathEscape(version)
	}
	if markdown {
		tail += view.MarkdownSuffix
	}
	found := filter.Named(r.snapshot, name)
	id, err := r.renamedEvent(name, found)
	switch {
	case err != nil:
		return nil, err
	case id != "":
		return r.redirect(catalog.PagePath("events", id) + tail)
	case len(found) == 0:
		return nil, notFound("No event is called %s.", name)
	case len(found) == 1:
		return r.redirect(found[0].Path() + tail)
	}
	return r.page(eventpage.ChoicePage(r.portal, name, found, r.query()))
}
