package logic

import (
	"iter"
	"slices"
)

// branch searches among the values of one kind, by trying each way in which the
// formulas can hold and taking back those that lead nowhere.
type branch struct {
	*Solver
	kind Kinds
	// involvesReader reports that the goal involves the formula that is to be broken.
	involvesReader bool
	assumed        map[*Formula]bool
	trail          []*Formula
	// tests are the assumed literals that are not made of and, or and not.
	tests []literal
	// members lists by name the Member tests that were ever assumed to hold.
	members map[string][]literal
	// wanted tells the names that the last candidate could not have, only
	// because the writer's tests so far do not mention them.
	wanted []func(name string) bool
}

// try assumes some literals, and then settles the open choices.
func (b *branch) try(literals, choices []literal) Outcome {
	if !b.enter() {
		return Outcome{Verdict: Undecided}
	}
	trail, tests := len(b.trail), len(b.tests)
	defer func() {
		for _, f := range b.trail[trail:] {
			delete(b.assumed, f)
		}
		b.trail, b.tests = b.trail[:trail], b.tests[:tests]
		b.leave()
	}()
	choices = slices.Clip(choices)
	for _, l := range literals {
		if !b.assume(l, &choices) {
			return Outcome{}
		}
	}
	b.wanted = nil
	candidate := b.construct()
	// Only a choice that the candidate gets wrong is worth branching on, or one
	// of the writer's that may yet declare a name for want of which there is none.
	next := slices.IndexFunc(choices, func(l literal) bool {
		if candidate.Verdict == Unsatisfiable {
			return !l.reader && b.wanted != nil && b.mayDeclare(l.Formula, map[*Formula]bool{})
		}
		return candidate.Value == nil || !b.satisfies(candidate.Value, l)
	})
	if next < 0 {
		return candidate
	}
	rest := slices.Concat(choices[:next], choices[next+1:])
	var outcome Outcome
	for way := range waysToSatisfy(choices[next]) {
		if outcome.or(b.try(way, rest)) || b.Exhausted() {
			break
		}
	}
	return outcome
}

// mayDeclare reports whether some way to satisfy a formula mentions a name that is wanted.
func (b *branch) mayDeclare(f *Formula, seen map[*Formula]bool) bool {
	if seen[f] || !b.spend(1) {
		return b.Exhausted()
	}
	seen[f] = true
	if f.Op <= Not {
		return slices.ContainsFunc(f.Parts, func(part *Formula) bool { return b.mayDeclare(part, seen) })
	}
	return f.Op == Members || (f.Op == Has || f.Op == Member) && slices.ContainsFunc(b.wanted, func(wants func(string) bool) bool { return wants(f.Text) })
}

// assume notes that a literal is satisfied, and reports false if it cannot be.
func (b *branch) assume(l literal, choices *[]literal) bool {
	if holds, known := b.assumed[l.Formula]; known {
		return holds == l.holds
	}
	if !b.spend(1) {
		return false
	}
	b.assumed[l.Formula], b.trail = l.holds, append(b.trail, l.Formula)
	switch {
	case l.Op == Not:
		return b.assume(l.part(0).opposite(), choices)
	case l.Op == And && l.holds, l.Op == Or && !l.holds, l.Op <= Or && len(l.Parts) == 1:
		for i := range l.Parts {
			if !b.assume(l.part(i), choices) {
				return false
			}
		}
	case l.Op <= One:
		*choices = append(*choices, l)
		return len(l.Parts) > 0
	case l.Op == Is:
		return l.holds == (l.Kinds&b.kind != 0)
	case l.Op > Opaque && l.Kinds&b.kind == 0:
		return l.holds
	default:
		b.tests = append(b.tests, l)
		return l.Op != Member || b.memberIsPossible(l)
	}
	return true
}

