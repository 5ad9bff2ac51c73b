package filter

import (
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
)

// Waived is the severity under which findings that are set aside are listed.
const Waived = "waived"

// FindingList is the findings that pass a query's filters, with the ways to change those.
type FindingList struct {
	// Findings point into the report, which can hold a hundred thousand. The gravest come first.
	Findings []*lint.Finding
	Tally    lint.Tally
	Facets   []Facet
}

// Findings filters a report. Waived findings are left out unless they are asked for.
func Findings(report *lint.Report, query url.Values) FindingList {
	chosen := url.Values{}
	for _, key := range keys(findingProperties()) {
		chosen.Set(key, strings.ToLower(strings.TrimSpace(query.Get(key))))
	}
	chosen.Set("severity", strings.Replace(chosen.Get("severity"), "advice", "info", 1))
	if chosen.Get("severity") != "" {
		return sortBySeverity(applyFilters(pointersTo(report.Findings, report.Waived), findingProperties(), chosen))
	}
	found, facets := applyFilters(pointersTo(report.Findings), findingProperties(), chosen)
	// The menu of severities still offers them.
	_, waived := applyFilters(pointersTo(report.Waived), findingProperties(), chosen)
	facets[0].Choices = append(facets[0].Choices, waived[0].Choices...)
	return sortBySeverity(found, facets)
}

func findingProperties() []property[*lint.Finding] {
	return []property[*lint.Finding]{
		{"severity", "Severity", true, visitSeverity},
		{"rule", "Rule", true, func(f *lint.Finding, v valueVisitor) { visitWord(string(f.Rule), v) }},
		{"team", "Team", true, func(f *lint.Finding, v valueVisitor) {
			for _, t := range f.Teams() {
				visitTeam(t, v)
			}
		}},
		{"service", "Service", true, func(f *lint.Finding, v valueVisitor) {
			for _, s := range f.Services() {
				visitService(s, v)
			}
		}},
	}
}

func visitSeverity(f *lint.Finding, v valueVisitor) {
	switch {
	case f.Waiver != nil:
		visitWord(Waived, v)
	case f.Severity == catalog.Info:
		v(string(catalog.Info), "advice")
	default:
		visitWord(string(f.Severity), v)
	}
}

func pointersTo(lists ...[]lint.Finding) (all []*lint.Finding) {
	for _, list := range lists {
		all = slices.Grow(all, len(list))
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

func sortBySeverity(findings []*lint.Finding, facets []Facet) FindingList {
	of := func(severity catalog.Severity) []*lint.Finding {
		return Keep(findings, func(f *lint.Finding) bool { return f.Severity == severity })
	}
	errors, warnings, advice := of(catalog.Error), of(catalog.Warning), of(catalog.Info)
	tally := lint.Tally{Errors: len(errors), Warnings: len(warnings), Advice: len(advice)}
	return FindingList{slices.Concat(errors, warnings, advice), tally, facets}
}
