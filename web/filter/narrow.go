package filter

import (
	"net/url"
	"strings"
)

// applyFilters returns the items that pass every filter in the query. A facet's counts
// leave out its own filter, so that they say what choosing another value would give.
func applyFilters[T any](items []T, properties []property[T], query url.Values) (left []T, facets []Facet) {
	var tallies []*facetCounter[T]
	for _, property := range properties {
		if chosen := query.Get(property.key); chosen != "" || property.inMenu {
			tallies = append(tallies, newFacetCounter(property, chosen))
		}
	}
	left = Keep(items, func(item T) bool { return count(tallies, item) })
	for _, t := range tallies {
		facets = append(facets, t.facet())
	}
	return left, facets
}

// count adds an item to the tallies, and reports whether it passes them all.
func count[T any](tallies []*facetCounter[T], item T) bool {
	var failed *facetCounter[T]
	for _, t := range tallies {
		if t.passes(item) {
			continue
		}
		if failed != nil {
			return false
		}
		failed = t
	}
	for _, t := range tallies {
		if failed == nil || failed == t {
			t.add(item)
		}
	}
	return failed == nil
}

// facetCounter counts the items that have each value of a property. A list can have a
// hundred thousand items, so it allocates nothing for one.
type facetCounter[T any] struct {
	property[T]
	chosen string
	// spelled holds each count under every spelling met, and counts holds each once.
	spelled map[string]*valueCount
	counts  []*valueCount
	// items is the number added, and found is the answer of the latest look.
	items int
	found bool
	// look and note are the two visits of an item's values.
	look, note valueVisitor
}

type valueCount struct {
	Choice
	// item is the latest that was counted, since an item can have a value twice.
	item int
}

func newFacetCounter[T any](property property[T], chosen string) *facetCounter[T] {
	t := &facetCounter[T]{property: property, chosen: chosen, spelled: map[string]*valueCount{}}
	t.look = func(value, _ string) { t.found = t.found || strings.EqualFold(value, chosen) }
	t.note = func(value, label string) {
		if c := t.countOf(value, label); c.item != t.items {
			c.item, c.Count = t.items, c.Count+1
		}
	}
	return t
}

// countOf returns the count that a value shares with its spellings in other letter cases.
func (t *facetCounter[T]) countOf(value, label string) *valueCount {
	if c := t.spelled[value]; c != nil {
		return c
	}
	folded := strings.ToLower(value)
	if t.spelled[folded] == nil {
		t.spelled[folded] = &valueCount{Choice: Choice{Value: value, Label: label}}
		t.counts = append(t.counts, t.spelled[folded])
	}
	t.spelled[value] = t.spelled[folded]
	return t.spelled[value]
}

func (t *facetCounter[T]) passes(item T) bool {
	if t.found = t.chosen == ""; !t.found {
		t.values(item, t.look)
	}
	return t.found
}

func (t *facetCounter[T]) add(item T) {
	t.items++
	t.values(item, t.note)
}

func (t *facetCounter[T]) facet() Facet {
	choices := make([]Choice, len(t.counts))
	for i, c := range t.counts {
		choices[i] = c.Choice
	}
	return newFacet(t.key, t.title, t.chosen, choices)
}
