package view

import (
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/atlas"
	"eventbook/web/diagram"
)

// mostNamedArrows is the number of arrows up to which there is room to name their events.
const mostNamedArrows = 16

// MapPage shows an area of the catalog, and lists its connections.
func (p *Portal) MapPage(area *atlas.Area, query url.Values) Page {
	traffic := area.Traffic(p.Snapshot)
	connections, pager := Paginate(traffic.Connections, mostRows, query)
	pager.Fragment = "connections"
	return Page{Title: areaTitle(area), Side: p.BrowseNav(), Body: p.mapPage(traffic, connections, pager)}
}

func areaTitle(area *atlas.Area) string {
	if area.Parent == nil {
		return area.Title
	}
	return "Map of " + area.Title
}

func areaTrail(area *atlas.Area) (links []Link) {
	for outer := area.Parent; outer != nil; outer = outer.Parent {
		links = append(links, Link{outer.Title, outer.Path()})
	}
	slices.Reverse(links)
	return links
}

// AreaMap shows the parts of an area and their busiest connections.
func (p *Portal) AreaMap(traffic atlas.Traffic) diagram.Graph {
	g := diagram.Graph{Title: areaTitle(traffic.Area), Measure: 160}
	nodes := map[*atlas.Area]int{}
	for _, member := range traffic.Members {
		node := areaNode(member)
		if slices.ContainsFunc(traffic.Members, func(other *atlas.Area) bool { return other != member && other.Title == member.Title }) {
			node.Detail = joinStated(" · ", node.Detail, member.Key)
		}
		nodes[member] = g.Add(node)
	}
	drawn := traffic.Busiest()
	for _, c := range drawn {
		if _, known := nodes[c.Outside]; c.Outside != nil && !known {
			node := areaNode(c.Outside)
			node.Class = "outside"
			nodes[c.Outside] = g.Add(node)
		}
		edge := p.connectionEdge(c, len(drawn) <= mostNamedArrows)
		edge.From, edge.To = nodes[c.From], nodes[c.To]
		g.Edges = append(g.Edges, edge)
	}
	if rest := len(traffic.Connections) - len(drawn); rest > 0 {
		g.Add(restNode(rest, "connection", traffic.Path()+"#connections"))
	}
	return g
}

func areaNode(area *atlas.Area) diagram.Node {
	if area.Kind == atlas.Service {
		service := area.Services[0]
		node := serviceNode(service)
		if service.Domain != nil && area.Parent.Kind != atlas.Domain {
			node.Detail = service.Domain.Title
		}
		return node
	}
	icon := "domain"
	if area.Kind == atlas.Team {
		icon = "team"
	}
	return diagram.Node{Title: area.Title, Detail: counted(len(area.Services), "service"), Path: area.Path(), Icon: iconPath(icon), Class: "area"}
}

func (p *Portal) connectionEdge(c *atlas.Connection, roomy bool) diagram.Edge {
	edge := diagram.Edge{Label: figure(len(c.Events)), Path: connectionPath(c)}
	var names []string
	for _, event := range first(c.Events, mostNamed) {
		name := versionedTitle(event)
		if status := event.Status(p.Today); status != catalog.Active {
			name += " (" + string(status) + ")"
		}
		names = append(names, name)
	}
	edge.Hint = strings.Join(names, ", ") + tally(" and ", len(c.Events)-len(names))
	if len(c.Events) > len(names) {
		edge.Hint += " more"
	}
	if roomy {
		edge.Label = counted(len(c.Events), "event")
	}
	if len(c.Events) == 1 {
		edge.Path = EventPath(c.Events[0])
		if roomy {
			edge.Label = names[0]
		}
	}
	return edge
}

// connectionPath returns the path of the list of a connection's events, or "" unless it is between two services.
func connectionPath(c *atlas.Connection) string {
	if c.From.Kind != atlas.Service || c.To.Kind != atlas.Service {
		return ""
	}
	return "/events?" + where("publisher", c.From.Services[0].ID) + "&" + where("subscriber", c.To.Services[0].ID)
}

func areaCaption(traffic atlas.Traffic) string {
	caption := "Arrows run from publisher to subscriber, and count events."
	if len(traffic.Connections) == 0 {
		caption = "No event is known to travel between these."
	}
	if slices.ContainsFunc(traffic.Members, func(member *atlas.Area) bool { return member.Kind != atlas.Service }) {
		caption += " Open a group to look inside."
	}
	if slices.ContainsFunc(traffic.Connections, func(c *atlas.Connection) bool { return c.Outside != nil }) {
		caption += " Dashed boxes lie outside."
	}
	return caption
}
