package history

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"eventbook/catalog/support/parallel"
)

const (
	// firstPartialSize is the number of commits in the first PartialArchive. Each later one has twice as many.
	firstPartialSize = 32
	// Each walk starts by loading the whole catalog, and holds a copy of it. So one is only
	// worth starting for minCommitsPerWalk commits, and all together hold at most maxWalkedEvents.
	minCommitsPerWalk = 200
	maxWalkedEvents   = 16000
)

// ReadAll reads the whole catalog's history, on all cores. Of the commits that
// an earlier archive shares, it reads none again. That archive may be nil.
func (h *History) ReadAll(ctx context.Context, earlier *Archive) (*Archive, error) {
	missing, older := earlier.reusableEntries(h)
	walks := max(1, min(runtime.GOMAXPROCS(0), missing/minCommitsPerWalk, maxWalkedEvents/max(len(h.Head.Events), 1)))
	found := make([][]*Entry, walks)
	group, ctx := errgroup.WithContext(ctx)
	for i := range walks {
		group.Go(func() error {
			return parallel.CatchPanic(func() (err error) {
				found[i], err = h.readRange(ctx, missing*i/walks, missing*(i+1)/walks)
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	archive := newArchive(append(slices.Concat(found...), older...), h)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.archive, h.partial = archive, nil
	return archive, nil
}

// readRange returns the entries of the commits between two positions. The range
// of the latest commits also makes them available as it goes.
func (h *History) readRange(ctx context.Context, start, end int) ([]*Entry, error) {
	if start == end {
		return nil, nil
	}
	w, err := h.newWalk(ctx, start)
	if err != nil {
		return nil, err
	}
	if start > 0 {
		return w.run(ctx, start, end)
	}
	var entries []*Entry
	for from, to := 0, min(firstPartialSize, end); from < end; from, to = to, min(2*to, end) {
		found, err := w.run(ctx, from, to)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
		if to < end {
			partial := newArchive(slices.Clip(entries), h)
			partial.Unread = len(h.log.steps) - to
			h.mu.Lock()
			h.partial = partial
			h.mu.Unlock()
		}
	}
	return entries, nil
}
