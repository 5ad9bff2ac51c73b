package filter

import (
	"net/url"
	"slices"

	"eventbook/search/facet"
)

// maxChoices bounds the menu of one facet.
const maxChoices = 10

// Facet is a menu of the values that one parameter can take.
type Facet struct {
	Key, Title string
	Choices    []Choice
	// More counts the values that the menu leaves out.
	More int
}

// Choice is one value of a facet.
type Choice = facet.Choice

// applyFilters returns the items that pass every filter in the query, and a
// facet for each property that is in the menu or in the query.
func applyFilters[T any](items []T, properties []property[T], query url.Values) (passing []T, facets []Facet) {
	return applyFiltersToRuns(items, func(_, _ T) bool { return false }, properties, query)
}

// applyFiltersToRuns is applyFilters for a list in which neighbours may be forms of the
// same thing. Such a run counts once, and the first of it that passes stands for it.
func applyFiltersToRuns[T any](items []T, same func(a, b T) bool, properties []property[T], query url.Values) (passing []T, facets []Facet) {
	properties = Keep(properties, func(p property[T]) bool { return p.inMenu || query.Get(p.key) != "" })
	rejections := make(facet.Rejections, len(items))
	columns, chosen := make([]*facet.Column, len(properties)), make([][]bool, len(properties))
	for n, p := range properties {
		columns[n], chosen[n] = p.column(items, query.Get(p.key))
		if slices.Contains(chosen[n], true) {
			rejections.Require(n, columns[n].Having(chosen[n]))
		}
	}

	runs := make([]int32, len(items))
	var run, listedRun int32
	for i, item := range items {
		if i == 0 || !same(items[i-1], item) {
			run++
		}
		runs[i] = run
		if run != listedRun && rejections.Passes(int32(i)) {
			passing, listedRun = append(passing, item), run
		}
	}
	for n, p := range properties {
		counts := rejections.CountRuns(n, columns[n], runs)
		choices, more := columns[n].Menu(counts, chosen[n], maxChoices)
		facets = append(facets, Facet{Key: p.key, Title: p.title, Choices: choices, More: more})
	}
	return passing, facets
}

// column returns the property's values for some items, and marks the one with an id, which may be empty.
func (p property[T]) column(items []T, chosenID string) (c *facet.Column, chosen []bool) {
	c = facet.NewColumn(p.key, len(items))
	add := c.Add
	for _, item := range items {
		p.values(item, add)
		c.EndItem()
	}
	if chosenID == "" {
		return c, make([]bool, len(c.Values))
	}
	index := c.Intern(chosenID, chosenID)
	chosen = make([]bool, len(c.Values))
	chosen[index] = true
	return c, chosen
}
