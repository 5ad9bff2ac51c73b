package view

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"eventbook/catalog"
	"eventbook/web/filter"
	"eventbook/web/wording"
)

// FacetMenu is one facet of a list or of search results, as links.
type FacetMenu struct {
	Title   string
	Options []FacetOption
	// More counts the values that are left out.
	More int
}

// FacetOption leads to the same list with one value chosen or, if it is chosen, without it.
type FacetOption struct {
	Label, Href string
	Count       int
	Chosen      bool
}

// Useful reports whether a menu can change the list of total items.
func (m FacetMenu) Useful(total int) bool {
	return slices.ContainsFunc(m.Options, func(o FacetOption) bool { return o.Chosen || o.Count != total })
}

// FilterMenus returns the facets that can change a list of total items.
func (p *Portal) FilterMenus(facets []filter.Facet, total int, query url.Values) []FacetMenu {
	var menus []FacetMenu
	// An export has a page for each single filter, and none for two.
	if chosen := filter.Keep(facets, hasChoice); p.Static && len(chosen) > 0 {
		facets = chosen
	}
	for _, facet := range facets {
		m := FacetMenu{Title: facet.Title, More: facet.More}
		for _, choice := range facet.Choices {
			value := choice.Value
			if choice.Chosen {
				value = ""
			}
			label := OptionLabel(facet.Key, choice.Label)
			if slices.ContainsFunc(facet.Choices, func(c filter.Choice) bool { return c.Label == choice.Label && c.Value != choice.Value }) {
				label += " (" + choice.Value + ")"
			}
			m.Options = append(m.Options, FacetOption{label, p.URLWithParam(query, facet.Key, value), choice.Count, choice.Chosen})
		}
		if m.Useful(total) {
			menus = append(menus, m)
		}
	}
	return menus
}

func hasChoice(facet filter.Facet) bool {
	return slices.ContainsFunc(facet.Choices, func(c filter.Choice) bool { return c.Chosen })
}

// OptionLabel returns a facet's value as people write it.
func OptionLabel(key, label string) string {
	switch key {
	case "format":
		return cmp.Or(catalog.Format(label).Title(), label)
	case "status", "kind", "impact", "severity":
		return wording.Capitalize(label)
	}
	return label
}

// hiddenParams returns the parameters that a list's form passes on unseen.
func hiddenParams(query url.Values) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(query)), func(key string) bool { return key == "q" || key == "sort" || key == "page" })
}

// Toggle returns the option that sets a parameter, or drops it if it is set.
func (p *Portal) Toggle(query url.Values, key, value, label string, count int) FacetOption {
	chosen := query.Get(key) == value
	if chosen {
		value = ""
	}
	return FacetOption{Label: label, Href: p.URLWithParam(query, key, value), Count: count, Chosen: chosen}
}
