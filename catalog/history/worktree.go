package history

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// WorktreeHistory is the committed history plus the uncommitted changes of a
// snapshot. It is safe for concurrent use.
type WorktreeHistory struct {
	*History
	snapshot *catalog.Snapshot
	// uncommitted is worked out on first use, which the page of a committed event does without.
	uncommitted func() uncommittedChanges
}

type uncommittedChanges struct {
	// pairs is by the id that each event has or had last.
	pairs map[string][]change.Pair
	// renamed leads from a committed id to an uncommitted one.
	renamed map[string]string
}

// WithWorktree returns the history up to a snapshot.
func (h *History) WithWorktree(snapshot *catalog.Snapshot) *WorktreeHistory {
	return &WorktreeHistory{
		History: h, snapshot: snapshot,
		uncommitted: sync.OnceValue(func() uncommittedChanges { return findUncommitted(h.Head, snapshot) }),
	}
}

func findUncommitted(head, snapshot *catalog.Snapshot) uncommittedChanges {
	found := uncommittedChanges{pairs: map[string][]change.Pair{}, renamed: map[string]string{}}
	if snapshot.Digest == head.Digest {
		return found
	}
	for _, pair := range pairsBetween(head, snapshot) {
		id := pair.Event().ID
		found.pairs[id] = append(found.pairs[id], pair)
		if pair.Renamed() {
			found.renamed[pair.Before.ID] = id
		}
	}
	return found
}

func (w *WorktreeHistory) pairsOf(id string) []change.Pair {
	if before, after := w.Head.Event(id), w.snapshot.Event(id); before != nil && after != nil {
		return change.VersionPairs(before, after)
	}
	return w.uncommitted().pairs[id]
}

// Uncommitted counts the events that differ from the latest commits.
func (w *WorktreeHistory) Uncommitted() int { return len(w.uncommitted().pairs) }

// Timeline returns that of the event which has an id, or had it last. That of
// an event which an earlier commit removed is empty until ReadAll has ended.
func (w *WorktreeHistory) Timeline(ctx context.Context, id string) (*Timeline, error) {
	uncommitted := newEntries(w.pairsOf(id), w.Head, w.snapshot)
	committedID := id
	for _, entry := range uncommitted {
		committedID = cmp.Or(entry.FormerID, committedID)
		if entry.isRemoval() {
			entry.State = w.Commit
		}
	}
	provisional := w.Archive() == nil
	committed, err := w.Changelog(ctx, committedID)
	if err != nil {
		return nil, err
	}
	timeline := newTimeline(id, w.snapshot.Event(id), slices.Concat(uncommitted, committed), w.History)
	timeline.Provisional = provisional
	return timeline, nil
}

// LastID follows the renames of an id, and returns "" if no event is known to
// have had it. Until ReadAll has ended, only the events of Head are known.
func (w *WorktreeHistory) LastID(id string) string {
	if w.Head.Event(id) == nil {
		archive := w.PartialArchive()
		if archive == nil {
			return ""
		}
		if archive.Changelog(id) == nil {
			id = archive.Successor(id)
		}
		if archive.Unread > 0 && w.Head.Event(id) == nil {
			return ""
		}
	}
	return cmp.Or(w.uncommitted().renamed[id], id)
}

// ServiceSuccessor returns the service that now has the events of one that is gone, or nil.
func (w *WorktreeHistory) ServiceSuccessor(id string) *catalog.Service {
	if archive := w.PartialArchive(); archive != nil {
		id = cmp.Or(archive.ServiceSuccessor(id), id)
	}
	if committed := w.Head.Service(id); committed != nil && w.snapshot.Service(id) == nil {
		for _, event := range committed.Events {
			if moved := w.snapshot.Event(w.uncommitted().renamed[event.ID]); moved != nil {
				return moved.Service
			}
		}
	}
	return w.snapshot.Service(id)
}
