package history

import (
	"cmp"
	"context"
	"errors"

	"eventbook/catalog/load"
)

// smallCatalog is the size, counted in files and events, up to which the walk is confirmed after every commit.
const smallCatalog = 50

// errNeedsWholeCatalog reports that a few files are not enough to tell what a commit did.
var errNeedsWholeCatalog = errors.New("the commit must be read with the whole catalog")

// walk is one pass through the log, from the latest commit to earlier ones.
//
// Its result is what loading the whole catalog at each commit would give. To be quick it
// loads only the files that a commit affects, with those that they need. It keeps track of
// every event's pin, and after each stretch of commits it loads the whole catalog to confirm
// them. If they are wrong, it reads that stretch again in smaller ones, down to the commit
// that the few files did not explain. That commit is then read with the whole catalog.
type walk struct {
	*History
	// end is the position at which the present call of run stops. Nothing beyond it is read ahead.
	end   int
	index *fileIndex
	cache *load.Cache
	pins  knownPins
	// stretch is how many commits are read before the next confirmation, and maxStretch the most that it may be.
	stretch, maxStretch int
	// whole is the latest load of the whole catalog, for as long as the walk stands at its position.
	whole loadAt
	// ahead is the run of commits that the walk is in, and next the one that is being read.
	ahead, next readAhead
	// followed is nil when the walk is for all events.
	followed *followedEvent
	// recorded holds the versions that earlier batches of the present commit have given.
	recorded map[versionID]bool
}

type loadAt struct {
	*load.Result
	position int
}

func (h *History) newWalk() *walk {
	w := &walk{History: h, index: newFileIndex(h.headIndex()), cache: load.NewCache(h.head), pins: newKnownPins(h.Head, h.Head)}
	w.maxStretch = h.stretchFor(h.head)
	w.stretch = w.maxStretch
	return w
}

// stretchForSize grows faster than the catalog, so that confirming costs a large one no more than a small one,
// although more of its files have to be read again after a longer stretch.
func stretchForSize(whole *load.Result) int {
	size := len(whole.Considered()) + len(whole.Snapshot.Events)
	return 1 + size*size/(smallCatalog*smallCatalog)
}

// run returns the entries of the commits from one position, which the walk has reached, up to another.
func (w *walk) run(ctx context.Context, from, to int) (entries []*Entry, err error) {
	w.end = to
	defer func() { err = cmp.Or(err, w.next.wait()) }()
	for from < to {
		found, reached, err := w.readStretch(ctx, from, min(from+w.stretch, to))
		if err != nil {
			return nil, err
		}
		entries, from = append(entries, found...), reached
	}
	return entries, nil
}

// readStretch reads the commits from one position up to another, or as many of them
// as it can be sure of. If that is none, it has made the next stretch shorter.
func (w *walk) readStretch(ctx context.Context, from, to int) (entries []*Entry, reached int, err error) {
	pinsAtStart := w.pins.clone()
	entries, reached, err = w.readQuickly(ctx, from, to)
	if err != nil {
		return nil, from, err
	}
	if reached > from {
		confirmed, err := w.confirm(ctx, reached)
		switch {
		case err != nil:
			return nil, from, err
		case confirmed:
			w.stretch = min(2*w.stretch, w.maxStretch)
		case reached-from > 1:
			w.pins, w.stretch = pinsAtStart, (reached-from)/2
			return nil, from, nil
		default:
			entries, reached = nil, from
		}
	}
	if reached == to {
		return entries, reached, nil
	}
	found, err := w.readWhole(ctx, reached)
	return append(entries, found...), reached + 1, err
}

// readQuickly reads commits from their own files, and stops at the first for which those are not enough.
func (w *walk) readQuickly(ctx context.Context, from, to int) (entries []*Entry, reached int, err error) {
	for reached = from; reached < to && ctx.Err() == nil; reached++ {
		found, err := w.readCommit(ctx, reached)
		if errors.Is(err, errNeedsWholeCatalog) {
			break
		} else if err != nil {
			return nil, from, err
		}
		entries, w.whole = append(entries, found...), loadAt{}
	}
	return entries, reached, ctx.Err()
}

// confirm reports whether the known pins are those of the whole catalog at a position.
// A walk for one event has skipped most commits, so nothing can confirm it.
func (w *walk) confirm(ctx context.Context, position int) (bool, error) {
	if w.followed != nil {
		return true, nil
	}
	whole, err := w.loadWhole(ctx, position)
	if err != nil {
		return false, err
	}
	return w.pins.equal(newKnownPins(w.Head, whole.Snapshot)), nil
}

// readWhole returns the entries of one commit from the whole catalog, and moves the walk to before it.
func (w *walk) readWhole(ctx context.Context, position int) ([]*Entry, error) {
	after, err := w.loadWhole(ctx, position)
	if err != nil {
		return nil, err
	}
	w.useReadAhead(position)
	before, err := w.loadWhole(ctx, position+1)
	if err != nil {
		return nil, err
	}
	return w.record(w.compare(position, nil, before, after)), nil
}

func (w *walk) loadWhole(ctx context.Context, position int) (*load.Result, error) {
	if w.whole.Result == nil || w.whole.position != position {
		whole, err := w.load(ctx, position, nil)
		if err != nil {
			return nil, err
		}
		w.whole, w.maxStretch = loadAt{whole, position}, w.stretchFor(whole)
	}
	return w.whole.Result, nil
}

func (w *walk) load(ctx context.Context, position int, only []string) (*load.Result, error) {
	result, err := w.lastGood.load(ctx, state{position: position}, only, w.cache.Previous())
	if err == nil {
		w.cache.Add(result)
		w.index.add(result)
	}
	return result, err
}
