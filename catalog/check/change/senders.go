package change

import (
	"cmp"
	"path"
	"slices"

	"eventbook/catalog"
)

// When several services send one event, its page shows what one of them says.
// The others make promises of their own, so each is reviewed by itself.

// withOtherSenders adds the pairs of every further sender to those of the events.
func withOtherSenders(pairs []Pair, before, after *catalog.Snapshot) []Pair {
	for i, pair := range pairs {
		// A new sender may have become the event's home. The old one is still held to its own words.
		if pair.Renamed() {
			if own := sentBy(pair.Before.Service.ID, pair.After); own != nil {
				pairs[i].After = own
			}
		}
	}
	continued := map[*catalog.Event]bool{}
	for _, latest := range before.Events {
		for _, version := range latest.Versions {
			for _, old := range version.OtherSenders {
				pair := Pair{Before: old, After: successorOf(old, version, after), OtherSender: true}
				continued[pair.After] = true
				if pair.After == nil && after.Event(old.ID) != nil || pair.After != nil && !pair.sameForSender() {
					pairs = append(pairs, pair)
				}
			}
		}
	}
	// A sender whose definition has drifted now has an event of its own, which is not new.
	return slices.DeleteFunc(pairs, func(pair Pair) bool { return pair.Before == nil && continued[pair.After] })
}

func (p Pair) sameForSender() bool { return p.Before.Revision == p.After.Revision || p.same() }

// sentBy returns an event as a service sends it, or nil if it does not.
func sentBy(service string, event *catalog.Event) *catalog.Event {
	for _, view := range append([]*catalog.Event{event}, event.OtherSenders...) {
		if view.Service.ID == service && isPublished(view) {
			return view
		}
	}
	return nil
}

// successorOf returns what a further sender of a version sends in its place in a later snapshot, or nil.
func successorOf(old, version *catalog.Event, after *catalog.Snapshot) *catalog.Event {
	service := old.Service.ID
	candidates := slices.Concat(
		versionsOf(after.Event(old.ID)),
		after.ResolveInService(service, path.Base(old.ID)),
		after.ResolveInService(service, catalog.Slug(old.Name())))
	var successor *catalog.Event
	for _, candidate := range candidates {
		for _, later := range candidate.Versions {
			view := sentBy(service, later)
			if view != nil && (later.Version() == version.Version() && view != later || view == later && view.Version() == old.Version()) {
				return view
			}
			successor = cmp.Or(successor, view)
		}
	}
	return successor
}

// dropRepeatsOfSenders removes from the reviews of further senders the changes that
// the event's own review lists, as it does when they share a definition. The rest
// get the name of their sender.
func dropRepeatsOfSenders(events []Event) {
	type identity struct {
		kind    Kind
		at      catalog.Position
		message string
	}
	if !slices.ContainsFunc(events, func(e Event) bool { return e.OtherSender }) {
		return
	}
	listed := map[identity]bool{}
	for _, e := range events {
		for _, c := range e.Changes {
			listed[identity{c.Kind, c.At, c.Message}] = listed[identity{c.Kind, c.At, c.Message}] || !e.OtherSender
		}
	}
	for i := range events {
		e := &events[i]
		if !e.OtherSender || e.After == nil {
			continue
		}
		e.Changes = slices.DeleteFunc(e.Changes, func(c Change) bool { return listed[identity{c.Kind, c.At, c.Message}] })
		for n := range e.Changes {
			e.Changes[n].Message += " That is as " + e.Before.Service.Title + " sends it."
		}
		e.Counts = Counts{}
		e.Counts.add(e.Changes)
	}
}

// compareNewSenders holds a service that begins to send an event in a shape of its own
// against what the event's subscribers have been promised, since they now receive both.
func (c *fileComparison) compareNewSenders() {
	for _, e := range slices.Clone(c.events) {
		added := e.After
		if e.Before != nil || !isPublished(added) || added.Message.Payload == nil || added.Status(c.comparer.today) == catalog.Draft {
			continue
		}
		for _, old := range c.old.EventsByName[catalog.Slug(added.Name())] {
			if old.Service.ID == added.Service.ID || receiverOwns(old) || !shareSubscription(c.counterpart(old), added) {
				continue
			}
			fs := c.comparer.compareSchemas(location{part: Payload}, schemaSide{Schema: old.Message.Payload}, schemaSide{Schema: added.Message.Payload}).changeList
			fs = slices.DeleteFunc(fs, func(f *pendingChange) bool { return f.Class != Breaking })
			for _, f := range fs {
				f.Message += " That is as " + added.Service.Title + " now sends it, to the same subscribers."
			}
			c.addToEvent(old, fs)
		}
	}
}

// shareSubscription reports whether one operation receives both of two events. The first may be nil.
func shareSubscription(a, b *catalog.Event) bool {
	return a != nil && slices.ContainsFunc(a.Subscribers, func(party catalog.Party) bool { return slices.Contains(b.Subscribers, party) })
}
