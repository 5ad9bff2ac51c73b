package filter

import (
	"cmp"
	"slices"
	"strings"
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
type Choice struct {
	Value, Label string
	Count        int
	Chosen       bool
}

// newFacet returns a menu of the commonest choices. The chosen value is always
// among them, even if nothing has it, so that it can be seen and undone.
func newFacet(key, title, chosen string, choices []Choice) Facet {
	slices.SortFunc(choices, func(a, b Choice) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Label, b.Label), strings.Compare(a.Value, b.Value))
	})
	if chosen != "" {
		at := slices.IndexFunc(choices, func(c Choice) bool { return strings.EqualFold(c.Value, chosen) })
		if at < 0 {
			at, choices = len(choices), append(choices, Choice{Value: chosen, Label: chosen})
		}
		choices[at].Chosen = true
		choices[min(at, maxChoices-1)] = choices[at]
	}
	shown := min(len(choices), maxChoices)
	return Facet{Key: key, Title: title, Choices: choices[:shown], More: len(choices) - shown}
}
