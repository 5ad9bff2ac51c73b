package filter

import (
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/lint"
)

// Waived is the severity under which findings that are set aside are listed.
const Waived = "waived"

// findingFacet is a way to narrow findings, by the values that it gives each.
type findingFacet struct {
	key, title string
	values     func(*lint.Finding) []Choice
}

func findingFacets() []findingFacet {
	return []findingFacet{
		{"severity", "Severity", func(f *lint.Finding) []Choice {
			if f.Waiver != nil {
				return []Choice{{Value: Waived, Label: Waived}}
			}
			return []Choice{{Value: string(f.Severity), Label: strings.Replace(string(f.Severity), "info", "advice", 1)}}
		}},
		{"rule", "Rule", func(f *lint.Finding) []Choice { return []Choice{{Value: string(f.Rule), Label: string(f.Rule)}} }},
		{"team", "Team", func(f *lint.Finding) (choices []Choice) {
			for _, team := range f.Teams() {
				choices = append(choices, Choice{Value: team.ID, Label: team.Name})
			}
			return choices
		}},
		{"service", "Service", func(f *lint.Finding) (choices []Choice) {
			for _, service := range f.Services() {
				choices = append(choices, Choice{Value: service.ID, Label: service.Title})
			}
			return choices
		}},
	}
}

// Findings returns those that pass a query's filters, gravest first, and the menus
// that change it. Waived ones are left out unless they are asked for.
func Findings(report *lint.Report, query url.Values) (found []lint.Finding, menus []Facet) {
	facets := findingFacets()
	chosen, counts := make([]string, len(facets)), make([]map[Choice]int, len(facets))
	for i, facet := range facets {
		chosen[i], counts[i] = strings.ToLower(strings.TrimSpace(query.Get(facet.key))), map[Choice]int{}
	}
	chosen[0] = strings.Replace(chosen[0], "advice", "info", 1)
	var passed []*lint.Finding
	values, failed := make([][]Choice, len(facets)), make([]int, 0, len(facets))
	for _, f := range pointersTo(report.Findings, report.Waived) {
		failed = failed[:0]
		for i, facet := range facets {
			values[i] = facet.values(f)
			unasked := chosen[i] == "" && (i > 0 || f.Waiver == nil)
			if !unasked && !slices.ContainsFunc(values[i], func(c Choice) bool { return c.Value == chosen[i] }) {
				failed = append(failed, i)
			}
		}
		if len(failed) == 0 {
			passed = append(passed, f)
		}
		// A menu counts what would be left if its own choice were another.
		for i := range facets {
			if len(failed) == 0 || len(failed) == 1 && failed[0] == i {
				for _, value := range values[i] {
					counts[i][value]++
				}
			}
		}
	}
	for i, facet := range facets {
		menus = append(menus, NewFacet(facet.key, facet.title, chosen[i], counted(counts[i])))
	}
	return gravestFirst(passed), menus
}

// pointersTo spares copying findings, of which there can be a hundred thousand.
func pointersTo(lists ...[]lint.Finding) (all []*lint.Finding) {
	for _, list := range lists {
		all = slices.Grow(all, len(list))
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

func gravestFirst(findings []*lint.Finding) []lint.Finding {
	sorted := make([]lint.Finding, 0, len(findings))
	for _, severity := range []catalog.Severity{catalog.Error, catalog.Warning, catalog.Info} {
		for _, f := range findings {
			if f.Severity == severity {
				sorted = append(sorted, *f)
			}
		}
	}
	return sorted
}

func counted(counts map[Choice]int) (choices []Choice) {
	for choice, count := range counts {
		choice.Count = count
		choices = append(choices, choice)
	}
	return choices
}
