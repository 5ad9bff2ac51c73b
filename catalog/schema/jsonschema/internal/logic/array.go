package logic

import "slices"

// arrayPlan is what the tests ask of an array.
type arrayPlan struct {
	*branch
	// rules are what the items in a range must all satisfy, and demands what some must.
	rules, demands []itemRange
	// tail is the index from which all items are treated alike.
	tail        int
	least, most int
	// extra holds the demands that have been placed, by index.
	extra map[int][]literal
}

type itemRange struct {
	from, to, count int
	literal
}

func (b *branch) array() Outcome {
	p := b.planArray()
	for i := 0; i <= p.tail && i < p.most; i++ {
		if p.solve(p.goal(i)...).Verdict == Unsatisfiable {
			p.most = i
		}
	}
	if p.least > p.most || p.exceedsMaxContains() {
		return Outcome{}
	}
	verdict := Found
	for _, demand := range p.demands {
		if verdict = min(verdict, p.satisfyDemand(demand)); verdict == Unsatisfiable {
			return Outcome{}
		}
	}
	if verdict == Undecided {
		return Outcome{Verdict: Undecided}
	}
	return p.fill()
}

func (b *branch) planArray() *arrayPlan {
	p := &arrayPlan{branch: b, extra: map[int][]literal{}}
	p.least, p.most = b.sizeBounds()
	for _, l := range b.tests {
		switch {
		case l.Op == Items && l.holds:
			p.rules = append(p.rules, itemRange{l.From, l.Count, 0, l.part(0)})
		case l.Op == Items:
			p.demands = append(p.demands, itemRange{l.From, l.Count, 1, l.part(0)})
		case l.Op == Some && l.holds:
			p.demands, p.least = append(p.demands, itemRange{0, Unbounded, l.Count, l.part(0)}), max(p.least, l.Count)
		case l.Op == Some && l.Count == 1:
			p.rules = append(p.rules, itemRange{0, Unbounded, 0, l.part(0)})
		case l.Op == Unique && !l.holds:
			p.least = max(p.least, 2)
		}
		if l.Op == Items {
			p.tail = max(p.tail, l.From, l.Count%Unbounded)
		}
	}
	return p
}

// goal returns what the rules ask of the item at an index.
func (p *arrayPlan) goal(index int) (goal []literal) {
	p.spend(len(p.rules))
	for _, rule := range p.rules {
		if rule.from <= index && index < rule.to {
			goal = append(goal, rule.literal)
		}
	}
	return goal
}

// exceedsMaxContains reports whether more items must satisfy a formula than may.
func (p *arrayPlan) exceedsMaxContains() bool {
	return slices.ContainsFunc(p.tests, func(limit literal) bool {
		return limit.Op == Some && !limit.holds && slices.ContainsFunc(p.demands, func(demand itemRange) bool {
			return demand.count >= limit.Count && p.solve(demand.literal, limit.part(0)).Verdict == Unsatisfiable
		})
	})
}

// satisfyDemand finds the items that are to meet a demand.
func (p *arrayPlan) satisfyDemand(demand itemRange) Verdict {
	verdict, missing := Unsatisfiable, demand.count
	last := min(demand.to, p.most, p.tail+len(p.extra)+demand.count)
	for i := demand.from; i < last && missing > 0 && p.spend(1); i++ {
		goal := append(p.goal(i), demand.literal)
		if p.solve(goal...).Verdict == Unsatisfiable {
			continue
		}
		verdict = Undecided
		if p.solve(append(goal, p.extra[i]...)...).Verdict == Found {
			p.extra[i], p.least = append(p.extra[i], demand.literal), max(p.least, i+1)
			missing--
		}
	}
	if missing == 0 {
		return Found
	}
	return verdict
}

func (p *arrayPlan) fill() Outcome {
	v := &Value{Kind: Arrays}
	unique := slices.ContainsFunc(p.tests, func(l literal) bool { return l.Op == Unique && l.holds })
	for i := range p.least {
		goal := append(p.goal(i), p.extra[i]...)
		if unique && p.spend(10*i) {
			goal = append(goal, mustHold(p.Make(Formula{Op: OneOfValues, Values: slices.Clone(v.Items)})).opposite())
		}
		item := p.solve(goal...)
		if item.Verdict == Unsatisfiable && p.tail == 0 && len(p.demands) == 0 {
			// There are not enough different items.
			return Outcome{}
		} else if item.Verdict != Found || !p.spend(1) {
			return Outcome{Verdict: Undecided}
		}
		v.Items, v.contentSize = append(v.Items, item.Value), v.contentSize+item.Value.approximateSize()
	}
	repeat := slices.ContainsFunc(p.tests, func(l literal) bool { return l.Op == Unique && !l.holds })
	if repeat && v.contentSize < maxValueSize && !p.satisfies(v, p.tests...) {
		v.Items = append(v.Items, v.Items[len(v.Items)-1])
	}
	return Outcome{Found, v}
}
