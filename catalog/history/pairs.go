package history

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// pairsBetween is change.Pairs, except that it never takes a subscriber's copy
// for its event under another id. When a publisher deletes or renames an event,
// the event's link must not lead to what the subscribers have left of it.
func pairsBetween(before, after *catalog.Snapshot) []change.Pair {
	earlier, adopted := withoutCopies(before, after)
	later, orphaned := withoutCopies(after, before)
	pairs := change.Pairs(earlier, later)
	for _, event := range adopted {
		pairs = append(pairs, change.VersionPairs(event, nil)...)
	}
	for _, event := range orphaned {
		pairs = append(pairs, change.VersionPairs(nil, event)...)
	}
	return pairs
}

// withoutCopies takes from a snapshot the events that are only copies of another snapshot's.
func withoutCopies(snapshot, other *catalog.Snapshot) (rest *catalog.Snapshot, copies []*catalog.Event) {
	isCopy := func(event *catalog.Event) bool { return isCopyOfEventIn(other, event) }
	for _, event := range snapshot.Events {
		if isCopy(event) {
			copies = append(copies, event)
		}
	}
	if len(copies) == 0 {
		return snapshot, nil
	}
	rest = new(*snapshot)
	rest.Events = slices.DeleteFunc(slices.Clone(snapshot.Events), isCopy)
	return rest, copies
}

// isCopyOfEventIn reports whether an event is what subscribers have of one that another snapshot defines.
func isCopyOfEventIn(other *catalog.Snapshot, event *catalog.Event) bool {
	if !event.IsSubscribersCopy() || other.Event(event.ID) != nil {
		return false
	}
	isDefined := func(candidate *catalog.Event) bool { return !candidate.IsSubscribersCopy() }
	if slices.ContainsFunc(other.Aliases[event.ID], isDefined) {
		return true
	}
	return slices.ContainsFunc(other.EventsByName[catalog.Slug(event.Name())], func(namesake *catalog.Event) bool {
		return isDefined(namesake) && sharesAddress(namesake, event)
	})
}

// sharesAddress reports whether two events travel on one channel, or either does not say where it travels.
func sharesAddress(a, b *catalog.Event) bool {
	if a.Addresses() == "" || b.Addresses() == "" {
		return true
	}
	addresses := map[string]bool{}
	for _, channel := range a.Channels {
		for _, address := range addressesOf(channel.Route) {
			addresses[address] = address != ""
		}
	}
	return slices.ContainsFunc(b.Channels, func(channel catalog.EventChannel) bool {
		return slices.ContainsFunc(addressesOf(channel.Route), func(address string) bool { return addresses[address] })
	})
}

// copiesOf returns what subscribers still have of an event that is gone. Each
// such copy stands in today's catalog as an event without a publisher.
func copiesOf(gone *catalog.Event, today *catalog.Snapshot) (copies []*catalog.Event) {
	for _, event := range today.Events {
		if !event.IsSubscribersCopy() {
			continue
		}
		// A subscriber may give the message no name, or another.
		sameMessage := catalog.Slug(event.Name()) == catalog.Slug(gone.Name()) ||
			event.Addresses() == gone.Addresses() && gone.Addresses() != "" && (event.Message.Unnamed || samePayload(event, gone))
		if sameMessage && sharesAddress(gone, event) {
			copies = append(copies, event.Versions...)
		}
	}
	return copies
}

func samePayload(a, b *catalog.Event) bool {
	return a.Message.Payload != nil && payloadDigest(a) == payloadDigest(b)
}
