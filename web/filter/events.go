// Package filter narrows and sorts the lists of a catalog by the parameters of a URL.
package filter

import (
	"maps"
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

// Events returns the events that pass every filter in the query, in the order that
// it asks for. They must come in the order of ByName. An event passes if one of its
// versions does, and the latest such version is returned.
func Events(byName []*catalog.Event, query url.Values, today catalog.Date) Result {
	var result Result
	versions := make([]*catalog.Event, 0, len(byName))
	for _, event := range Keep(byName, NewText(query.Get("q")).matchesEvent) {
		versions = append(versions, event.Versions...)
	}
	sameEvent := func(a, b *catalog.Event) bool { return a.ID == b.ID }
	result.Events, result.Facets = applyFiltersToRuns(versions, sameEvent, properties(today), query)
	if key := sortKey(query.Get("sort"), today); key != nil {
		result.Events = sortByKey(result.Events, key)
	}
	return result
}

// ByName returns events in the order in which lists show them.
func ByName(events []*catalog.Event) []*catalog.Event {
	return sortByKey(events, (*catalog.Event).Title)
}

// sortByKey sorts events by a key in any letter case, and keeps the order of those that share one.
func sortByKey(events []*catalog.Event, key func(*catalog.Event) string) []*catalog.Event {
	groups := map[string][]*catalog.Event{}
	for _, event := range events {
		folded := strings.ToLower(key(event))
		groups[folded] = append(groups[folded], event)
	}
	sorted := make([]*catalog.Event, 0, len(events))
	for _, folded := range slices.Sorted(maps.Keys(groups)) {
		sorted = append(sorted, groups[folded]...)
	}
	return sorted
}

// sortKey returns what an order goes by before names, or nil.
func sortKey(order string, today catalog.Date) func(*catalog.Event) string {
	switch order {
	case "service":
		return func(e *catalog.Event) string { return e.Service.Title }
	case "owner":
		const last = "\U0010FFFF"
		return func(e *catalog.Event) string {
			if e.Owner == nil {
				return last
			}
			return e.Owner.Name
		}
	case "status":
		return func(e *catalog.Event) string { return string(e.Status(today)) }
	}
	return nil
}
