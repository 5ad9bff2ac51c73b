package change

import (
	"path"
	"slices"

	"eventbook/catalog"
)

// Stragglers returns the subscribers that have not followed an event to its name or its address
// of today. The catalog shows what they expect as an event that nobody sends. The past holds
// the names that the event has had, and its changes.
func Stragglers(snapshot *catalog.Snapshot, event *catalog.Event, pastNames []string, pastChanges []Change) (parties []catalog.Party) {
	if !isPublished(event) {
		return nil
	}
	addresses := everyAddress(event, pastChanges)
	// A name under formerly is the event's on any address, since its owner says so.
	anywhere := map[string]bool{}
	for _, former := range event.Contract.Formerly.Get() {
		anywhere[catalog.Slug(path.Base(former))] = true
	}
	var names []string
	for _, name := range slices.Concat(pastNames, event.Contract.Formerly.Get(), []string{event.Name()}) {
		names = append(names, catalog.Slug(name), catalog.Slug(path.Base(name)))
	}
	for _, name := range sortedSet(names) {
		for _, expected := range snapshot.EventsByName[name] {
			if !IsUnsent(expected) || catalog.Slug(expected.Name()) != name {
				continue
			}
			for _, version := range expected.Versions {
				for _, party := range version.Subscribers {
					if anywhere[name] || party.Use.Route == nil || addresses[addressPattern(party.Use.Route)] {
						parties = append(parties, party)
					}
				}
			}
		}
	}
	return parties
}

// everyAddress returns the patterns of the addresses that an event has or has had, and that of none.
func everyAddress(event *catalog.Event, pastChanges []Change) map[string]bool {
	addresses := map[string]bool{"": true}
	for _, route := range routesOf(event) {
		addresses[addressPattern(route)] = true
	}
	for _, c := range pastChanges {
		if c.Kind == AddressChanged {
			addresses[addressPattern(&catalog.Route{Address: c.Before})] = true
		}
	}
	return addresses
}

// IsUnsent reports whether an event is only what its subscribers expect.
func IsUnsent(event *catalog.Event) bool {
	return !isPublished(event) && len(event.Subscribers) > 0 && event.Message.FileFormat.Kind == catalog.ServiceDocument && !receiverOwns(event)
}
