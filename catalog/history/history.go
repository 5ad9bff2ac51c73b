// Package history works out, from git alone, every state that each event has
// had: across file moves, renames, and changes in the files that it refers to.
//
// The first-parent logs of all of a catalog's repositories are merged into one
// [Log]. A walk goes through it backwards and compares the catalog before and
// after each commit. One event's changelog is read on demand, and the whole
// catalog's [Archive] is read once, in the background.
package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/support/memo"
)

const (
	// maxLoadedEvents is how many old states are kept loaded, since one page asks for some twice.
	maxLoadedEvents = 16
	// maxChangelogs is how many events' changelogs are kept until the archive takes over.
	maxChangelogs = 256
)

// History is the past of a catalog up to the latest commits of a Log. It is safe for concurrent use.
type History struct {
	// Commit is the latest of the root, or of the first source that has one.
	Commit string
	// Head is the catalog in the latest commits.
	Head *catalog.Snapshot

	log       *Log
	lastGood  *LastGood
	head      *load.Result
	headIndex func() *fileIndex
	// stretchFor says how many commits a walk may read before it loads a catalog like this one again.
	stretchFor func(whole *load.Result) int

	loadedEvents *memo.Cache[*Entry, *catalog.Event]
	changelogs   *memo.Cache[string, Changelog]
	unlisted     *memo.Cache[unlistedKey, Changelog]

	mu sync.Mutex
	// archive is nil until ReadAll has ended, and partial is what that has found so far.
	archive, partial *Archive
}

// Open loads the catalog in a log's latest commits. Today's exclusions apply to every
// earlier state too. Loaded, which may be nil, is any result whose parsed files can be reused.
func Open(ctx context.Context, log *Log, options load.Options, today *catalog.Config, loaded *load.Result) (*History, error) {
	options = options.WithExclusionsOf(today)
	options.StandInFilters = today
	h := &History{
		Commit: log.repositories[0].head, log: log, lastGood: NewLastGood(log, options), stretchFor: stretchForSize,
		loadedEvents: memo.NewCache[*Entry, *catalog.Event](maxLoadedEvents, nil),
		changelogs:   memo.NewCache[string, Changelog](maxChangelogs, nil),
		unlisted:     memo.NewCache[unlistedKey, Changelog](maxChangelogs, memo.NewSlots(1)),
	}
	var err error
	if h.head, err = h.lastGood.load(ctx, state{}, nil, loaded); err != nil {
		return nil, err
	}
	// A work tree with nothing to commit is the same catalog, which need not be in memory twice.
	if loaded != nil && loaded.Snapshot.Digest == h.head.Snapshot.Digest {
		h.head = loaded
	}
	h.Head = h.head.Snapshot
	h.headIndex = sync.OnceValue(func() *fileIndex {
		index := newFileIndex(nil)
		index.add(h.head)
		return index
	})
	return h, nil
}

// Changelog returns that of an event of Head, which it reads if need be. It is
// empty for any other id, unless the Archive has been read and holds it.
func (h *History) Changelog(ctx context.Context, id string) (Changelog, error) {
	if archive := h.Archive(); archive != nil {
		return archive.Changelog(id), nil
	}
	event := h.Head.Event(id)
	if event == nil {
		return nil, nil
	}
	return h.changelogs.Get(ctx, id, func() (Changelog, error) {
		w := h.newWalk()
		w.followed = newFollowedEvent(w.index, event)
		entries, err := w.run(ctx, 0, len(h.log.steps))
		return withoutMoves(entries), err
	})
}

// Archive returns the whole catalog's history, or nil until ReadAll has ended.
func (h *History) Archive() *Archive {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.archive
}

// PartialArchive returns the history of the latest commits as far as ReadAll has come,
// or nil. It is the Archive once that is read.
func (h *History) PartialArchive() *Archive {
	h.mu.Lock()
	defer h.mu.Unlock()
	return cmp.Or(h.archive, h.partial)
}

// Load returns the event in the state that an entry records, or for a removal
// the last state that it had.
func (h *History) Load(ctx context.Context, entry *Entry) (*catalog.Event, error) {
	if !entry.Committed() {
		// Only a removal has a state that is neither committed nor in the work tree.
		return findVersion(h.Head, entry), nil
	}
	event, err := h.loadedEvents.Get(ctx, entry, func() (*catalog.Event, error) {
		return h.loadEvent(context.WithoutCancel(ctx), entry, entry.Origin.Files)
	})
	if event == nil && err == nil {
		// An event keeps its whole load in memory, so this one is not cached.
		event, err = h.loadEvent(ctx, entry, nil)
	}
	if event == nil && err == nil && len(h.lastGood.lacking.list()) > 0 {
		err = fmt.Errorf("%w of commit %.12s", ErrUnavailable, entry.State)
	} else if event == nil && err == nil {
		err = fmt.Errorf("commit %.12s no longer gives %s", entry.State, entry.ID)
	}
	return event, err
}

// loadEvent returns nil if the files do not give the entry's state.
func (h *History) loadEvent(ctx context.Context, entry *Entry, only []string) (*catalog.Event, error) {
	result, err := h.lastGood.load(ctx, h.stateOf(entry), only, h.head)
	if err != nil {
		return nil, err
	}
	return findVersion(result.Snapshot, entry), nil
}

func (h *History) stateOf(entry *Entry) state {
	if entry.unlisted != nil {
		return entry.unlisted.state
	}
	position := h.log.position[entry.Origin.Step]
	if entry.isRemoval() {
		position++
	}
	return state{position: position}
}

func findVersion(snapshot *catalog.Snapshot, entry *Entry) *catalog.Event {
	if event := (versionID{entry.ID, entry.Version}).in(snapshot); event != nil && event.Pin() == entry.Pin {
		return event
	}
	return nil
}

// ErrUnavailable reports that a past state needs content that a partial clone, Git LFS or a submodule has not fetched.
var ErrUnavailable = errors.New("this clone lacks some files")
