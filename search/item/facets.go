package item

import (
	"slices"

	"eventbook/catalog"
)

// Facets are what an item can be filtered by. Any of them may be unset.
type Facets struct {
	Owner      *catalog.Team
	Domain     *catalog.Domain
	Service    *catalog.Service
	Publishers []catalog.Party
	Format     catalog.Format
	// Tags has no repeats.
	Tags []string
}

// Facets returns the item's traits. A team is its own owner, so that a filter
// finds it with its events, and so it is with domains and services.
func (it *Item) Facets() Facets {
	switch s := it.Subject.(type) {
	case *catalog.Event:
		return Facets{s.Owner, s.Domain, s.Service, s.Publishers, s.Format(), distinct(s.Message.Tags)}
	case *catalog.Service:
		return Facets{Owner: s.Owner, Domain: s.Domain, Service: s, Tags: distinct(s.Tags)}
	case *catalog.Team:
		return Facets{Owner: s}
	case *catalog.Domain:
		return Facets{Owner: s.Owner, Domain: s}
	case *catalog.SharedType:
		return Facets{Format: s.Schema.Format()}
	}
	return Facets{}
}

func distinct(tags []string) []string {
	if len(tags) < 2 {
		return tags
	}
	return slices.Compact(slices.Sorted(slices.Values(tags)))
}
