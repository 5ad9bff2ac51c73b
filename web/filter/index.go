package filter

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
)

// Index holds all that the filters of a list look at, so that a browser can apply
// them where there is no server. Its items are in the order of the list's rows.
type Index struct {
	Facets     []IndexFacet `json:"facets"`
	Items      []IndexItem  `json:"items"`
	MaxChoices int          `json:"maxChoices"`
}

// IndexFacet is one parameter that narrows the list.
type IndexFacet struct {
	Key    string `json:"key"`
	Title  string `json:"title"`
	InMenu bool   `json:"inMenu"`
	// Labels gives the words for each value.
	Labels map[string]string `json:"labels"`
}

// IndexItem is one row of the list.
type IndexItem struct {
	// Values holds the item's values for each of the facets.
	Values [][]string `json:"values"`
	// Text is what a typed filter looks in.
	Text string `json:"text,omitempty"`
	// Repeats marks another form of the item before, such as an older version. Only the first form that passes is listed.
	Repeats bool `json:"repeats,omitempty"`
	// Needs, unless empty, is the key of a filter without which the item is not listed.
	Needs string `json:"needs,omitempty"`
	// SortKeys holds what each order goes by.
	SortKeys map[string]string `json:"sortKeys,omitempty"`
}

// EventOrders returns the values of the parameter sort. The first is the default.
func EventOrders() []string { return []string{"name", "service", "owner", "status"} }

// EventIndex returns every version of some events, and their index.
func EventIndex(byName []*catalog.Event, today catalog.Date) ([]*catalog.Event, Index) {
	var versions []*catalog.Event
	for _, event := range byName {
		versions = append(versions, event.Versions...)
	}
	index := newIndex(versions, properties(today), func(e *catalog.Event) []string { return eventWords(e.Latest()) })
	for i, version := range versions {
		item := &index.Items[i]
		item.Repeats, item.SortKeys = version != version.Latest(), map[string]string{}
		for _, order := range EventOrders()[1:] {
			item.SortKeys[order] = strings.ToLower(sortKey(order, today)(version))
		}
	}
	return versions, index
}

// WithWaived returns the list's findings, followed by all of a report's that are waived.
func (l FindingList) WithWaived(report *lint.Report) []*lint.Finding {
	return slices.Concat(l.Findings, sortBySeverity(pointersTo(report.Waived), nil).Findings)
}

// FindingIndex returns the index of a list of findings.
func FindingIndex(findings []*lint.Finding) Index {
	index := newIndex(findings, findingProperties(), func(*lint.Finding) []string { return nil })
	for i, finding := range findings {
		if finding.Waiver != nil {
			index.Items[i].Needs = "severity"
		}
	}
	return index
}

// ServiceIndex returns the index of the list of services.
func ServiceIndex(services []*catalog.Service) Index {
	return newIndex(services, serviceProperties(), ServiceWords)
}

// TextIndex returns the index of a list that only a typed text narrows.
func TextIndex[T any](items []T, words func(T) []string) Index { return newIndex(items, nil, words) }

// SwitchIndex is TextIndex with one more filter, which is on or off.
func SwitchIndex[T any](items []T, words func(T) []string, facet Facet, passes func(T) bool) Index {
	values := func(item T, v valueVisitor) {
		if passes(item) {
			v(facet.Choices[0].Value, facet.Choices[0].Label)
		}
	}
	index := newIndex(items, []property[T]{{facet.Key, facet.Title, false, values}}, words)
	// It has its label even if nothing passes.
	index.Facets[0].Labels[facet.Choices[0].Value] = facet.Choices[0].Label
	return index
}

func newIndex[T any](items []T, properties []property[T], words func(T) []string) Index {
	index := Index{Facets: make([]IndexFacet, len(properties)), Items: make([]IndexItem, len(items)), MaxChoices: maxChoices}
	for n, p := range properties {
		index.Facets[n] = IndexFacet{Key: p.key, Title: p.title, InMenu: p.inMenu, Labels: map[string]string{}}
	}
	for i, item := range items {
		values := make([][]string, len(properties))
		for n, p := range properties {
			values[n] = []string{}
			p.values(item, func(value, label string) {
				if !slices.Contains(values[n], value) {
					values[n], index.Facets[n].Labels[value] = append(values[n], value), label
				}
			})
		}
		index.Items[i] = IndexItem{Values: values, Text: joinFolded(words(item))}
	}
	return index
}
