package mapview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/diagram"
	"eventbook/web/eventview"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// maxInPicture is the number of boxes in one column of an event's or a service's map.
const maxInPicture = 7

func serviceNode(service *catalog.Service) diagram.Node {
	return diagram.Node{Title: service.Title, Path: service.Path(), Icon: view.IconPath("service")}
}

// VersionedTitle returns an event's label, with its version if it is an old one.
func VersionedTitle(event *catalog.Event) string {
	if event == event.Latest() {
		return event.Label()
	}
	return event.Label() + " " + event.Version()
}

func eventNode(p *view.Portal, event *catalog.Event) diagram.Node {
	node := diagram.Node{Title: VersionedTitle(event), Path: eventview.PathOf(event), Icon: view.IconPath("event"), Class: "message"}
	if status := event.Status(p.Today); status != catalog.Active {
		node.Mark, node.Class = string(status), "message toned "+string(status)
	}
	if kind := event.Message.Kind; kind != catalog.KindEvent {
		node.Detail = string(kind)
	}
	return node
}

// overflowNode stands for what a drawing leaves out, and leads to it.
func overflowNode(n int, noun, path string) diagram.Node {
	return diagram.Node{Title: wording.Count(n, "more "+noun), Path: path, Class: "rest"}
}

// splitColumn returns the items that get a box of their own, and the number of the others.
func splitColumn[T any](items []T) (shown []T, rest int) {
	if len(items) <= maxInPicture {
		return items, 0
	}
	return items[:maxInPicture-1], len(items) - maxInPicture + 1
}

// mapSide is the upstream or the downstream half of a map.
type mapSide struct {
	*diagram.Graph
	upstream bool
}

// join draws an arrow between a node and one further from the middle.
func (s mapSide) join(inner, outer int) {
	if s.upstream {
		inner, outer = outer, inner
	}
	s.Join(inner, outer)
}

// parties returns the services on this side of an event, and what they are called.
func (s mapSide) parties(event *catalog.Event) ([]*catalog.Service, string) {
	if s.upstream {
		return catalog.ServicesOf(event.Publishers), "publisher"
	}
	return catalog.ServicesOf(event.Subscribers), "subscriber"
}

// EventMap shows who publishes an event and who subscribes to it.
func EventMap(p *view.Portal, event *catalog.Event) diagram.Graph {
	g := diagram.Graph{Title: "Publishers and subscribers of " + event.Title(), Horizontal: true, WrapWidth: 200}
	node := eventNode(p, event)
	node.Class += " this"
	middle, table := g.Add(node), eventview.PathOf(event)+"#parties"
	for _, s := range []mapSide{{&g, true}, {&g, false}} {
		services, noun := s.parties(event)
		shown, rest := splitColumn(services)
		for _, service := range shown {
			s.join(middle, g.Add(serviceNode(service)))
		}
		if rest > 0 {
			s.join(middle, g.Add(overflowNode(rest, noun, table)))
		} else if len(services) == 0 {
			s.join(middle, g.Add(diagram.Node{Title: "No known " + noun, Path: table, Class: "rest"}))
			g.Edges[len(g.Edges)-1].Class = "loose"
		}
	}
	return g
}

// ServiceMap shows what a service receives and from whom, and what it sends and to whom.
func ServiceMap(p *view.Portal, service *catalog.Service) diagram.Graph {
	g := diagram.Graph{Title: "Map of " + service.Title, Horizontal: true, WrapWidth: 118}
	node := serviceNode(service)
	node.Class = "this"
	middle := g.Add(node)
	serviceSide(p, mapSide{&g, true}, middle, service.Receives, "/events?"+view.FilterQuery("subscriber", service.ID))
	serviceSide(p, mapSide{&g, false}, middle, service.Sends, "/events?"+view.FilterQuery("publisher", service.ID))
	return g
}

// serviceSide gives each version a box of its own, since each has its own subscribers and status.
func serviceSide(p *view.Portal, s mapSide, middle int, versions []*catalog.Event, list string) {
	events, hidden := splitColumn(worthDrawing(s, versions))
	// reach holds the nodes of the events that each service has to do with.
	reach := map[*catalog.Service][]int{}
	for _, event := range events {
		box := eventNode(p, event)
		box.Detail = wording.Join(" · ", box.Detail, p.DistinctionOf(event))
		if event == event.Latest() && slices.ContainsFunc(events, func(e *catalog.Event) bool { return e != event && e.ID == event.ID }) {
			box.Title += " " + event.Version()
		}
		node := s.Add(box)
		s.join(middle, node)
		services, _ := s.parties(event)
		for _, service := range services {
			reach[service] = append(reach[service], node)
		}
	}
	if rest := len(view.LatestOf(versions)) - len(view.LatestOf(events)); rest > 0 {
		s.join(middle, s.Add(overflowNode(rest, "event", list)))
	} else if hidden > 0 {
		s.join(middle, s.Add(overflowNode(hidden, "version", list)))
	}
	s.addServices(reach, list)
}

// worthDrawing drops the old versions that add no service to those of the newer ones.
func worthDrawing(s mapSide, versions []*catalog.Event) (kept []*catalog.Event) {
	var known map[*catalog.Service]bool
	for i, event := range versions {
		first := i == 0 || versions[i-1].ID != event.ID
		if first {
			known = map[*catalog.Service]bool{}
		}
		before := len(known)
		services, _ := s.parties(event)
		for _, service := range services {
			known[service] = true
		}
		if first || len(known) > before {
			kept = append(kept, event)
		}
	}
	return kept
}

// addServices draws the services that have to do with the most events, and one box for the others.
func (s mapSide) addServices(reach map[*catalog.Service][]int, list string) {
	services := slices.SortedFunc(maps.Keys(reach), func(a, b *catalog.Service) int {
		return cmp.Or(len(reach[b])-len(reach[a]), strings.Compare(a.ID, b.ID))
	})
	add := func(node diagram.Node, events []int) {
		outer := s.Add(node)
		for _, event := range slices.Compact(slices.Sorted(slices.Values(events))) {
			s.join(event, outer)
		}
	}
	shown, rest := splitColumn(services)
	for _, service := range shown {
		add(serviceNode(service), reach[service])
	}
	if rest > 0 {
		var events []int
		for _, service := range services[len(shown):] {
			events = append(events, reach[service]...)
		}
		add(overflowNode(rest, "service", list), events)
	}
}
