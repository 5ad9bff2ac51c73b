package change

import "eventbook/catalog"

// Remains finds what a snapshot still has of an event that it no longer lists. Whether a
// definition is an event, a shared type or a copy can depend on other files, and is no removal.
type Remains struct {
	types map[typeName]catalog.Schema
	// originals holds the events by the definitions that repeat them.
	originals map[typeName]*catalog.Event
}

// NewRemains indexes a snapshot.
func NewRemains(after *catalog.Snapshot) Remains {
	r := Remains{types: make(map[typeName]catalog.Schema, len(after.Types)), originals: map[typeName]*catalog.Event{}}
	for _, t := range after.Types {
		r.types[typeName{t.Schema.Position().File, t.Schema.Root().Name}] = t.Schema
	}
	for _, event := range after.Events {
		for _, version := range event.Versions {
			for _, message := range version.Copies {
				r.originals[typeName{message.At.File, message.Name}] = version
			}
		}
	}
	return r
}

// PairOf pairs an event that is gone with what remains of it. After is nil if nothing does.
func (r Remains) PairOf(old *catalog.Event) Pair {
	m := old.Message
	if original := r.originals[typeName{m.At.File, m.Name}]; original != nil && original.ID != old.ID {
		return Pair{Before: old, After: original}
	}
	// An event with an address or a subscriber is no guess.
	if m.FileFormat.Kind != catalog.BareDefinition || m.Payload == nil || old.Addresses() != "" || len(old.Subscribers) > 0 {
		return Pair{Before: old}
	}
	schema := r.types[typeName{m.Payload.Position().File, m.Payload.Root().Name}]
	if schema == nil {
		return Pair{Before: old}
	}
	now, message := *old, *m
	message.Payload, now.Message = schema, &message
	return Pair{Before: old, After: &now, NowShared: true}
}

// pairWithRemains turns each removal into a comparison, where something remains.
func pairWithRemains(pairs []Pair, after *catalog.Snapshot) {
	remains := NewRemains(after)
	for i, pair := range pairs {
		if pair.After == nil && !pair.OtherSender {
			pairs[i] = remains.PairOf(pair.Before)
		}
	}
}
