package filter

import (
	"cmp"
	"slices"
	"strings"
)

// MostChoices bounds the menu of one facet.
const MostChoices = 10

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

// NewFacet returns a menu of the commonest choices. The chosen value is always
// among them, even if nothing has it, so that it can be seen and undone.
func NewFacet(key, title, chosen string, choices []Choice) Facet {
	slices.SortFunc(choices, func(a, b Choice) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Label, b.Label), strings.Compare(a.Value, b.Value))
	})
	if chosen != "" {
		at := slices.IndexFunc(choices, func(c Choice) bool { return strings.EqualFold(c.Value, chosen) })
		if at < 0 {
			at, choices = len(choices), append(choices, Choice{Value: chosen, Label: chosen})
		}
		choices[at].Chosen = true
		choices[min(at, MostChoices-1)] = choices[at]
	}
	shown := min(len(choices), MostChoices)
	return Facet{Key: key, Title: title, Choices: choices[:shown], More: len(choices) - shown}
}

// tally counts the items that have each value of a property.
type tally[T any] struct {
	property[T]
	chosen  string
	choices map[string]*Choice
}

func (t *tally[T]) passes(item T) bool {
	if t.chosen == "" {
		return true
	}
	found := false
	t.values(item, func(value, _ string) { found = found || strings.EqualFold(value, t.chosen) })
	return found
}

func (t *tally[T]) add(item T) {
	counted := map[*Choice]bool{}
	t.values(item, func(value, label string) {
		folded := strings.ToLower(value)
		choice := t.choices[folded]
		if choice == nil {
			choice = &Choice{Value: value, Label: label}
			t.choices[folded] = choice
		}
		if !counted[choice] {
			counted[choice] = true
			choice.Count++
		}
	})
}

func (t *tally[T]) facet() Facet {
	choices := make([]Choice, 0, len(t.choices))
	for _, choice := range t.choices {
		choices = append(choices, *choice)
	}
	return NewFacet(t.key, t.title, t.chosen, choices)
}
