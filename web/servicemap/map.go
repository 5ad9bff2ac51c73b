package servicemap

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// Connection is all that one area sends to another.
type Connection struct {
	From, To *Area
	// Events holds each event once, sorted by id.
	Events []*catalog.Event
	// Outside is whichever end is no part of the area on show, or nil.
	Outside *Area
}

// AreaMap is the content of an area's map.
type AreaMap struct {
	*Area
	Members []*Area
	// Connections are those between members, then those with the outside, each busiest first.
	Connections []*Connection
}

// Map finds what the area's parts send to each other, and exchange with the
// rest of the catalog. A service outside counts for its part of the nearest map that has it.
func (a *Area) Map(s *catalog.Snapshot) AreaMap {
	t := AreaMap{Area: a, Members: a.SubAreas()}
	home := make(map[*catalog.Service]*Area, len(s.Services))
	assignAreas(home, t.Members)
	for outer := a.Parent; outer != nil; outer = outer.Parent {
		assignAreas(home, outer.SubAreas())
	}
	found := map[[2]*Area]*Connection{}
	for _, latest := range s.Events {
		for _, event := range latest.Versions {
			receivers := areasOf(home, event.Subscribers)
			for _, from := range areasOf(home, event.Publishers) {
				for _, to := range receivers {
					t.addEvent(found, from, to, event)
				}
			}
		}
	}
	slices.SortStableFunc(t.Connections, func(x, y *Connection) int {
		return cmp.Or(x.outsideRank()-y.outsideRank(), len(y.Events)-len(x.Events))
	})
	return t
}

func assignAreas(home map[*catalog.Service]*Area, parts []*Area) {
	for _, part := range parts {
		for _, service := range part.Services {
			if home[service] == nil {
				home[service] = part
			}
		}
	}
}

func areasOf(home map[*catalog.Service]*Area, parties []catalog.Party) (areas []*Area) {
	for _, party := range parties {
		if area := home[party.Service]; area != nil && !slices.Contains(areas, area) {
			areas = append(areas, area)
		}
	}
	return areas
}

func (t *AreaMap) addEvent(found map[[2]*Area]*Connection, from, to *Area, event *catalog.Event) {
	if from == to || from.Parent != t.Area && to.Parent != t.Area {
		return
	}
	c := found[[2]*Area{from, to}]
	if c == nil {
		c = &Connection{From: from, To: to}
		if from.Parent != t.Area {
			c.Outside = from
		} else if to.Parent != t.Area {
			c.Outside = to
		}
		found[[2]*Area{from, to}], t.Connections = c, append(t.Connections, c)
	}
	if len(c.Events) == 0 || c.Events[len(c.Events)-1].ID != event.ID {
		c.Events = append(c.Events, event)
	}
}

func (c *Connection) outsideRank() int {
	if c.Outside == nil {
		return 0
	}
	return 1
}

// A map stays legible with this many arrows, and this many boxes from outside.
// One that cannot have all its arrows is better off with fewer.
const (
	maxArrows   = 22
	fewerArrows = 14
	maxOutside  = 4
)

// Busiest returns the connections to draw, in order. Each member's first one
// is chosen before any other, so that a member does not look cut off.
func (t AreaMap) Busiest() []*Connection {
	chosen, touched, outside := map[*Connection]bool{}, map[*Area]bool{}, 0
	most := maxArrows
	if len(t.Connections) > maxArrows {
		most = max(fewerArrows, min(len(t.Members), maxArrows))
	}
	for _, onlyFirsts := range []bool{true, false} {
		for _, c := range t.Connections {
			first := !touched[c.From] && c.From != c.Outside || !touched[c.To] && c.To != c.Outside
			stranger := c.Outside != nil && !touched[c.Outside]
			if len(chosen) == most || onlyFirsts && !first || stranger && outside == maxOutside {
				continue
			}
			if stranger {
				outside++
			}
			chosen[c], touched[c.From], touched[c.To] = true, true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Connections), func(c *Connection) bool { return !chosen[c] })
}
