package search

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/search/store"
	"eventbook/search/words"
)

// filterResult is what the filters of a query let through.
type filterResult struct {
	filters []filter
	// failed has, for each item, the bit of each name in filterNames whose filters reject it.
	failed []uint8
}

// filter is one filter of a query.
type filter struct {
	// piece is an index into request.pieces.
	piece int
	// chosen marks the values of its column that it means. It is nil for a field.
	chosen []bool
}

func (f *filterResult) passes(i int32) bool { return f.failed[i] == 0 }

func (f *filterResult) keep(found []int32) []int32 {
	return slices.DeleteFunc(found, func(i int32) bool { return !f.passes(i) })
}

// filter applies the query's filters. Those of one name are alternatives, as the
// boxes of a facet are, but an item must have every field that is asked for.
func (s *search) filter() *filterResult {
	f := &filterResult{failed: s.failed}
	for bit, name := range filterNames() {
		var alternatives []bool
		for n, p := range s.pieces {
			if p.filter != name || p.value == "" {
				continue
			}
			chosen, holders := s.itemsMatchingFilter(p)
			f.filters = append(f.filters, filter{n, chosen})
			if p.negated || name == byField {
				f.reject(bit, holders, p.negated)
				continue
			}
			for i, held := range alternatives {
				holders[i] = holders[i] || held
			}
			alternatives = holders
		}
		f.reject(bit, alternatives, false)
	}
	return f
}

func (f *filterResult) reject(bit int, holders []bool, when bool) {
	for i, held := range holders {
		if held == when {
			f.failed[i] |= 1 << bit
		}
	}
}

// itemsMatchingFilter returns the values that a filter means, and the items that have one.
func (s *search) itemsMatchingFilter(p queryPart) (chosen, holders []bool) {
	holders = make([]bool, len(s.items))
	c := s.column(p.filter)
	if c == nil {
		s.postings(store.FieldPaths, fieldKey(p), func(i int32, _ float32) {
			holders[i] = true
		})
		return nil, holders
	}
	chosen = c.choose(p.value)
	for i := range holders {
		holders[i] = slices.ContainsFunc(c.of(int32(i)), func(index int32) bool { return chosen[index] })
	}
	return chosen, holders
}

func fieldKey(p queryPart) string { return words.Key(catalog.PlainPath(p.value)) }

// choose marks the values that a typed one means: that with this id, or else
// those that have it as id or label in any spelling, or else those that it begins.
func (c *column) choose(typed string) []bool {
	chosen := make([]bool, len(c.values))
	if index, ok := c.indexes[typed]; ok {
		chosen[index] = true
		return chosen
	}
	key := words.Key(typed)
	equal := func(a, b string) bool { return a == b }
	for _, test := range []func(string, string) bool{equal, strings.HasPrefix} {
		for index, v := range c.values {
			chosen[index] = test(words.Key(v.id), key) || test(words.Key(v.label), key)
		}
		if slices.Contains(chosen, true) {
			break
		}
	}
	return chosen
}
