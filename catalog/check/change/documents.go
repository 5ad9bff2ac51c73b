package change

import (
	"slices"

	"eventbook/catalog"
)

// A service may offer one event in several documents, such as a source and its bundle.
// The event has the addresses of them all, so it keeps one that only some have changed.

// routesByFile returns the channels on which a version of an event is offered, by the file that defines them.
func (s *catalogSide) routesByFile(event *catalog.Event) map[string][]*catalog.Route {
	if s.repeatedRoutes == nil {
		s.repeatedRoutes = map[*catalog.Message][]*catalog.Route{}
		for _, repeated := range s.Copies {
			s.repeatedRoutes[repeated.Original] = append(s.repeatedRoutes[repeated.Original], repeated.Routes...)
		}
	}
	byFile := map[string][]*catalog.Route{}
	for _, party := range providers(event) {
		if party.Service.ID != event.Service.ID {
			continue
		}
		for _, route := range append([]*catalog.Route{party.Use.Route}, s.repeatedRoutes[party.Use.Message]...) {
			if route != nil && route.Address != "" && !slices.Contains(byFile[route.At.File], route) {
				byFile[route.At.File] = append(byFile[route.At.File], route)
			}
		}
	}
	return byFile
}

// compareAddressesByFile fails an address that one file changes while another still has it.
func (c *fileComparison) compareAddressesByFile() {
	for _, event := range c.old.touched {
		olds, later := c.old.routesByFile(event), c.counterpart(event)
		if len(olds) < 2 || later == nil {
			continue
		}
		// What else a file changes may have made another event of its message.
		news := map[string][]*catalog.Route{}
		for _, namesake := range c.now.touched {
			if namesake.Service.ID == later.Service.ID && namesake.Name() == later.Name() {
				for file, routes := range c.now.routesByFile(namesake) {
					news[file] = append(news[file], routes...)
				}
			}
		}
		for _, file := range c.old.changed {
			c.addToEvent(event, movedAddresses(later, olds[file], news[file]))
		}
	}
}

// movedAddresses returns the addresses that a file has replaced, and that the later state of their event still has.
func movedAddresses(later *catalog.Event, olds, news []*catalog.Route) (fs changeList) {
	m := matcher[catalog.Route]{olds: olds, news: news}
	m.inOrder(addressPattern)
	m.matches = nil
	m.by(func(route *catalog.Route) string { return route.Key })
	m.inOrder(func(*catalog.Route) string { return "" })
	for _, match := range m.matches {
		was, is := match.old, match.now
		if slices.ContainsFunc(routesOf(later), func(kept *catalog.Route) bool { return addressPattern(kept) == addressPattern(was) }) {
			fs.add(location{part: Contract}.withPositions(was.At, is.At).forKey("address"), Breaking, AddressChanged,
				"the address changes from %s to %s in this file, although another still has the old one.", was.Address, is.Address).setValues(was.Address, is.Address)
		}
	}
	return fs
}
