// Package filter narrows and sorts the lists of a catalog by the parameters of a URL.
package filter

import (
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
)

// Result is a list of events, with the ways to narrow it.
type Result struct {
	Events []*catalog.Event
	Facets []Facet
}

// Events returns the events that pass every filter in the query, in the order that it asks for.
func Events(events []*catalog.Event, query url.Values, today catalog.Date) Result {
	var result Result
	result.Events, result.Facets = narrow(Keep(events, NewText(query.Get("q")).matchesEvent), properties(today), query)
	sortEvents(result.Events, query.Get("sort"), today)
	return result
}

// narrow returns the items that pass every filter in the query. A facet's counts
// leave out its own filter, so that they say what choosing another value would give.
func narrow[T any](items []T, properties []property[T], query url.Values) (left []T, facets []Facet) {
	var tallies []*tally[T]
	for _, property := range properties {
		if chosen := query.Get(property.key); chosen != "" || property.offered {
			tallies = append(tallies, &tally[T]{property: property, chosen: chosen, choices: map[string]*Choice{}})
		}
	}
	left = Keep(items, func(item T) bool { return count(tallies, item) })
	for _, t := range tallies {
		facets = append(facets, t.facet())
	}
	return left, facets
}

// count adds an item to the tallies, and reports whether it passes them all.
func count[T any](tallies []*tally[T], item T) bool {
	var failed *tally[T]
	for _, t := range tallies {
		if t.passes(item) {
			continue
		}
		if failed != nil {
			return false
		}
		failed = t
	}
	for _, t := range tallies {
		if failed == nil || failed == t {
			t.add(item)
		}
	}
	return failed == nil
}

// sortEvents sorts by name, service, owner or status, and within those by name.
func sortEvents(events []*catalog.Event, order string, today catalog.Date) {
	type keyed struct {
		key   string
		event *catalog.Event
	}
	sorted := make([]keyed, len(events))
	for i, event := range events {
		sorted[i] = keyed{strings.ToLower(sortKey(event, order, today) + "\x00" + event.Title() + "\x00" + event.ID), event}
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
	for i := range sorted {
		events[i] = sorted[i].event
	}
}

func sortKey(event *catalog.Event, order string, today catalog.Date) string {
	const last = "\U0010FFFF"
	switch order {
	case "service":
		return event.Service.Title
	case "owner":
		if event.Owner == nil {
			return last
		}
		return event.Owner.Name
	case "status":
		return string(event.Status(today))
	}
	return ""
}
