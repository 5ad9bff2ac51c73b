package history

import (
	"context"
	"slices"
)

// The first PartialArchive has firstPartialSize commits, and each later one partialGrowth times as many.
const (
	firstPartialSize = 32
	partialGrowth    = 8
)

// ReadAll reads the whole catalog's history, on all cores. Of the commits that
// an earlier archive shares, it reads none again. That archive may be nil.
func (h *History) ReadAll(ctx context.Context, earlier *Archive) (*Archive, error) {
	missing, older := earlier.reusableEntries(h)
	if missing < len(h.log.steps) {
		h.lastGood.lacking.add(earlier.read.Lacking...)
	}
	entries, err := h.readLatest(ctx, missing)
	if err != nil {
		return nil, err
	}
	archive := newArchive(append(entries, older...), h)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.archive, h.partial = archive, nil
	return archive, nil
}

// readLatest returns the entries of a number of the latest commits, and makes them available as it goes.
func (h *History) readLatest(ctx context.Context, commits int) (entries []*Entry, err error) {
	if commits == 0 {
		return nil, nil
	}
	w := h.newWalk()
	for from, to := 0, min(firstPartialSize, commits); from < commits; from, to = to, min(partialGrowth*to, commits) {
		found, err := w.run(ctx, from, to)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
		if to < commits {
			partial := newArchive(slices.Clip(entries), h)
			partial.Unread = len(h.log.steps) - to
			if len(h.log.repositories) > 1 {
				partial.movesUntil = h.log.steps[to].Time.Add(maxMoveTime)
			}
			h.mu.Lock()
			h.partial = partial
			h.mu.Unlock()
		}
	}
	return entries, nil
}
