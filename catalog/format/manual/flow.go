package manual

import (
	"maps"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// MaxFlowSize is the most steps, branches and arrows that a flow may have together.
const MaxFlowSize = 5000

// beginning stands for the step that the first arrows of a flow leave.
const beginning = -1

// openArrow is an arrow that has left a step and has yet to reach one.
type openArrow struct {
	from int
	when string
}

// pendingGoto is a goto, which is resolved last, since it may lead forward.
type pendingGoto struct {
	exits []openArrow
	to    *catalog.Text
}

// flowItem is an entry of a flow or a branch. The two take the same keys.
type flowItem struct {
	step            catalog.Step
	id, goTo        *catalog.Text
	when            string
	end             bool
	steps, branches *document.Node
}

type flowReader struct {
	contract.Reader
	steps []catalog.Step
	// start holds the arrows that leave the beginning.
	start catalog.Step
	ids   map[string]int
	jumps []pendingGoto
	size  int
}

// readFlow turns the nested lists of a flow into a graph. It returns nil when
// the node is not meant as a flow.
func readFlow(reader contract.Reader, n *document.Node) []catalog.Step {
	if n.Kind() <= document.Null {
		return nil
	}
	r := flowReader{Reader: reader, steps: []catalog.Step{}, ids: map[string]int{}}
	r.sequence(n, []openArrow{{from: beginning}})
	for _, jump := range r.jumps {
		if to, known := r.ids[jump.to.Value]; known {
			r.connect(jump.exits, to)
			continue
		}
		finding := catalog.Errorf(catalog.RuleValue, jump.to.At, "goto is %q, but no step of this flow has that id.", jump.to.Value)
		if near := catalog.NearestName(jump.to.Value, slices.Sorted(maps.Keys(r.ids))); near != "" {
			finding = finding.WithFix("Did you mean %s?", near)
		}
		r.Findings.Add(finding)
	}
	if r.size > MaxFlowSize {
		r.Findings.Add(catalog.Errorf(catalog.RuleLimit, n.Position(),
			"The flow has more than the limit of %d steps, branches and arrows; the rest is left out.", MaxFlowSize))
	}
	if n.Kind() < document.Array {
		return nil
	}
	return r.withStart(n.Position())
}

// withStart returns the steps. If a condition comes before any of them, they begin with one for it to be drawn from.
func (r *flowReader) withStart(at catalog.Position) []catalog.Step {
	if !slices.ContainsFunc(r.start.Next, func(b catalog.Branch) bool { return b.When != "" }) {
		return r.steps
	}
	steps := slices.Insert(r.steps, 0, catalog.Step{Title: "Start", At: at, Next: r.start.Next})
	for _, step := range steps {
		for i := range step.Next {
			step.Next[i].To++
		}
	}
	return steps
}

// list returns the items of a list, and reports any other value.
func (r *flowReader) list(n *document.Node) []*document.Node {
	if n = document.Follow(r.Files, n, r.Findings); n.Kind() > document.Null && n.Kind() != document.Array {
		r.Findings.Add(catalog.Errorf(catalog.RuleValue, n.Position(), "%s must be a list, not %s.", n.Key, n.Kind()).
			WithFix("Start each item on a line of its own, with a dash."))
	}
	return slices.Collect(n.Elements())
}

// sequence reads items that follow one another, and returns the open exits.
func (r *flowReader) sequence(n *document.Node, open []openArrow) []openArrow {
	for _, entry := range r.list(n) {
		open = r.item(entry, open)
	}
	return open
}

func (r *flowReader) item(n *document.Node, open []openArrow) []openArrow {
	if r.size += 1 + len(open); r.size > MaxFlowSize {
		return nil
	}
	it := r.keys(n)
	open = withCondition(it.when, open)
	// A condition under which the flow just stops needs a step to be drawn to.
	if it.end && it.when != "" && !it.isStep() && it.steps == nil && it.branches == nil {
		it.step.Title = "End"
	}
	if it.isStep() {
		open = r.add(it, open)
	} else if it.id != nil || it.step.Note != "" {
		r.Findings.Add(catalog.Errorf(catalog.RuleValue, n.Position(), "An id or a note needs an event or a step beside it."))
	}
	open = r.sequence(it.steps, open)
	if branches := r.list(it.branches); len(branches) > 0 {
		var rejoined []openArrow
		for _, branch := range branches {
			rejoined = append(rejoined, r.item(branch, open)...)
		}
		open = rejoined
	}
	if it.goTo != nil {
		r.jumps = append(r.jumps, pendingGoto{open, it.goTo})
	}
	if it.end || it.goTo != nil {
		return nil
	}
	return open
}

func (it flowItem) isStep() bool { return it.step.Event+it.step.Title+it.step.Service != "" }

func (r *flowReader) keys(n *document.Node) flowItem {
	it := flowItem{step: catalog.Step{At: n.Position()}}
	switch n.Kind() {
	case document.Array:
		it.steps = n
	case document.Object:
		r.Mapping(n, contract.Keys{
			"event": r.IntoString(&it.step.Event), "step": r.IntoString(&it.step.Title),
			"service": r.IntoString(&it.step.Service), "note": r.IntoString(&it.step.Note),
			"id": r.Into(&it.id), "goto": r.Into(&it.goTo), "when": r.IntoString(&it.when),
			"end":      func(n *document.Node) { it.end = r.Bool(n).Get() },
			"steps":    func(n *document.Node) { it.steps = n },
			"branches": func(n *document.Node) { it.branches = n },
		})
	default:
		it.step.Event = n.Fact("").Get()
	}
	return it
}

func (r *flowReader) add(it flowItem, open []openArrow) []openArrow {
	index := len(r.steps)
	if it.step.Event == "" && it.step.Title == "" {
		it.step.Title = it.step.Service
	}
	r.steps = append(r.steps, it.step)
	r.connect(open, index)
	if first, taken := r.ids[it.id.Get()]; taken {
		r.Findings.Add(catalog.Errorf(catalog.RuleCollision, it.id.At,
			"The step on line %d already has the id %q.", r.steps[first].At.Line, it.id.Value))
	} else if it.id != nil {
		r.ids[it.id.Value] = index
	}
	return []openArrow{{from: index}}
}

func (r *flowReader) connect(exits []openArrow, to int) {
	for _, exit := range exits {
		step := &r.start
		if exit.from != beginning {
			step = &r.steps[exit.from]
		}
		if branch := (catalog.Branch{To: to, When: exit.when}); !slices.Contains(step.Next, branch) {
			step.Next = append(step.Next, branch)
		}
	}
}

// withCondition returns the exits with one more condition.
func withCondition(when string, exits []openArrow) []openArrow {
	if when == "" {
		return exits
	}
	exits = slices.Clone(exits)
	for i := range exits {
		if exits[i].when != "" {
			exits[i].when += ", "
		}
		exits[i].when += when
	}
	return exits
}
