package search

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/search/facet"
	"eventbook/search/store"
	"eventbook/search/words"
)

// filterResult is what the filters of a query let through.
type filterResult struct {
	filters []filter
	// Rejections numbers the filters by their place in filterNames.
	facet.Rejections
}

// filter is one filter of a query.
type filter struct {
	// piece is an index into parsedQuery.pieces.
	piece int
	// chosen marks the values of its column that it means. It is nil for a field.
	chosen []bool
}

func (f *filterResult) keep(found []int32) []int32 {
	return slices.DeleteFunc(found, func(i int32) bool { return !f.Passes(i) })
}

// filter applies the query's filters. Those of one name are alternatives, as the
// boxes of a facet are, but an item must have every field that is asked for.
func (s *search) filter() *filterResult {
	f := &filterResult{Rejections: s.failed}
	for number, name := range filterNames() {
		var alternatives []bool
		for n, p := range s.pieces {
			if p.filter != name || p.value == "" {
				continue
			}
			chosen, holders := s.itemsMatchingFilter(p)
			f.filters = append(f.filters, filter{n, chosen})
			switch {
			case p.negated:
				f.Forbid(number, holders)
			case name == byField:
				f.Require(number, holders)
			default:
				for i, held := range alternatives {
					holders[i] = holders[i] || held
				}
				alternatives = holders
			}
		}
		f.Require(number, alternatives)
	}
	return f
}

// itemsMatchingFilter returns the values that a filter means, and the items that have one.
func (s *search) itemsMatchingFilter(p queryPart) (chosen, holders []bool) {
	if c := s.column(p.filter); c != nil {
		chosen = chooseValues(c, p.value)
		return chosen, c.Having(chosen)
	}
	holders = make([]bool, len(s.items))
	s.postings(store.FieldPaths, fieldKey(p), func(i int32, _ float32) { holders[i] = true })
	return nil, holders
}

func fieldKey(p queryPart) string { return words.Key(catalog.PlainPath(p.value)) }

// chooseValues marks the values that a typed one means: that with this id, or else
// those that have it as id or label in any spelling, or else those that it begins.
func chooseValues(c *facet.Column, typed string) []bool {
	chosen := make([]bool, len(c.Values))
	if index, ok := c.Find(typed); ok {
		chosen[index] = true
		return chosen
	}
	key := words.Key(typed)
	equal := func(a, b string) bool { return a == b }
	for _, test := range []func(string, string) bool{equal, strings.HasPrefix} {
		for index, v := range c.Values {
			chosen[index] = test(words.Key(v.ID), key) || test(words.Key(v.Label), key)
		}
		if slices.Contains(chosen, true) {
			break
		}
	}
	return chosen
}
