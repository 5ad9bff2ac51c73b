package change

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// Base is the branch that a change is to be merged into.
type Base struct {
	// Fork is the state from which the change started. Differences are measured from it.
	Fork *catalog.Snapshot
	// Tip is the branch as it is now, which may be Fork itself. It decides the
	// rules, each event's status and sunsets, and who is hit.
	Tip *catalog.Snapshot
}

// tipIndex finds what has become of the fork's events on the tip.
type tipIndex struct {
	Base
	// successors holds the versions that the tip has edited, raised or renamed.
	successors map[*catalog.Event]*catalog.Event
	// unreadable holds the files that the tip cannot read in full.
	unreadable map[string]catalog.Finding
}

func newTipIndex(base Base) *tipIndex {
	index := &tipIndex{Base: base, successors: map[*catalog.Event]*catalog.Event{}}
	if base.Tip == base.Fork {
		return index
	}
	for _, pair := range Pairs(base.Fork, base.Tip) {
		if pair.Before != nil && pair.After != nil && !pair.Beside && !pair.withdrawn() {
			index.successors[pair.Before] = pair.After
		}
	}
	index.unreadable = newReadErrors(base.Fork, base.Tip)
	return index
}

// current returns a version of the fork as the tip has it. One that the tip
// does not have, or cannot read, is returned as it is.
func (t *tipIndex) current(event *catalog.Event) *catalog.Event {
	if event == nil || t.Tip == t.Fork {
		return event
	}
	if successor := t.successors[event]; successor != nil {
		return successor
	}
	same := withVersion(versionsOf(t.Tip.Event(event.ID)), event.Version())
	if same == nil || isPublished(same) != isPublished(event) {
		return event
	}
	return same
}

// subscription is a party, with the version of the event that it is listed under.
type subscription struct {
	catalog.Party
	event *catalog.Event
	// onlyListens reports that it is one of the event's Listeners.
	onlyListens bool
}

func subscriptionsOf(event *catalog.Event) (subscriptions []subscription) {
	if event == nil {
		return nil
	}
	for _, party := range event.Subscribers {
		subscriptions = append(subscriptions, subscription{Party: party, event: event})
	}
	for _, party := range event.Listeners {
		subscriptions = append(subscriptions, subscription{Party: party, event: event, onlyListens: true})
	}
	return subscriptions
}

// subscriptions returns all whom a pair may hit: the subscribers on the tip,
// and those that the change itself adds or edits.
func (t *tipIndex) subscriptions(pair Pair) []subscription {
	if pair.Moving {
		return subscriptionsOf(pair.Before)
	}
	earlier, later := subscriptionsOf(pair.Before), subscriptionsOf(pair.After)
	current := t.current(pair.Before)
	if current == pair.Before {
		if pair.Beside {
			// Those who stay on the old version get what they always got.
			return later
		}
		return append(later, earlier...)
	}

	was, is := termsByService(earlier), termsByService(later)
	edited := func(s subscription) bool { return !slices.Equal(was[s.Service.ID], is[s.Service.ID]) }
	onTip := subscriptionsOf(current)
	for _, s := range earlier {
		// A subscriber whose file is broken on the tip has not unsubscribed.
		if _, broken := t.unreadable[s.Use.At.File]; broken {
			onTip = append(onTip, s)
		}
	}
	if pair.Beside {
		onTip = slices.DeleteFunc(onTip, edited)
	}
	later = slices.DeleteFunc(later, func(s subscription) bool { return !edited(s) })
	return append(later, onTip...)
}

// termsByService returns what each subscribing service says that it reads, as texts to compare.
func termsByService(subscriptions []subscription) map[string][]string {
	terms := map[string][]string{}
	for _, s := range subscriptions {
		own := []string{"versions " + s.Use.Consumer.Versions.Get()}
		for _, used := range s.Use.Consumer.Uses {
			own = append(own, "uses "+used.Value)
		}
		for _, part := range [...]Part{Payload, Headers} {
			if schema := ownCopy(s.Party, s.event, part); schema != nil {
				own = append(own, "copy "+schema.Digest().String())
			}
		}
		terms[s.Service.ID] = append(terms[s.Service.ID], own...)
	}
	return terms
}

// fieldSunset returns the earliest sunset that an event gives the field at a
// location, or one that holds it. Without such a field, the location's own stands.
func fieldSunset(fields catalog.FieldIndex, at location) catalog.Date {
	table := tableOf(fields, at.part)
	if at.part == Contract || table.Find(at.oldPath) == nil {
		return at.sunset
	}
	at.sunset = ""
	for _, path := range pathAndAncestors(at.oldPath) {
		at = at.withFieldKeys(cmp.Or(table.Find(path), &catalog.Row{}).Contract, nil)
	}
	return at.sunset
}
