package history

import (
	"cmp"
	"slices"

	"eventbook/catalog/check/change"
	"eventbook/catalog/source/git"
)

// CommitEntries is what one commit did.
type CommitEntries struct {
	Commit  git.Commit
	Entries []*Entry
}

// GroupByCommit divides entries wherever the commit changes.
func GroupByCommit(entries []*Entry) (batches []CommitEntries) {
	start := 0
	for i, entry := range entries {
		if i+1 == len(entries) || entries[i+1].Commit.ID != entry.Commit.ID {
			batches, start = append(batches, CommitEntries{entry.Commit, entries[start : i+1]}), i+1
		}
	}
	return batches
}

// ByImpact returns the entries with those first that subscribers most need to see.
func (b CommitEntries) ByImpact() []*Entry {
	return slices.SortedStableFunc(slices.Values(b.Entries), func(x, y *Entry) int { return cmp.Compare(y.Impact(), x.Impact()) })
}

// Impact is how much an entry matters to subscribers.
type Impact int

// The impacts, in rising order.
const (
	NoImpact Impact = iota
	// AnnouncesRetirement is a deprecation, or a new date for one.
	AnnouncesRetirement
	ChangesMeaning
	Breaks
)

// ImpactOf returns the impact of one change.
func ImpactOf(c change.Change) Impact {
	switch {
	case c.Class == change.Breaking:
		return Breaks
	case c.Class == change.Meaning:
		return ChangesMeaning
	case c.Kind == change.Deprecated || c.Kind == change.SunsetChanged:
		return AnnouncesRetirement
	}
	return NoImpact
}

// Impact returns the highest impact among an entry's changes.
func (e *Entry) Impact() (highest Impact) {
	for i := range e.Changes {
		highest = max(highest, ImpactOf(e.Changes[i]))
	}
	return highest
}

// Has reports whether one of an entry's changes is of a kind.
func (e *Entry) Has(kind change.Kind) bool {
	return slices.ContainsFunc(e.Changes, func(c change.Change) bool { return c.Kind == kind })
}
