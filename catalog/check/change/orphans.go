package change

import (
	"slices"

	"eventbook/catalog"
)

// withoutOrphans drops the events that come or go only because a subscriber has
// lost or found its publisher. When an address changes, the catalog shows what
// the subscriber still expects at the old one as an event of its own, although
// nobody has added it. It goes again when the subscriber follows.
func withoutOrphans(pairs []Pair, before, after *catalog.Snapshot) []Pair {
	return slices.DeleteFunc(pairs, func(pair Pair) bool {
		return pair.Before == nil && isOrphan(pair.After, before) || pair.After == nil && isOrphan(pair.Before, after)
	})
}

// isOrphan reports whether an event has only subscribers, each of which receives it from a publisher in another state.
func isOrphan(event *catalog.Event, other *catalog.Snapshot) bool {
	if isPublished(event) || len(event.Subscribers) == 0 {
		return false
	}
	for _, subscriber := range event.Subscribers {
		service := other.Service(subscriber.Service.ID)
		if service == nil || !slices.ContainsFunc(service.Receives, func(received *catalog.Event) bool { return receivesAs(received, subscriber) }) {
			return false
		}
	}
	return true
}

// receivesAs reports whether a service receives a published event through a message of the same name as another use's.
func receivesAs(event *catalog.Event, other catalog.Party) bool {
	return isPublished(event) && other.Use.Message != nil && slices.ContainsFunc(event.Subscribers, func(party catalog.Party) bool {
		return party.Service.ID == other.Service.ID && party.Use.Message != nil && party.Use.Message.Name == other.Use.Message.Name
	})
}
