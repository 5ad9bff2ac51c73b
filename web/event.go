package web

import (
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/lint"
	"eventbook/web/view"
)

// withEvent makes a handler for an event's URL, or for the one that ends in
// suffix. Any other spelling of the URL redirects, or offers the choice.
func withEvent(suffix string, handle func(*request, *catalog.Event) (*response, error)) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		service := r.param("service")
		name, version, pinned := strings.Cut(r.param("event"), "@")
		tail := suffix
		if pinned {
			tail = "@" + url.PathEscape(version) + suffix
		}
		found := eventsCalled(r.snapshot, service, name)
		switch {
		case len(found) == 0:
			return nil, notFound("There is no event %s/%s.", service, name)
		case len(found) > 1:
			return r.page(r.portal.ChoicePage(name, found, r.query()))
		case found[0].ID != service+"/"+name:
			return r.redirect(found[0].Path() + tail)
		case !pinned:
			return handle(r, found[0])
		}
		versions := found[0].Versions
		i := slices.IndexFunc(versions, func(e *catalog.Event) bool { return e.Version() == version || e.Version()+"+"+e.Pin() == version })
		if i < 0 {
			return r.page(r.portal.NoVersionPage(found[0], version))
		}
		return handle(r, versions[i])
	}
}

// eventsCalled reads an id in any letter case, and else as the names that it is made from.
func eventsCalled(snapshot *catalog.Snapshot, service, name string) []*catalog.Event {
	if found := snapshot.Under(strings.ToLower(service), strings.ToLower(name)); found != nil {
		return found
	}
	return snapshot.Under(catalog.Slug(service), catalog.Slug(name))
}

func eventPage(r *request, event *catalog.Event) (*response, error) {
	at := event.Message.At
	origin := r.edition.Origin(at.File, at.Line)
	examples, pack, noPack := specimens(event)
	return r.page(r.portal.EventPage(view.Event{
		Event:   event,
		Checked: examples,
		Pack:    pack,
		NoPack:  noPack,
		Review:  lint.Event(r.snapshot, event, r.portal.Today),
		Flows:   r.edition.Appearances()[event.ID],
		Commit:  origin.Commit,
		EditURL: origin.EditURL,
		Query:   r.query(),
	}))
}
