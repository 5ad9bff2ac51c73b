package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/web/diagram"
)

// FlowPage shows a business process as a picture and as steps, with its manual and findings.
func (p *Portal) FlowPage(flow *catalog.Flow, findings catalog.Findings) Page {
	var contents contentsOf
	contents.add(len(flow.Steps) > 0, "sequence", "Sequence")
	contents.add(len(flow.Steps) > 0, "steps", "Steps")
	contents.addManual(flow.Manual)
	contents.add(len(findings) > 0, "findings", "Findings")
	return Page{Title: flow.Title, Description: excerpt(flow.Summary), Side: p.BrowseNav(), Contents: contents, Body: p.flow(flow, findings)}
}

func stepAnchor(index int) string { return "step-" + strconv.Itoa(index+1) }

func stepPath(flow *catalog.Flow, index int) string { return flow.Path() + "#" + stepAnchor(index) }

// stepNode says what a step stands for. One without a page leads to its line in the list of steps.
func (p *Portal) stepNode(flow *catalog.Flow, index int) diagram.Node {
	step := flow.Steps[index]
	service, events := p.Snapshot.Referents(step)
	node := diagram.Node{Title: cmp.Or(step.Title, step.Event, step.Service), Path: stepPath(flow, index), Class: "action"}
	switch {
	case len(events) == 1:
		event := events[0]
		if _, version, pinned := strings.Cut(step.Event, "@"); pinned {
			event = cmp.Or(event.AtVersion(version), event)
		}
		node = p.eventNode(event)
		node.Detail = joinStated(" ", node.Detail, senders(service, event))
	case len(events) > 1:
		node.Mark, node.Class = "ambiguous name", "action toned error"
	case step.Event != "" || step.Service != "" && service == nil:
		node.Mark, node.Class = "not in the catalog", "action toned error"
	case service != nil:
		node = serviceNode(service)
	}
	if step.Title != "" && catalog.Slug(step.Title) != catalog.Slug(node.Title) {
		node.Title, node.Detail = step.Title, joinStated(" ", node.Title, node.Detail)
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
		return "from " + counted(len(services), "service")
	}
	return "from " + services[0].Title
}

// FlowMap draws a flow's first steps, and one box for any that are past the limits of a drawing.
func (p *Portal) FlowMap(flow *catalog.Flow) diagram.Graph {
	g := diagram.Graph{Title: flow.Title, Measure: 240}
	shown := drawnSteps(flow)
	for i, step := range flow.Steps[:shown] {
		node := p.stepNode(flow, i)
		if len(step.Next) == 0 {
			node.Class, node.Detail = node.Class+" last", joinStated(" · ", "end", node.Detail)
		}
		for _, branch := range step.Next {
			edge := diagram.Edge{From: i, To: min(branch.To, shown), Label: branch.When}
			if branch.To == i {
				node.Detail = joinStated(" · ", joinStated(": ", "repeats", branch.When), node.Detail)
			}
			g.Edges = append(g.Edges, edge)
		}
		g.Add(node)
	}
	if rest := len(flow.Steps) - shown; rest > 0 {
		g.Add(restNode(rest, "step", stepPath(flow, shown)))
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

// turns returns a step's branches, unless it simply leads to the next in the list.
func turns(step catalog.Step, index int) []catalog.Branch {
	if len(step.Next) == 1 && step.Next[0] == (catalog.Branch{To: index + 1}) {
		return nil
	}
	return step.Next
}

// flowOwner returns the team that a flow names, or nil.
func (p *Portal) flowOwner(flow *catalog.Flow) *catalog.Team {
	owner := flow.Owner.Get()
	return p.Snapshot.Team(catalog.Slug(cmp.Or(owner.Team, owner.Name)))
}
