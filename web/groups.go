package web

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/view"
	"eventbook/web/view/browse"
)

// pageSubject is a pointer to something that has a page.
type pageSubject interface {
	comparable
	Path() string
}

// showSubject shows what has the id. Another spelling of an id redirects to it.
func showSubject[T pageSubject](r *request, noun, id string, find func(string) T, page func(*view.Portal, T) view.Page) (*response, error) {
	var none T
	if found := find(id); found != none {
		return r.page(page(r.portal, found))
	}
	if found := findByAnySpelling(id, find); found != none {
		return r.redirect(found.Path())
	}
	return nil, notFound("There is no %s %s.", noun, id)
}

// findByAnySpelling finds what has an id, however the id is spelled.
func findByAnySpelling[T comparable](id string, find func(string) T) T {
	return cmp.Or(find(id), find(strings.ToLower(id)), find(catalog.Slug(id)))
}

func servicePage(r *request) (*response, error) {
	id := r.param("id")
	if renamed := r.snapshot.ServiceAliases[catalog.Slug(id)]; renamed != nil && r.snapshot.Service(id) == nil {
		return r.redirect(renamed.Path())
	}
	if findByAnySpelling(id, r.snapshot.Service) == nil {
		return formerService(r, id)
	}
	return showWithScorecard(r, "service", id, r.snapshot.Service, browse.ServicePage)
}

// serviceEvents answers an event's URL from which someone has cut the event.
func serviceEvents(r *request) (*response, error) {
	id := catalog.Slug(r.param("service"))
	if service := cmp.Or(r.snapshot.Service(id), r.snapshot.ServiceAliases[id]); service != nil {
		return r.redirect(service.Path())
	}
	if res, err := formerService(r, id); err == nil {
		return res, nil
	}
	return nil, notFound("An event's address has the form /events/{service}/{event}.")
}

func teamPage(r *request) (*response, error) {
	return showWithScorecard(r, "team", r.param("id"), r.snapshot.Team, browse.TeamPage)
}

func domainPage(r *request) (*response, error) {
	return showSubject(r, "domain", r.param("id"), r.snapshot.Domain, browse.DomainPage)
}

func guidePage(r *request) (*response, error) {
	return showSubject(r, "guide", r.param("*"), r.snapshot.Guide, browse.GuidePage)
}

func channelPage(r *request) (*response, error) {
	return showSubject(r, "channel", r.param("*"), r.snapshot.Channel, func(p *view.Portal, channel *catalog.Channel) view.Page {
		return browse.ChannelPage(p, channel, r.query())
	})
}

func sharedTypePage(r *request) (*response, error) {
	id := r.param("*")
	if t := r.snapshot.Type(id); t != nil && r.query().Has("download") {
		return r.schemaDownload(cmp.Or(catalog.Slug(t.Name), "schema"), t.Schema)
	}
	if findByAnySpelling(id, r.snapshot.Type) == nil {
		// The schema may have changed its kind, or its id's suffix, since the link was made.
		if event := r.snapshot.EventForTypeID(id); event != nil {
			return r.redirect(formerTypePath(event, r.query().Has("download")))
		}
		if t := r.snapshot.TypeForTypeID(id); t != nil {
			return r.redirect(t.Path())
		}
	}
	return showSubject(r, "shared schema", id, r.snapshot.Type, func(p *view.Portal, t *catalog.SharedType) view.Page {
		return browse.SharedTypePage(p, t, r.query())
	})
}

// formerTypePath returns where a link to a shared type, or to its download, leads now that it is an event.
func formerTypePath(event *catalog.Event, download bool) string {
	path := eventview.PathOf(event)
	if download {
		return path + "/schema"
	}
	return path
}
