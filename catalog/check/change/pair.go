// Package change compares two states of a catalog, and judges each difference
// from the subscriber's side.
package change

import (
	"cmp"
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
)

// Pair is one version of an event in two snapshots. Before is nil for a new
// event, and After for an event or a version that is gone.
type Pair struct {
	Before, After *catalog.Event
	// Beside reports that After is a new version, and that Before is still published too.
	Beside bool
	// Superseded reports that the version stays only as a definition, since its sender has moved
	// on to a new one. Another pair compares it with that, as if it had been raised in place.
	Superseded bool
	// NowShared reports that the catalog now takes the event for a shared type. After then only holds its schema.
	NowShared bool
	// Moving asks what it takes to move from Before to After, and so hits only the subscribers of Before.
	Moving bool
	// OtherSender reports that Before is one of an event's OtherSenders. After is then what that service sends now.
	OtherSender bool
}

// Event returns the pair's later side, or the only one.
func (p Pair) Event() *catalog.Event { return cmp.Or(p.After, p.Before) }

// Renamed reports whether the event's id has changed.
func (p Pair) Renamed() bool { return p.Before != nil && p.After != nil && p.Before.ID != p.After.ID }

// same reports whether both sides say the same, in what a pin covers and beyond it.
func (p Pair) same() bool {
	if p.Renamed() || isPublished(p.Before) != isPublished(p.After) {
		return false
	}
	// A pin leaves out a status that comes from Backstage.
	if p.Before.Contract.Status.Get() != p.After.Contract.Status.Get() {
		return false
	}
	return p.Before.Pin() == p.After.Pin() && p.Before.Message.SameSchemas(p.After.Message) && p.sameConnection()
}

func isPublished(event *catalog.Event) bool { return event != nil && len(event.Publishers) > 0 }

// Pairs returns the versions whose contract or id differs between two snapshots, by id.
func Pairs(before, after *catalog.Snapshot) []Pair {
	var kept []Pair
	var gone, added []*catalog.Event
	for _, event := range before.Events {
		if later := after.Event(event.ID); later != nil {
			kept = append(kept, Pair{Before: event, After: later})
		} else {
			gone = append(gone, event)
		}
	}
	for _, event := range after.Events {
		if before.Event(event.ID) == nil {
			added = append(added, event)
		}
	}
	// To tell whether two versions say the same takes the digests of their schemas.
	byEvent, _ := parallel.Map(context.Background(), append(kept, pairRenamed(gone, added, after)...), func(p Pair) []Pair {
		return VersionPairs(p.Before, p.After)
	})
	pairs := slices.Concat(byEvent...)
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(a.Event().ID, b.Event().ID) })
	return pairs
}

func versionsOf(event *catalog.Event) []*catalog.Event {
	if event == nil {
		return nil
	}
	return event.Versions
}

func withVersion(versions []*catalog.Event, version string) *catalog.Event {
	if i := slices.IndexFunc(versions, func(v *catalog.Event) bool { return v.Version() == version }); i >= 0 {
		return versions[i]
	}
	return nil
}

// VersionPairs pairs the versions of one event, of which either side may be nil.
func VersionPairs(before, after *catalog.Event) (pairs []Pair) {
	olds, news := versionsOf(before), versionsOf(after)
	dropped := slices.DeleteFunc(slices.Clone(olds), func(old *catalog.Event) bool { return withVersion(news, old.Version()) != nil })
	for _, version := range news {
		pair := Pair{Before: withVersion(olds, version.Version()), After: version}
		switch {
		case pair.Before != nil:
			if pair.Before.Revision == version.Revision || pair.same() {
				continue
			}
		case len(dropped) > 0 && replacesVersion(dropped[0], version, olds):
			pair.Before, dropped = dropped[0], dropped[1:]
		default:
			pair.Before = predecessor(olds, version)
			pair.Beside = pair.Before != nil && withVersion(news, pair.Before.Version()) != nil
		}
		pairs = append(pairs, pair)
	}
	for _, old := range dropped {
		pairs = append(pairs, Pair{Before: old})
	}
	markBesideRaised(pairs)
	markSuperseded(pairs)
	return pairs
}

// markBesideRaised sees to a version that gives way to several. The earliest
// of those takes its place, and the others are published beside that.
func markBesideRaised(pairs []Pair) {
	replaced := map[*catalog.Event]bool{}
	for i, pair := range slices.Backward(pairs) {
		if pair.Before != nil && pair.After != nil && !pair.Beside {
			pairs[i].Beside, replaced[pair.Before] = replaced[pair.Before], true
		}
	}
}

// markSuperseded finds the versions that are no longer sent because a new one is sent in their
// place. That is how EventCatalog raises a version: the old one is kept below versioned/.
func markSuperseded(pairs []Pair) {
	for i := range pairs {
		raised := &pairs[i]
		if !raised.Beside || !isPublished(raised.After) {
			continue
		}
		if kept := slices.IndexFunc(pairs, func(p Pair) bool { return p.Before == raised.Before && !p.Beside && p.withdrawn() }); kept >= 0 {
			raised.Beside, pairs[kept].Superseded = false, true
		}
	}
}

// replacesVersion reports whether a new version takes the place of one that is gone,
// which it does unless another version stays between them.
func replacesVersion(dropped, version *catalog.Event, olds []*catalog.Event) bool {
	previous := predecessor(olds, version)
	return previous == nil || previous == dropped || catalog.CompareVersions(dropped.Version(), version.Version()) > 0
}

// predecessor returns the latest of the versions that lies before one, or nil.
func predecessor(versions []*catalog.Event, version *catalog.Event) *catalog.Event {
	for _, candidate := range versions {
		if catalog.CompareVersions(candidate.Version(), version.Version()) < 0 {
			return candidate
		}
	}
	return nil
}
