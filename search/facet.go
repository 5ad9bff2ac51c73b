package search

import (
	"slices"
	"strings"
	"unicode"

	"eventbook/search/facet"
)

// MaxFacetValues is the most values that a facet lists.
const MaxFacetValues = 12

// Facet counts the hits by one of their traits.
type Facet struct {
	// Name is that of the filter: "kind", "status", "owner", "domain", "service", "format" or "tag".
	Name string
	// Values are the active ones and the most frequent, by falling count.
	Values []FacetValue
	// More is the number of values left out.
	More int
}

// FacetValue is one choice within a facet.
type FacetValue struct {
	// Value is what follows the colon in a filter, and Label is for people.
	Value, Label string
	// Count is the number of hits with this value, were it the only one chosen in its facet.
	Count  int
	Active bool
	// Query is the query's text with this value chosen or, if it is active, without it.
	Query string
}

// facets counts what the text found.
func (s *search) facets(found []int32, filtered *filterResult) []Facet {
	var facets []Facet
	for number, name := range filterNames() {
		c := s.column(name)
		if c == nil {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(filtered.filters), func(f filter) bool { return s.pieces[f.piece].filter != name })
		counts := filtered.Count(number, c, slices.Values(found))
		choices, more := c.Menu(counts, s.activeValues(c, own), MaxFacetValues)
		menu := Facet{Name: name, More: more}
		for _, choice := range choices {
			menu.Values = append(menu.Values, FacetValue{choice.Value, choice.Label, choice.Count, choice.Chosen, s.toggled(c, choice, own)})
		}
		if len(menu.Values) > 0 {
			facets = append(facets, menu)
		}
	}
	return facets
}

// activeValues marks the values of a column that some filters ask for.
func (s *search) activeValues(c *facet.Column, filters []filter) []bool {
	active := make([]bool, len(c.Values))
	for index := range active {
		active[index] = slices.ContainsFunc(filters, func(f filter) bool { return f.chosen[index] && !s.pieces[f.piece].negated })
	}
	return active
}

// toggled returns the query's text without the filters that mean a value, and
// with a new one for it unless it was chosen.
func (s *search) toggled(c *facet.Column, choice facet.Choice, own []filter) string {
	index, _ := c.Find(choice.Value)
	var kept []string
	for n, p := range s.pieces {
		means := slices.ContainsFunc(own, func(f filter) bool { return f.piece == n && f.chosen[index] })
		// An unfinished filter or an open quote would swallow what is added.
		if means || p.filter != "" && p.value == "" {
			continue
		}
		if p.quoted {
			kept = append(kept, p.typed)
		} else {
			kept = append(kept, withoutQuotes(p.typed))
		}
	}
	if !choice.Chosen {
		id := withoutQuotes(choice.Value)
		if strings.ContainsFunc(id, unicode.IsSpace) {
			id = `"` + id + `"`
		}
		kept = append(kept, c.Name+":"+id)
	}
	return strings.Join(kept, " ")
}

func withoutQuotes(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(quotes, r) {
			return -1
		}
		return r
	}, text)
}
