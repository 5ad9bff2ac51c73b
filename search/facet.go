package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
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

// facets counts what the text found. A facet ignores its own filters, so that
// it shows what choosing another value would add.
func (s *search) facets(found []int32, filtered *filterResult) []Facet {
	var facets []Facet
	for bit, name := range filterNames() {
		c := s.column(name)
		if c == nil {
			continue
		}
		counts := make([]int, len(c.values))
		for _, i := range found {
			if filtered.failed[i]&^(1<<bit) == 0 {
				for _, index := range c.of(i) {
					counts[index]++
				}
			}
		}
		if facet := s.facet(c, counts, filtered); len(facet.Values) > 0 {
			facets = append(facets, facet)
		}
	}
	return facets
}

func (s *search) facet(c *column, counts []int, filtered *filterResult) Facet {
	own := slices.DeleteFunc(slices.Clone(filtered.filters), func(f filter) bool { return s.pieces[f.piece].filter != c.name })
	active := func(index int) bool {
		return slices.ContainsFunc(own, func(f filter) bool { return f.chosen[index] && !s.pieces[f.piece].negated })
	}
	var shown []int
	for index, count := range counts {
		if count > 0 || active(index) {
			shown = append(shown, index)
		}
	}
	slices.SortFunc(shown, func(a, b int) int {
		if counts[a] != counts[b] {
			return counts[b] - counts[a]
		}
		return cmp.Compare(c.values[a].id, c.values[b].id)
	})
	facet, actives := Facet{Name: c.name}, 0
	for n, index := range shown {
		on := active(index)
		if n >= MaxFacetValues && (!on || actives >= MaxFacetValues) {
			facet.More++
			continue
		}
		if on {
			actives++
		}
		v := c.values[index]
		facet.Values = append(facet.Values, FacetValue{v.id, v.label, counts[index], on, s.toggled(c, index, own, on)})
	}
	return facet
}

// toggled returns the query's text without the filters that mean a value, and
// with a new one for it unless it was active.
func (s *search) toggled(c *column, index int, own []filter, active bool) string {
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
	if !active {
		id := withoutQuotes(c.values[index].id)
		if strings.ContainsFunc(id, unicode.IsSpace) {
			id = `"` + id + `"`
		}
		kept = append(kept, c.name+":"+id)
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
