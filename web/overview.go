package web

import (
	"net/url"
	"path"
	"strings"

	"eventbook/catalog/check/lint"
	"eventbook/web/view"
	"eventbook/web/view/browse"
)

func homePage(r *request) (*response, error) {
	if s := r.snapshot; len(s.Events)+len(s.Services)+len(s.Types) == 0 {
		return r.page(browse.EmptyPage(r.portal))
	}
	return r.withReport(scorecardTimeout, func(report *lint.Report) (*response, error) { return r.page(browse.HomePage(r.portal, report)) })
}

func eventsPage(r *request) (*response, error) {
	return r.page(browse.EventsPage(r.portal, r.edition.ByName(), r.query()))
}

// listPage makes the handler of a page that depends on nothing but its query.
func listPage(build func(*view.Portal, url.Values) view.Page) func(*request) (*response, error) {
	return func(r *request) (*response, error) { return r.page(build(r.portal, r.query())) }
}

// missingPage takes the end of the path for the name that was meant.
func (r *request) missingPage(message string) (*response, error) {
	name, _ := url.PathUnescape(path.Base(r.path))
	name, _, _ = strings.Cut(name, "@")
	return r.page(browse.MissingPage(r.portal, message, name))
}
