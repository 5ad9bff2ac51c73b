package view

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"eventbook/catalog"
)

// Link leads to a page. Path is escaped, and below the portal's Base.
type Link struct {
	Title, Path string
}

// sections returns the top navigation, without what the catalog has none of.
// The rest is in the left navigation of the overview and of every list.
func (p *Portal) sections() []Link {
	if p.Snapshot == nil {
		return nil
	}
	var links []Link
	add := func(shown bool, title, path string) {
		if shown {
			links = append(links, Link{title, path})
		}
	}
	add(true, "Events", "/events")
	add(true, "Services", "/services")
	add(len(p.Snapshot.Teams) > 0, "Teams", "/teams")
	add(len(p.Snapshot.Services) > 0, "Map", "/map")
	add(len(p.Snapshot.Guides) > 0, "Guides", "/docs")
	add(true, "Deprecations", "/deprecations")
	add(p.Git, "Changes", "/changes")
	add(true, "Findings", "/findings")
	return links
}

// isBelow reports whether the page on show is at or below a path.
func (p *Portal) isBelow(path string) bool {
	return p.Path == path || strings.HasPrefix(p.Path, path+"/")
}

// MaxNeighbours bounds each list of the left navigation.
const MaxNeighbours = 30

// navList is one list of the left navigation.
type navList struct {
	Title  string
	Events []*catalog.Event
	Total  int
}

// serviceNavLists returns a service's lists, each cut to the part around the
// current event, which may be nil.
func serviceNavLists(service *catalog.Service, current *catalog.Event) (lists []navList) {
	add := func(title string, events []*catalog.Event) {
		if len(events) > 0 {
			lists = append(lists, navList{title, windowAround(events, current), len(events)})
		}
	}
	add("Publishes", LatestOf(service.Sends))
	add("Subscribes to", LatestOf(service.Receives))
	add("Defines", OnlyDefined(service))
	return lists
}

func windowAround(events []*catalog.Event, current *catalog.Event) []*catalog.Event {
	at := slices.IndexFunc(events, func(e *catalog.Event) bool { return current != nil && e.ID == current.ID })
	start := max(0, min(at-MaxNeighbours/2, len(events)-MaxNeighbours))
	return events[start:min(start+MaxNeighbours, len(events))]
}

// EventNav is the left navigation of an event, whose service may be gone with it.
func (p *Portal) EventNav(event *catalog.Event) templ.Component {
	if p.Snapshot.Service(event.Service.ID) == nil {
		return p.BrowseNav()
	}
	return p.ServiceNav(event.Service, event)
}
