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

// Events returns the events that pass every filter in the query, in the order
// that it asks for. A facet's counts leave out its own filter, so that they say
// what choosing another value would give.
func Events(events []*catalog.Event, query url.Values, today catalog.Date) Result {
	var tallies []*tally
	for _, property := range properties(today) {
		if chosen := query.Get(property.key); chosen != "" || property.offered {
			tallies = append(tallies, &tally{property: property, chosen: chosen, choices: map[string]*Choice{}})
		}
	}
	var result Result
	text := NewText(query.Get("q"))
	for _, event := range events {
		if text.matchesEvent(event) && count(tallies, event) {
			result.Events = append(result.Events, event)
		}
	}
	for _, t := range tallies {
		result.Facets = append(result.Facets, t.facet())
	}
	sortEvents(result.Events, query.Get("sort"), today)
	return result
}

// count adds an event to the tallies, and reports whether it passes them all.
func count(tallies []*tally, event *catalog.Event) bool {
	var failed *tally
	for _, t := range tallies {
		if t.passes(event) {
			continue
		}
		if failed != nil {
			return false
		}
		failed = t
	}
	for _, t := range tallies {
		if failed == nil || failed == t {
			t.add(event)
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
