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

// hasNavigation reports whether a page has the side bar, which is the portal's only navigation.
func (p *Portal) hasNavigation(page Page) bool { return p.Snapshot != nil && !page.Bare }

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
			shown := slices.SortedStableFunc(slices.Values(windowAround(events, current)), byLabel)
			lists = append(lists, navList{title, shown, len(events)})
		}
	}
	add("Publishes", LatestOf(service.Sends))
	add("Subscribes to", LatestOf(service.Receives))
	add("Defines", OnlyDefined(service))
	return lists
}

func byLabel(a, b *catalog.Event) int {
	return strings.Compare(strings.ToLower(a.Label()), strings.ToLower(b.Label()))
}

func windowAround(events []*catalog.Event, current *catalog.Event) []*catalog.Event {
	at := slices.IndexFunc(events, func(e *catalog.Event) bool { return current != nil && e.ID == current.ID })
	start := max(0, min(at-MaxNeighbours/2, len(events)-MaxNeighbours))
	return events[start:min(start+MaxNeighbours, len(events))]
}

// EventNav is the left navigation of an event, whose service may be gone with it.
func (p *Portal) EventNav(event *catalog.Event) templ.Component {
	if p.Snapshot.Service(event.Service.ID) == nil {
		return nil
	}
	return p.ServiceNav(event.Service, event)
}
