package history

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/source/git"
)

// WorktreeHistory is a History carried on to a snapshot that may hold uncommitted
// changes, as a work tree does. It is safe for concurrent use.
type WorktreeHistory struct {
	*History
	// own is what this repository gives of snapshot.
	own, snapshot *catalog.Snapshot
	// uncommitted is worked out on first use, which the page of a committed event does without.
	uncommitted func() uncommittedChanges
	// suffixedIDs leads from an id in own to the one in snapshot, where an event of
	// another repository claims the same. It too is worked out on first use.
	suffixedIDs func() map[string]string
}

// uncommittedChanges is all that is not committed.
type uncommittedChanges struct {
	// pairs is by the id that each event has or had last.
	pairs map[string][]change.Pair
	// renamed leads from a committed id to an uncommitted one.
	renamed map[string]string
}

// WithWorktree returns the history up to a snapshot. Own is that of this repository
// alone, which is the same unless the catalog has sources.
func (h *History) WithWorktree(own, snapshot *catalog.Snapshot) *WorktreeHistory {
	return &WorktreeHistory{
		History: h, own: own, snapshot: snapshot,
		uncommitted: sync.OnceValue(func() uncommittedChanges { return findUncommitted(h.Head, own) }),
		suffixedIDs: sync.OnceValue(func() map[string]string { return findSuffixedIDs(own, snapshot) }),
	}
}

func findUncommitted(head, own *catalog.Snapshot) uncommittedChanges {
	p := uncommittedChanges{map[string][]change.Pair{}, map[string]string{}}
	if own.Digest == head.Digest {
		return p
	}
	for _, pair := range change.Pairs(head, own) {
		id := pair.Event().ID
		p.pairs[id] = append(p.pairs[id], pair)
		if pair.Renamed() {
			p.renamed[pair.Before.ID] = id
		}
	}
	return p
}

func (p *WorktreeHistory) pairsOf(id string) []change.Pair {
	if before, after := p.Head.Event(id), p.own.Event(id); before != nil && after != nil {
		return change.VersionPairs(before, after)
	}
	return p.uncommitted().pairs[id]
}

// Has reports whether an event of the snapshot comes from this repository.
func (p *WorktreeHistory) Has(id string) bool { return p.own.Event(p.repositoryID(id)) != nil }

// Uncommitted counts the events that differ from the latest commit.
func (p *WorktreeHistory) Uncommitted() int { return len(p.uncommitted().pairs) }

// Timeline returns the story of the event that has an id, or had it last. That
// of an event which an earlier commit removed is empty until ReadAll has ended.
func (p *WorktreeHistory) Timeline(ctx context.Context, id string) (*Timeline, error) {
	var uncommitted Changelog
	committedID := p.repositoryID(id)
	for _, pair := range p.pairsOf(committedID) {
		entry := newEntry(pair, git.Commit{}, &state{})
		if pair.After == nil {
			entry.State = p.Commit
		}
		if pair.After == nil && p.snapshot.Event(id) != nil {
			entry.Kind = VersionRemoved
		}
		uncommitted, committedID = append(uncommitted, entry), cmp.Or(entry.FormerID, committedID)
	}
	trail, err := p.Changelog(ctx, committedID)
	if err != nil {
		return nil, err
	}
	return newTimeline(id, p.snapshot.Event(id), slices.Concat(uncommitted, trail), p.History), nil
}

// LastID follows the renames of an id, and returns "" if no event is known to
// have had it. Until ReadAll has ended, only the ids of Head are known.
func (p *WorktreeHistory) LastID(id string) string {
	if p.Head.Event(id) == nil {
		archive := p.Archive()
		if archive == nil {
			return ""
		}
		if archive.Changelog(id) == nil {
			id = archive.Successor(id)
		}
	}
	if id = cmp.Or(p.uncommitted().renamed[id], id); p.isEventOnlyAlone(id) {
		return ""
	}
	return p.catalogID(id)
}

// ServiceSuccessor returns the service that now has the events of one that is gone, or nil.
func (p *WorktreeHistory) ServiceSuccessor(id string) *catalog.Service {
	if archive := p.Archive(); archive != nil {
		id = cmp.Or(archive.ServiceSuccessor(id), id)
	}
	if committed := p.Head.Service(id); committed != nil && p.snapshot.Service(id) == nil {
		for _, event := range committed.Events {
			if moved := p.snapshot.Event(p.uncommitted().renamed[event.ID]); moved != nil {
				return moved.Service
			}
		}
	}
	return p.snapshot.Service(id)
}
