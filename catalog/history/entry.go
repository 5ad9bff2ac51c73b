package history

import (
	"context"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/source/git"
	"eventbook/catalog/support/parallel"
)

// Kind says what a commit did to an event.
type Kind string

// The kinds of entry.
const (
	Added Kind = "added"
	// NewVersion is a new version, in the place of the one before or beside it.
	NewVersion Kind = "raised"
	// Edited is a change that kept the version.
	Edited Kind = "edited"
	// VersionRemoved is the end of one version of an event that has others.
	VersionRemoved Kind = "withdrawn"
	Removed        Kind = "removed"
)

// Entry is what one commit did to one version of an event.
type Entry struct {
	Kind   Kind
	Commit git.Commit
	// State is the commit that holds the state described: this one, or for a
	// removal the one before. Both are empty for what is not committed.
	State string
	// These are as they were in that state.
	ID, Title, Version, Pin string
	Name, Service, Owner    string
	// Fingerprint is that of an Avro payload.
	Fingerprint string
	// FormerID is set when the commit changed the id, and FormerVersion when there was a state before.
	FormerID, FormerVersion string
	// NewFields are the paths that the state before did not have.
	NewFields []string
	// Changes says in words what the commit did. It names no subscribers.
	Changes []change.Change

	// Origin is for this package. It is exported only so that the cache folder can hold it.
	Origin origin
	// unlisted is set for a state that no commit of the log gives. Such an entry is in no changelog.
	unlisted *unlistedState
}

// origin says how to load an entry's state, and what else a walk knew of it.
type origin struct {
	Step stepID
	// Shallow reports that the commit is one of a shallow clone.
	Shallow bool
	// Files is what must be loaded to see the state.
	Files []string
	// Payload is the digest of the payload's schema, or zero.
	Payload catalog.Digest
	// StandIn reports that the entry is about something that only looked like an event: a subscriber's
	// copy while its publisher's event was not there, a shared type before anything used it, or a copy before it was known for one.
	StandIn bool
}

// Changelog is an event's entries, the latest first.
type Changelog []*Entry

// newEntries returns the entries for the pairs between two snapshots, without their commit.
func newEntries(pairs []change.Pair, before, after *catalog.Snapshot) []*Entry {
	remains := sync.OnceValue(func() change.Remains { return change.NewRemains(after) })
	// The only error would be that of the context.
	entries, _ := parallel.Map(context.Background(), pairs, func(pair change.Pair) *Entry {
		entry := newEntry(pair)
		switch {
		case pair.Before == nil:
			entry.Origin.StandIn = isCopyOfEventIn(before, pair.After)
		case pair.After == nil && after.Event(entry.ID) != nil:
			entry.Kind = VersionRemoved
		case pair.After == nil:
			entry.Origin.StandIn = isCopyOfEventIn(after, pair.Before) || remains().PairOf(pair.Before).After != nil
		}
		return entry
	})
	return entries
}

func newEntry(pair change.Pair) *Entry {
	event := pair.Event()
	// The texts are copied, since each would keep a block of its parsed file alive.
	e := &Entry{
		Kind: Edited, ID: event.ID, Pin: event.Pin(), Service: event.Service.ID, Changes: change.OfPair(pair),
		Name: strings.Clone(event.Name()), Title: strings.Clone(event.Title()), Version: strings.Clone(event.Version()),
	}
	if event.Owner != nil {
		e.Owner = event.Owner.ID
	}
	e.Origin.Payload = payloadDigest(event)
	if schema, ok := event.Message.Payload.(*avro.Schema); ok {
		e.Fingerprint = schema.Fingerprint()
	}
	switch {
	case pair.Before == nil:
		e.Kind = Added
	case pair.After == nil:
		e.Kind = Removed
	default:
		e.compareWithFormer(pair)
	}
	return e
}

func (e *Entry) compareWithFormer(pair change.Pair) {
	if len(e.Changes) == 0 {
		// A review would go on to compare the files.
		e.Changes = []change.Change{{
			Event: e.ID, Version: e.Version, Part: change.Contract, Class: change.Safe, Kind: change.Unclassified,
			At: pair.After.Message.At, Was: pair.Before.Message.At,
			Message: "The contract differs only in white space, or in a detail that no rule describes.",
		}}
	}
	if e.FormerVersion = strings.Clone(pair.Before.Version()); e.FormerVersion != e.Version {
		e.Kind = NewVersion
	}
	if pair.Renamed() {
		e.FormerID = pair.Before.ID
	}
	for _, path := range newFields(pair.Before, pair.After) {
		e.NewFields = append(e.NewFields, strings.Clone(path))
	}
}

// Version returns the last state that carried a version, or nil.
func (t Changelog) Version(version string) *Entry {
	if i := slices.IndexFunc(t, func(e *Entry) bool { return e.Version == version }); i >= 0 {
		return t[i]
	}
	return nil
}

// Versions returns the last state of each version, the highest first.
func (t Changelog) Versions() []*Entry {
	versions := slices.SortedStableFunc(slices.Values(t), func(a, b *Entry) int { return catalog.CompareVersions(b.Version, a.Version) })
	return slices.CompactFunc(versions, func(a, b *Entry) bool { return a.Version == b.Version })
}

// Released returns the entry that brought a version, or nil.
func (t Changelog) Released(version string) *Entry {
	for _, entry := range slices.Backward(t) {
		if entry.Version == version {
			return entry
		}
	}
	return nil
}

// Committed reports whether the entry is a commit's, and not the work tree's.
func (e *Entry) Committed() bool { return e.Commit.ID != "" }

// StartsShallowClone reports whether the entry is merely where a shallow clone's history begins.
func (e *Entry) StartsShallowClone() bool { return e.Origin.Shallow && e.Commit.Root() }

func (e *Entry) isRemoval() bool { return e.Kind == Removed || e.Kind == VersionRemoved }

// NeedsNewVersion reports whether the entry changes a shape or a declared meaning, or
// breaks something, under a version that stays the same. Better words, a new
// example or a deprecation need no new version.
func (e *Entry) NeedsNewVersion() bool {
	return e.Kind == Edited && e.Version != "" && slices.ContainsFunc(e.Changes, needsNewVersion)
}

func needsNewVersion(c change.Change) bool {
	if c.Rule() != "" && c.Kind != change.EventRenamed && c.Kind != change.EventMoved {
		return true
	}
	onlyWords := []change.Kind{change.Reworded, change.Deprecated, change.DeprecationChanged, change.SunsetChanged, change.PromiseChanged, change.Unclassified}
	return c.Part != change.Contract && c.Class != change.Meaning && !slices.Contains(onlyWords, c.Kind)
}