// memberIsPossible checks a Member test against those of the same name alone, which
// spares planning a whole wide object for each of its fields.
func (b *branch) memberIsPossible(l literal) bool {
	if l.holds {
		if !slices.Contains(b.members[l.Text], l) {
			b.members[l.Text] = append(b.members[l.Text], l)
		}
		return true
	}
	goal := []literal{l.part(0)}
	for _, other := range b.members[l.Text] {
		if b.assumed[other.Formula] {
			goal = append(goal, other.part(0))
		}
	}
	return b.solve(goal...).Verdict != Unsatisfiable
}

// waysToSatisfy yields each way in which a choice can be satisfied.
func waysToSatisfy(l literal) iter.Seq[[]literal] {
	return func(yield func([]literal) bool) {
		if l.Op == One && !l.holds {
			noneOrSeveral(l, yield)
			return
		}
		for i := range l.Parts {
			way := []literal{l.part(i)}
			for j := 0; l.Op == One && j < len(l.Parts); j++ {
				if j != i {
					way = append(way, l.part(j).opposite())
				}
			}
			if !yield(way) {
				return
			}
		}
	}
}

func noneOrSeveral(l literal, yield func([]literal) bool) {
	none := make([]literal, len(l.Parts))
	for i := range none {
		none[i] = l.part(i)
	}
	if !yield(none) {
		return
	}
	for i := range none {
		for j := range i {
			if !yield([]literal{none[i].opposite(), none[j].opposite()}) {
				return
			}
		}
	}
}

// construct makes a value that passes the tests. The builders for each kind
// must be right when they say Unsatisfiable; what they find is checked here.
func (b *branch) construct() Outcome {
	if !b.spend(len(b.tests)) {
		return Outcome{Verdict: Undecided}
	}
	// Nothing can be shown about a value whose schema is not known. It may still
	// fill a place that the reader has no say in.
	if slices.ContainsFunc(b.tests, func(l literal) bool { return l.Op == Opaque && (b.involvesReader || !l.holds) }) {
		return Outcome{Verdict: Undecided}
	}
	outcome := b.build()
	if outcome.Verdict != Found {
		return outcome
	}
	if outcome.Value.approximateSize() > maxValueSize || !b.satisfies(outcome.Value, b.tests...) {
		return Outcome{Verdict: Undecided}
	}
	return outcome
}

func (b *branch) build() Outcome {
	if i := slices.IndexFunc(b.tests, func(l literal) bool { return l.Op == OneOfValues && l.holds }); i >= 0 {
		return b.firstSatisfying(b.tests[i].Values...)
	}
	switch b.kind {
	case Strings:
		return b.text()
	case Integers, Fractions:
		return b.number()
	case Objects:
		return b.object()
	case Arrays:
		return b.array()
	case Booleans:
		return b.firstSatisfying(&Value{Kind: Booleans, Text: "true"}, &Value{Kind: Booleans, Text: "false"})
	}
	return b.firstSatisfying(&Value{Kind: Nulls, Text: "null"})
}

// firstSatisfying returns the first of some values that passes the tests, or else Unsatisfiable.
func (b *branch) firstSatisfying(values ...*Value) Outcome {
	for _, v := range values {
		if v.Kind == b.kind && b.satisfies(v, b.tests...) {
			return Outcome{Found, v}
		}
	}
	return Outcome{}
}

// withoutFormats returns a new value as one that lacks the formats that are to fail.
func (b *branch) withoutFormats(v *Value) *Value {
	for _, l := range b.tests {
		if l.Op == HasFormat && !l.holds {
			v.failedFormats = append(v.failedFormats, l.Formula)
		}
	}
	return v
}

// sizeBounds returns the bounds on the value's size.
func (b *branch) sizeBounds() (least, most int) {
	most = Unbounded
	for _, l := range b.tests {
		switch {
		case l.Op == AtLeast && l.holds:
			least = max(least, l.Count)
		case l.Op == AtLeast:
			most = min(most, l.Count-1)
		case l.Op == AtMost && l.holds:
			most = min(most, l.Count)
		case l.Op == AtMost:
			least = max(least, l.Count+1)
		}
	}
	return least, most
}
