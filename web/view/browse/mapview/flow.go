package mapview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/web/diagram"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// StepAnchor returns the id of a step's line on the page of its flow.
func StepAnchor(index int) string { return "step-" + strconv.Itoa(index+1) }

// StepPath returns the path of that line.
func StepPath(flow *catalog.Flow, index int) string { return flow.Path() + "#" + StepAnchor(index) }

// StepNode says what a step stands for. One without a page leads to its line in the list of steps.
type StepNode struct {
	diagram.Node
	// Distinction tells a namesake apart where only the title is shown. The detail has those words too.
	Distinction string
}

// StepNodes returns one for each step of a flow.
func StepNodes(p *view.Portal, flow *catalog.Flow) []StepNode {
	var named []*catalog.Event
	for _, step := range flow.Steps {
		if _, events := p.Snapshot.ResolveStep(step); len(events) == 1 {
			named = append(named, events[0])
		}
	}
	distinctions := p.DistinctionsAmong(named)
	nodes := make([]StepNode, len(flow.Steps))
	for i := range nodes {
		nodes[i] = stepNode(p, flow, i, distinctions)
	}
	return nodes
}

func stepNode(p *view.Portal, flow *catalog.Flow, index int, distinctions map[string]string) StepNode {
	step := flow.Steps[index]
	service, events := p.Snapshot.ResolveStep(step)
	node := StepNode{Node: diagram.Node{Title: cmp.Or(step.Title, step.Event, step.Service), Path: StepPath(flow, index), Class: "action"}}
	switch {
	case len(events) == 1:
		event := events[0]
		if _, version, pinned := strings.Cut(step.Event, "@"); pinned {
			event = cmp.Or(event.AtVersion(version), event)
		}
		node = StepNode{eventNode(p, event), distinctions[event.ID]}
		from, words := senders(service, event), node.Distinction
		if from == "from "+event.Service.Title {
			// The service need not be named twice.
			words = p.DistinctionOf(event)
		}
		node.Detail = wording.Join(" · ", words, wording.Join(" ", node.Detail, from))
	case len(events) > 1:
		node.Mark, node.Class = "ambiguous name", "action toned error"
	case step.Event != "" || step.Service != "" && service == nil:
		node.Mark, node.Class = "not in the catalog", "action toned error"
	case service != nil:
		node.Node = serviceNode(service)
	}
	if step.Title != "" && catalog.Slug(step.Title) != catalog.Slug(node.Title) {
		node.Title, node.Detail, node.Distinction = step.Title, wording.Join(" ", node.Title, node.Detail), ""
	}
	return node
}

// senders says who publishes an event. Of several, it is the one that the step names.
func senders(named *catalog.Service, event *catalog.Event) string {
	services := catalog.ServicesOf(event.Publishers)
	switch {
	case len(services) == 0:
		return ""
	case slices.Contains(services, named):
		return "from " + named.Title
	case len(services) > 1:
		return "from " + wording.Count(len(services), "service")
	}
	return "from " + services[0].Title
}

// FlowMap draws a flow's first steps, and one box for any that are past the limits of a drawing.
func FlowMap(p *view.Portal, flow *catalog.Flow) diagram.Graph {
	g := diagram.Graph{Title: flow.Title, WrapWidth: 240}
	shown, nodes := drawnSteps(flow), StepNodes(p, flow)
	for i, step := range flow.Steps[:shown] {
		node := nodes[i].Node
		if len(step.Next) == 0 {
			node.Class, node.Detail = node.Class+" last", wording.Join(" · ", "end", node.Detail)
		}
		for _, branch := range step.Next {
			edge := diagram.Edge{From: i, To: min(branch.To, shown), Label: branch.When}
			if branch.To == i {
				node.Detail = wording.Join(" · ", wording.Join(": ", "repeats", branch.When), node.Detail)
			}
			g.Edges = append(g.Edges, edge)
		}
		g.Add(node)
	}
	if rest := len(flow.Steps) - shown; rest > 0 {
		g.Add(overflowNode(rest, "step", StepPath(flow, shown)))
	}
	return g
}

func drawnSteps(flow *catalog.Flow) int {
	edges := 0
	for i, step := range flow.Steps {
		if edges += len(step.Next); edges > diagram.MaxEdges || i == diagram.MaxNodes-1 {
			return i
		}
	}
	return len(flow.Steps)
}
