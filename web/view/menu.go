package view

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/search"
	"eventbook/web/filter"
)

// menu is one facet of a list or of search results, as links.
type menu struct {
	Title   string
	Options []option
	// More counts the values that are left out.
	More int
}

// option leads to the same list with one value chosen or, if it is chosen, without it.
type option struct {
	Label, Href string
	Count       int
	Chosen      bool
}

// useful reports whether a menu can change the list of total items.
func (m menu) useful(total int) bool {
	return slices.ContainsFunc(m.Options, func(o option) bool { return o.Chosen || o.Count != total })
}

func (p *Portal) filterMenus(facets []filter.Facet, total int, query url.Values) []menu {
	var menus []menu
	for _, facet := range facets {
		m := menu{Title: facet.Title, More: facet.More}
		for _, choice := range facet.Choices {
			value := choice.Value
			if choice.Chosen {
				value = ""
			}
			m.Options = append(m.Options, option{optionLabel(facet.Key, choice.Label), p.with(query, facet.Key, value), choice.Count, choice.Chosen})
		}
		if m.useful(total) {
			menus = append(menus, m)
		}
	}
	return menus
}

func (p *Portal) searchMenus(result search.Result) []menu {
	var menus []menu
	for _, facet := range result.Facets {
		m := menu{Title: capitalised(facet.Name), More: facet.More}
		for _, value := range facet.Values {
			m.Options = append(m.Options, option{optionLabel(facet.Name, value.Label), p.with(nil, "q", value.Query), value.Count, value.Active})
		}
		if m.useful(result.Total) {
			menus = append(menus, m)
		}
	}
	return menus
}

func optionLabel(key, label string) string {
	switch key {
	case "format":
		return FormatName(catalog.Format(label))
	case "status", "kind", "impact", "severity":
		return capitalised(label)
	}
	return label
}

// with links to the first page of the list on show, with one parameter set or,
// for "", dropped.
func (p *Portal) with(query url.Values, key, value string) string {
	changed := url.Values{}
	maps.Copy(changed, query)
	changed.Set(key, value)
	maps.DeleteFunc(changed, func(key string, values []string) bool { return key == "page" || values[0] == "" })
	return strings.TrimSuffix(p.URL(p.Path)+"?"+changed.Encode(), "?")
}

// kept returns the parameters that a list's form passes on unseen.
func kept(query url.Values) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(query)), func(key string) bool { return key == "q" || key == "sort" || key == "page" })
}

// where returns the query that filters a list by one value.
func where(key, value string) string { return url.Values{key: {value}}.Encode() }
