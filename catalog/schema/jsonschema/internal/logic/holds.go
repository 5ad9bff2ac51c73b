package logic

import (
	"math/big"
	"slices"
)

// Breaks reports that a formula is known to fail for a value.
func (s *Solver) Breaks(v *Value, f *Formula) bool { return !s.holds(f, v) && !s.Exhausted() }

// holds evaluates a formula. Its answer means nothing once the Solver is Exhausted.
func (s *Solver) holds(f *Formula, v *Value) bool {
	if f.Op > Opaque && f.Kinds&v.Kind == 0 {
		return true
	}
	if !s.enter() {
		return false
	}
	defer s.leave()
	if f.Op > Not || v.Kind != Objects {
		return s.evaluate(f, v)
	}
	// An object is evaluated again within each value that holds it.
	answer, known := s.evaluated[evaluation{f, v}]
	if !known {
		answer = s.evaluate(f, v)
		s.evaluated[evaluation{f, v}] = answer
	}
	return answer
}

type evaluation struct {
	formula *Formula
	value   *Value
}

func (s *Solver) evaluate(f *Formula, v *Value) bool {
	switch f.Op {
	case And:
		return !slices.ContainsFunc(f.Parts, func(part *Formula) bool { return !s.holds(part, v) })
	case Or:
		return slices.ContainsFunc(f.Parts, func(part *Formula) bool { return s.holds(part, v) })
	case One:
		return count(f.Parts, func(part *Formula) bool { return s.holds(part, v) }) == 1
	case Not:
		return !s.holds(f.Parts[0], v)
	case Member, Members, Items:
		offender, _ := s.FailingChild(f, v)
		return offender == nil
	case Some:
		return count(v.Items, func(item *Value) bool { return s.holds(f.Parts[0], item) }) >= f.Count
	}
	return passes(f, v)
}

// FailingChild returns the first member or item of v for which a Member, Members or
// Items formula fails, with its name, or nil.
func (s *Solver) FailingChild(f *Formula, v *Value) (*Value, string) {
	switch f.Op {
	case Member:
		if member := v.Members[f.Text]; member != nil && !s.holds(f.Parts[0], member) {
			return member, f.Text
		}
	case Members:
		for _, name := range v.names() {
			if s.holds(f.Parts[1], Text(name)) && !s.holds(f.Parts[0], v.Members[name]) {
				return v.Members[name], name
			}
		}
	case Items:
		for i := f.From; i < min(f.Count, len(v.Items)); i++ {
			if !s.holds(f.Parts[0], v.Items[i]) {
				return v.Items[i], ""
			}
		}
	}
	return nil, ""
}

// passes evaluates a formula that has no parts.
func passes(f *Formula, v *Value) bool {
	switch f.Op {
	case Is:
		return f.Kinds&v.Kind != 0
	case OneOfValues:
		return f.listed[v.key()]
	case Above:
		return v.Number.Cmp(f.Number) > 0 || !f.Strict && v.Number.Cmp(f.Number) == 0
	case Below:
		return v.Number.Cmp(f.Number) < 0 || !f.Strict && v.Number.Cmp(f.Number) == 0
	case Multiple:
		return new(big.Rat).Quo(v.Number, f.Number).IsInt()
	case AtLeast:
		return v.size() >= f.Count
	case AtMost:
		return v.size() <= f.Count
	case Has:
		return v.Members[f.Text] != nil
	case Unique:
		seen := map[string]bool{}
		for _, item := range v.Items {
			seen[item.String()] = true
		}
		return len(seen) == len(v.Items)
	}
	if f.Test != nil {
		return f.Test(v.Text)
	}
	return !slices.Contains(v.failedFormats, f)
}

func (s *Solver) satisfies(v *Value, goal ...literal) bool {
	return !slices.ContainsFunc(goal, func(l literal) bool { return s.holds(l.Formula, v) != l.holds })
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}
