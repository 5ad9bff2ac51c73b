package logic

import "slices"

// ExactlyOne returns the formula that holds if exactly one part does. To break
// that in general, the search tries every two parts. So where no two can hold
// together, as with constants or with objects told apart by a tag, it is a plain choice.
func (s *Solver) ExactlyOne(parts ...*Formula) *Formula {
	conjuncts := make([][]*Formula, len(parts))
	for i, part := range parts {
		conjuncts[i] = conjunctsOf(part)
	}
	switch {
	case len(parts) < 2:
	case disjoint(conjuncts, listedValues):
		return s.anyOfLists(parts, conjuncts)
	case hasTag(conjuncts):
		return s.Any(parts...)
	}
	return s.Make(Formula{Op: One, Parts: parts})
}

// conjunctsOf returns some formulas that hold whenever f does. It leaves a
// Forward as it is, since that may not be complete yet.
func conjunctsOf(f *Formula) []*Formula {
	// A type that many others extend could otherwise be spelled out very often.
	const maxConjuncts = 2000
	all := []*Formula{f}
	for i := 0; i < len(all) && len(all) < maxConjuncts; i++ {
		if all[i].Op == And && all[i].Text == "" {
			all = append(all, all[i].Parts...)
		}
	}
	return all
}

// listedValues returns a list that a value must be in if some conjuncts hold, or nil.
func listedValues(conjuncts []*Formula) *Formula {
	if i := slices.IndexFunc(conjuncts, func(f *Formula) bool { return f.Op == OneOfValues }); i >= 0 {
		return conjuncts[i]
	}
	return nil
}

// disjoint reports whether each part has a list, and no value is in two of them.
func disjoint(conjuncts [][]*Formula, listOf func([]*Formula) *Formula) bool {
	seen := map[valueKey]bool{}
	for _, own := range conjuncts {
		list := listOf(own)
		if list == nil {
			return false
		}
		for value := range list.listed {
			if seen[value] {
				return false
			}
			seen[value] = true
		}
	}
	return true
}

// hasTag reports whether all parts are objects that require one member, each with values of its own.
func hasTag(conjuncts [][]*Formula) bool {
	return slices.ContainsFunc(conjuncts[0], func(tag *Formula) bool {
		return tag.Op == Has && disjoint(conjuncts, func(own []*Formula) *Formula {
			isObject := slices.ContainsFunc(own, func(f *Formula) bool { return f.Op == Is && f.Kinds == Objects })
			if !isObject || !slices.Contains(own, tag) {
				return nil
			}
			for _, f := range own {
				if f.Op == Member && f.Text == tag.Text {
					if list := listedValues(conjunctsOf(f.Parts[0])); list != nil {
						return list
					}
				}
			}
			return nil
		})
	})
}

// anyOfLists returns a choice of parts, in which those that say no more than a list and a type are one list.
func (s *Solver) anyOfLists(parts []*Formula, conjuncts [][]*Formula) *Formula {
	var values []*Value
	var others []*Formula
	for i, part := range parts {
		saysMore := slices.ContainsFunc(conjuncts[i], func(f *Formula) bool {
			return f.Op != OneOfValues && f.Op != Is && (f.Op != And || f.Text != "")
		})
		if saysMore {
			others = append(others, part)
			continue
		}
		for _, value := range listedValues(conjuncts[i]).Values {
			if s.holds(part, value) {
				values = append(values, value)
			}
		}
	}
	if len(values) > 0 {
		others = append(others, s.Make(Formula{Op: OneOfValues, Values: values}))
	}
	return s.Any(others...)
}
