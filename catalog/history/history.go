// Package history works out, from git alone, every state that each event has
// had: across file moves, renames and changes in the files that it refers to.
//
// It walks the first-parent log backwards, and at each commit loads only the
// documents that the commit affects, before and after it. One event's trail is
// read on demand; the whole catalog's is read once, in the background.
package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git"
)

// History is the past of a catalog up to one commit. It is safe for concurrent use.
type History struct {
	// Commit is the latest commit, and Head the catalog in it.
	Commit string
	Head   *catalog.Snapshot
	// Shallow reports that the clone is shallow, so that older states are missing.
	Shallow bool

	log     *commitLog
	options load.Options
	head    *load.Result
	// loadedEvents holds the last states that were loaded, since one page asks for some twice.
	loadedEvents *lru.Cache[loadedEventKey, *catalog.Event]

	mu         sync.Mutex
	changelogs map[string]Changelog
	archive    *Archive
	// partial is what ReadAll has found so far.
	partial *Archive
}

const maxHistoricalSnapshots = 16

type loadedEventKey struct{ commit, id, version string }

// Open reads the log up to a commit, given by id. Options must hold today's
// exclusions, which apply to every earlier state too. Loaded, which may be
// nil, is any result of the same repository whose parsed files can be reused.
func Open(ctx context.Context, checkout *git.Checkout, commit string, options load.Options, loaded *load.Result) (*History, error) {
	cut := make(chan bool, 1)
	go func() { cut <- checkout.Shallow(ctx) }()
	commits, err := checkout.Log(ctx, commit)
	if err != nil {
		return nil, err
	}
	for _, commit := range commits {
		for i := range commit.Files {
			if options.Source != "" {
				commit.Files[i].Path = catalog.SourceFolder(options.Source) + "/" + commit.Files[i].Path
			}
		}
	}
	options.Progress = nil
	h := &History{Commit: commit, log: newCommitLog(checkout, commits), options: options, changelogs: map[string]Changelog{}}
	// The only error is for a size below one.
	h.loadedEvents, _ = lru.New[loadedEventKey, *catalog.Event](maxHistoricalSnapshots)
	if h.head, err = load.Load(ctx, h.log.tree(0), options, loaded); err != nil {
		return nil, err
	}
	// A work tree with nothing to commit is the same catalog, which need not be in memory twice.
	if loaded != nil && loaded.Snapshot.Digest == h.head.Snapshot.Digest {
		h.head = loaded
	}
	h.Head, h.Shallow = h.head.Snapshot, <-cut
	return h, nil
}

// CachedChangelog returns the trail of an event if it has been read already.
func (h *History) CachedChangelog(id string) (Changelog, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.archive != nil {
		return h.archive.changelogs[id], true
	}
	trail, known := h.changelogs[id]
	return trail, known || h.Head.Event(id) == nil
}

// Changelog returns the trail of an event of Head, which it reads if need be. It
// is empty for any other id, unless the Archive has been read and holds it.
func (h *History) Changelog(ctx context.Context, id string) (Changelog, error) {
	if trail, known := h.CachedChangelog(id); known {
		return trail, nil
	}
	trail, err := h.newWalk(h.Head.Event(id)).run(ctx, 0, len(h.log.commits))
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	// ReadAll may have ended meanwhile, and then the archive has taken over.
	if h.archive == nil {
		h.changelogs[id] = trail
	}
	return trail, nil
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

// firstPartialSize is the number of commits in the first result of Recent. Each later one has twice as many.
const firstPartialSize = 32

// ReadAll reads the whole catalog's history. Earlier may be nil.
// Otherwise only the commits that it does not share are read.
func (h *History) ReadAll(ctx context.Context, earlier *Archive) (*Archive, error) {
	depth, older := earlier.reusableEntries(h)
	w := h.newWalk(nil)
	var entries []*Entry
	for from, to := 0, min(firstPartialSize, depth); from < depth; from, to = to, min(2*to, depth) {
		found, err := w.run(ctx, from, to)
		if err != nil {
			return nil, err
		}
		if entries = append(entries, found...); to < depth {
			recent := newArchive(slices.Clip(entries), h)
			recent.Unread = len(h.log.commits) - to
			h.mu.Lock()
			h.partial = recent
			h.mu.Unlock()
		}
	}
	archive := newArchive(slices.Concat(entries, older), h)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.archive, h.partial, h.changelogs = archive, nil, nil
	return archive, nil
}

// Load returns the event in the state that an entry records, or for a removal
// the last state that it had.
func (h *History) Load(ctx context.Context, entry *Entry) (*catalog.Event, error) {
	key := loadedEventKey{entry.State, entry.ID, entry.Version}
	if event, known := h.loadedEvents.Get(key); known {
		return event, nil
	}
	event, err := h.loadEvent(ctx, entry)
	// An event keeps its whole load in memory, so only a small one is kept.
	if err == nil && entry.only != nil {
		h.loadedEvents.Add(key, event)
	}
	return event, err
}

func (h *History) loadEvent(ctx context.Context, entry *Entry) (*catalog.Event, error) {
	w := &walk{History: h, scope: newScope(h.Head), whole: h.head}
	w.scope.ids[entry.ID] = true
	result, err := w.loadAt(ctx, focus{documents: entry.only, whole: entry.only == nil}, h.log.position[entry.State], h.head)
	if err != nil {
		return nil, err
	}
	if event := result.Snapshot.Event(entry.ID); event != nil && event.AtVersion(entry.Version) != nil {
		return event.AtVersion(entry.Version), nil
	}
	return nil, fmt.Errorf("commit %.12s no longer gives %s", entry.State, entry.ID)
}
