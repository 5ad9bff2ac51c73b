package filter

import (
	"net/url"
	"strings"
)

// narrow returns the items that pass every filter in the query. A facet's counts
// leave out its own filter, so that they say what choosing another value would give.
func narrow[T any](items []T, properties []property[T], query url.Values) (left []T, facets []Facet) {
	var tallies []*tally[T]
	for _, property := range properties {
		if chosen := query.Get(property.key); chosen != "" || property.offered {
			tallies = append(tallies, newTally(property, chosen))
		}
	}
	left = Keep(items, func(item T) bool { return count(tallies, item) })
	for _, t := range tallies {
		facets = append(facets, t.facet())
	}
	return left, facets
}

// count adds an item to the tallies, and reports whether it passes them all.
func count[T any](tallies []*tally[T], item T) bool {
	var failed *tally[T]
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

// tally counts the items that have each value of a property. A list can have a
// hundred thousand items, so it allocates nothing for one.
type tally[T any] struct {
	property[T]
	chosen string
	// spelled holds each count under every spelling met, and counts holds each once.
	spelled map[string]*valueCount
	counts  []*valueCount
	// items is the number added, and found is the answer of the latest look.
	items int
	found bool
	// look and note are the two visits of an item's values.
	look, note visit
}

type valueCount struct {
	Choice
	// item is the latest that was counted, since an item can have a value twice.
	item int
}

func newTally[T any](property property[T], chosen string) *tally[T] {
	t := &tally[T]{property: property, chosen: chosen, spelled: map[string]*valueCount{}}
	t.look = func(value, _ string) { t.found = t.found || strings.EqualFold(value, chosen) }
	t.note = func(value, label string) {
		if c := t.countOf(value, label); c.item != t.items {
			c.item, c.Count = t.items, c.Count+1
		}
	}
	return t
}

// countOf returns the count that a value shares with its spellings in other letter cases.
func (t *tally[T]) countOf(value, label string) *valueCount {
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

func (t *tally[T]) passes(item T) bool {
	if t.found = t.chosen == ""; !t.found {
		t.values(item, t.look)
	}
	return t.found
}

func (t *tally[T]) add(item T) {
	t.items++
	t.values(item, t.note)
}

func (t *tally[T]) facet() Facet {
	choices := make([]Choice, len(t.counts))
	for i, c := range t.counts {
		choices[i] = c.Choice
	}
	return newFacet(t.key, t.title, t.chosen, choices)
}
