package facet

import (
	"cmp"
	"iter"
	"slices"
)

// Rejections records, for each item, which filters reject it. Filters are numbered from 0 to 15.
type Rejections []uint16

// Require has a filter reject the items that are not marked.
func (r Rejections) Require(filter int, marked []bool) { r.reject(filter, marked, false) }

// Forbid has a filter reject the items that are marked.
func (r Rejections) Forbid(filter int, marked []bool) { r.reject(filter, marked, true) }

func (r Rejections) reject(filter int, marked []bool, when bool) {
	for item, mark := range marked {
		if mark == when {
			r[item] |= 1 << filter
		}
	}
}

// Passes reports whether no filter rejects an item.
func (r Rejections) Passes(item int32) bool { return r[item] == 0 }

// Count returns how many of some items have each value of a filter's column. It
// ignores that filter itself, so a count says what choosing the value would give.
func (r Rejections) Count(filter int, c *Column, items iter.Seq[int32]) []int {
	counts := make([]int, len(c.Values))
	for item := range items {
		if r[item]&^(1<<filter) == 0 {
			for _, index := range c.Of(item) {
				counts[index]++
			}
		}
	}
	return counts
}

// CountRuns is Count for a whole list whose items lie in runs, such as the versions of
// an event. A run counts once for a value. runs gives each item's run, as a number above 0.
func (r Rejections) CountRuns(filter int, c *Column, runs []int32) []int {
	counts, counted := make([]int, len(c.Values)), make([]int32, len(c.Values))
	for item, run := range runs {
		if r[item]&^(1<<filter) != 0 {
			continue
		}
		for _, index := range c.Of(int32(item)) {
			if counted[index] != run {
				counted[index] = run
				counts[index]++
			}
		}
	}
	return counts
}

// Choice is one line of a menu.
type Choice struct {
	Value, Label string
	Count        int
	Chosen       bool
}

// Menu returns at most limit values by falling count, and how many more there
// are. Chosen values are the last to be left out, and are listed even if
// nothing has them, so that they can be seen and undone.
func (c *Column) Menu(counts []int, chosen []bool, limit int) (choices []Choice, more int) {
	var others []Choice
	for index, value := range c.Values {
		choice := Choice{value.ID, value.Label, counts[index], chosen[index]}
		if choice.Chosen {
			choices = append(choices, choice)
		} else if choice.Count > 0 {
			others = append(others, choice)
		}
	}
	slices.SortFunc(choices, byFallingCount)
	slices.SortFunc(others, byFallingCount)
	choices = append(choices, others...)
	shown := choices[:min(limit, len(choices))]
	slices.SortFunc(shown, byFallingCount)
	return shown, len(choices) - len(shown)
}

func byFallingCount(a, b Choice) int {
	return cmp.Or(b.Count-a.Count, cmp.Compare(a.Label, b.Label), cmp.Compare(a.Value, b.Value))
}
