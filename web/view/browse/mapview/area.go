package mapview

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
	"eventbook/web/diagram"
	"eventbook/web/eventview"
	"eventbook/web/servicemap"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// maxNamedArrows is the number of arrows up to which there is room to name their events.
const maxNamedArrows = 16

// AreaTitle names the map of an area.
func AreaTitle(area *servicemap.Area) string {
	if area.Parent == nil {
		return area.Title
	}
	return "Map of " + area.Title
}

// AreaMap shows the parts of an area and their busiest connections.
func AreaMap(p *view.Portal, traffic servicemap.AreaMap) diagram.Graph {
	g := diagram.Graph{Title: AreaTitle(traffic.Area), WrapWidth: 160}
	nodes := map[*servicemap.Area]int{}
	for _, member := range traffic.Members {
		node := areaNode(member)
		if slices.ContainsFunc(traffic.Members, func(other *servicemap.Area) bool { return other != member && other.Title == member.Title }) {
			node.Detail = wording.Join(" · ", node.Detail, member.Key)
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
		edge := connectionEdge(p, c, len(drawn) <= maxNamedArrows)
		edge.From, edge.To = nodes[c.From], nodes[c.To]
		g.Edges = append(g.Edges, edge)
	}
	if rest := len(traffic.Connections) - len(drawn); rest > 0 {
		g.Add(overflowNode(rest, "connection", traffic.Path()+"#connections"))
	}
	return g
}

func areaNode(area *servicemap.Area) diagram.Node {
	if area.Kind == servicemap.Service {
		service := area.Services[0]
		node := serviceNode(service)
		if service.Domain != nil && (area.Parent.Kind != servicemap.Domain || area.Parent.Key != service.Domain.ID) {
			node.Detail = service.Domain.Title
		}
		return node
	}
	icon := "domain"
	if area.Kind == servicemap.Team {
		icon = "team"
	}
	return diagram.Node{Title: area.Title, Detail: wording.Count(len(area.Services), "service"), Path: area.Path(), Icon: view.IconPath(icon), Class: "area"}
}

func connectionEdge(p *view.Portal, c *servicemap.Connection, roomy bool) diagram.Edge {
	edge := diagram.Edge{Label: textutil.Number(len(c.Events)), Path: ConnectionPath(c)}
	var names []string
	named := view.First(c.Events, view.MaxNamed)
	distinctions := p.DistinctionsAmong(named)
	for _, event := range named {
		name, remark := VersionedTitle(event), distinctions[event.ID]
		if status := event.Status(p.Today); status != catalog.Active {
			remark = wording.Join(", ", remark, string(status))
		}
		if remark != "" {
			name += " (" + remark + ")"
		}
		names = append(names, name)
	}
	edge.Hint = strings.Join(names, ", ") + wording.LabelledCount(" and ", len(c.Events)-len(names))
	if len(c.Events) > len(names) {
		edge.Hint += " more"
	}
	if roomy {
		edge.Label = wording.Count(len(c.Events), "event")
	}
	if len(c.Events) == 1 {
		edge.Path = eventview.PathOf(c.Events[0])
		if roomy {
			edge.Label = names[0]
		}
	}
	return edge
}

// ConnectionPath returns the path of the list of a connection's events, or "" unless it is between two services.
func ConnectionPath(c *servicemap.Connection) string {
	if c.From.Kind != servicemap.Service || c.To.Kind != servicemap.Service {
		return ""
	}
	return "/events?" + view.FilterQuery("publisher", c.From.Services[0].ID) + "&" + view.FilterQuery("subscriber", c.To.Services[0].ID)
}

func areaCaption(traffic servicemap.AreaMap) string {
	caption := "Arrows run from publisher to subscriber, and count events."
	if len(traffic.Connections) == 0 {
		caption = "No event is known to travel between these."
	}
	if slices.ContainsFunc(traffic.Members, func(member *servicemap.Area) bool { return member.Kind != servicemap.Service }) {
		caption += " Open a group to look inside."
	}
	if slices.ContainsFunc(traffic.Connections, func(c *servicemap.Connection) bool { return c.Outside != nil }) {
		caption += " Dashed boxes lie outside."
	}
	return caption
}
