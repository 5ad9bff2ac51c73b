package eventcatalog

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/manual"
)

func (r *reader) flow() {
	// An earlier version no longer says what follows what, so only its prose is kept.
	if r.superseded {
		r.guide()
		return
	}
	nodes := items(r.Matter.Get("steps"))
	if len(nodes) > manual.MaxFlowSize {
		r.part.Findings.Add(catalog.Errorf(catalog.RuleLimit, nodes[manual.MaxFlowSize].Position(),
			"The flow has more than the limit of %d steps; the rest is left out.", manual.MaxFlowSize))
		nodes = nodes[:manual.MaxFlowSize]
	}
	index := map[string]int{}
	for i, n := range slices.Backward(nodes) {
		index[idOf(n)] = i
	}
	flow := &catalog.Flow{
		ID: r.slug(), Title: r.title(), Summary: r.text("summary"), Owner: r.owner(), Manual: r.manual(), At: r.position(),
	}
	for _, n := range nodes {
		step := stepOf(n)
		step.Next = r.branches(n, index)
		flow.Steps = append(flow.Steps, step)
	}
	r.part.Flows = []*catalog.Flow{flow}
}

func stepOf(n *document.Node) catalog.Step {
	other := cmp.Or(n.Get("actor"), n.Get("custom"), n.Get("externalSystem"))
	step := catalog.Step{
		Event: idOf(n.Get("message")), Service: idOf(cmp.Or(n.Get("service"), n.Get("agent"))),
		Note: cmp.Or(textOf(n, "summary"), textOf(other, "summary")), At: n.Position(),
	}
	step.Title = cmp.Or(textOf(n, "title"), textOf(other, "title"), textOf(other, "name"), step.Event, step.Service, idOf(n))
	return step
}

func (r *reader) branches(step *document.Node, index map[string]int) (branches []catalog.Branch) {
	for _, next := range slices.Concat(items(step.Get("next_step")), items(step.Get("next_steps"))) {
		if to, known := index[idOf(next)]; known {
			branches = append(branches, catalog.Branch{To: to, When: textOf(next, "label")})
		} else {
			r.part.Findings.Add(catalog.Errorf(catalog.RuleReference, next.Position(), "This flow has no step with the id %q.", idOf(next)))
		}
	}
	return branches
}
