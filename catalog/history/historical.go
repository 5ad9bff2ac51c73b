package history

import (
	"cmp"
	"context"
	"slices"

	"eventbook/catalog"
)

// Last returns the latest state: for an event that is gone, the one that was removed.
func (t *Timeline) Last() State {
	if i := slices.IndexFunc(t.Versions, func(s State) bool { return s.Entry != nil && s.Entry.Kind == Removed }); t.Latest == nil && i >= 0 {
		return t.Versions[i]
	}
	return t.Versions[0]
}

// Path returns the path of a state's page, which has a pin only where it needs one.
func (t *Timeline) Path(s State) string {
	last, _, _ := t.Find(s.Version)
	switch {
	case s.Event == nil && s.Entry != last.Entry:
		return catalog.PinnedPath(t.ID, s.Version, s.Pin())
	case last == t.Last():
		return catalog.PagePath("events", t.ID)
	}
	return catalog.VersionPath(t.ID, s.Version)
}

// HistoricalEvent returns the event in a state, placed in today's catalog: it has the
// contract that it had, under today's id, among today's versions, and with those
// of today's subscribers that accept its version or do not say which they accept.
func (t *Timeline) HistoricalEvent(ctx context.Context, s State, today *catalog.Snapshot) (*catalog.Event, error) {
	then, err := t.Load(ctx, s)
	if err != nil || s.Event != nil {
		return then, err
	}
	e := new(*then)
	e.ID, e.Findings, e.Subscribers, e.Listeners, e.Versions = t.ID, nil, nil, nil, []*catalog.Event{e}
	e.Service = cmp.Or(today.Service(then.Service.ID), then.Service)
	e.Historical = &catalog.Historical{Path: t.Path(s), Removed: t.Latest == nil, Current: t.currentVersionOf(s.Version)}
	if s.Entry.isRepeat() {
		// Its version is the other file's own, and so was never withdrawn.
		e.Historical.Current = cmp.Or(e.Historical.Current, t.Latest)
	}
	if t.Latest != nil {
		e.Service, e.Subscribers = t.Latest.Service, subscribersAccepting(t.Latest.Versions, s.Version)
		later := slices.IndexFunc(t.Latest.Versions, func(v *catalog.Event) bool { return catalog.CompareVersions(v.Version(), s.Version) < 0 })
		if later < 0 {
			later = len(t.Latest.Versions)
		}
		e.Versions = slices.Insert(slices.Clone(t.Latest.Versions), max(later, 1), e)
	} else {
		e.Subscribers = subscribersAccepting(copiesOf(then, today), s.Version)
	}
	if then.Owner != nil {
		e.Owner = cmp.Or(today.Team(then.Owner.ID), then.Owner)
	}
	e.Publishers = slices.Clone(then.Publishers)
	for i, party := range e.Publishers {
		e.Publishers[i].Service = cmp.Or(today.Service(party.Service.ID), party.Service)
		if party.Service == then.Service {
			e.Publishers[i].Service = e.Service
		}
	}
	return e, nil
}

// currentVersionOf returns what a version has become in today's files: itself, or
// the version that it was raised to in place. It is nil if that was withdrawn.
func (t *Timeline) currentVersionOf(version string) *catalog.Event {
	if t.Latest == nil {
		return nil
	}
	// A version that was raised and lowered again makes a circle, so the steps are bounded.
	for range len(t.Entries) + 1 {
		if event := t.Latest.AtVersion(version); event != nil {
			return event
		}
		last := slices.IndexFunc(t.Entries, func(e *Entry) bool {
			return e.Version == version || e.Kind == NewVersion && e.FormerVersion == version
		})
		if last < 0 || t.Entries[last].Version == version {
			break
		}
		version = t.Entries[last].Version
	}
	return nil
}

// subscribersAccepting returns the subscribers of some events that accept a version, or do not say which they accept.
func subscribersAccepting(events []*catalog.Event, version string) (parties []catalog.Party) {
	seen := map[*catalog.Use]bool{}
	for _, event := range events {
		for _, party := range event.Subscribers {
			accepted := party.Use.Consumer.Versions
			if !seen[party.Use] && (accepted == nil || !catalog.OutOfRange(version, accepted.Value)) {
				seen[party.Use] = true
				parties = append(parties, party)
			}
		}
	}
	slices.SortStableFunc(parties, func(a, b catalog.Party) int { return cmp.Compare(a.Service.ID, b.Service.ID) })
	return parties
}
