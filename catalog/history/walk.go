package history

import (
	"context"
	"maps"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git"
)

// walk is one pass through the log, from a later commit to earlier ones.
//
// Its result is what loading the whole catalog at each commit would give. To be
// quick it loads only the files that a commit affects, with those that they need.
// It knows the pin of every event at the commit that it has reached, and loads
// the whole catalog whenever the few files disagree with that.
type walk struct {
	*History
	index *fileIndex
	cache *load.Cache
	pins  knownPins
	// followed is nil when the walk is for all events.
	followed *followedEvent
	// recorded holds the versions that earlier batches of the present commit have given.
	recorded map[versionID]bool
}

// newWalk starts at a position of the log.
func (h *History) newWalk(ctx context.Context, position int) (*walk, error) {
	w := &walk{History: h, index: newFileIndex(h.headIndex()), cache: load.NewCache(h.head), pins: newKnownPins(h.Head)}
	if position == 0 {
		return w, nil
	}
	whole, err := w.load(ctx, position, nil)
	if err == nil {
		w.pins = newKnownPins(whole.Snapshot)
	}
	return w, err
}

// run returns the entries of the commits from one position, which the walk has reached, up to another.
func (w *walk) run(ctx context.Context, from, to int) ([]*Entry, error) {
	var entries []*Entry
	for position := from; position < to && ctx.Err() == nil; position++ {
		found, err := w.readCommit(ctx, position)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, ctx.Err()
}

// comparison is some files, or all, before and after one commit.
type comparison struct {
	position      int
	before, after *load.Result
	// only is nil for the whole catalog.
	only  []string
	pairs []change.Pair
}

// readCommit returns the entries of one commit, and moves the walk to before it.
func (w *walk) readCommit(ctx context.Context, position int) ([]*Entry, error) {
	changes := w.log.steps[position].Files
	if slices.ContainsFunc(changes, func(file git.FileChange) bool { return w.affectsEverything(file, position) }) {
		return w.readWhole(ctx, position)
	}
	affected := w.affectedBy(changes)
	if len(affected) == 0 {
		return nil, nil
	}
	if len(affected) > batchSize && onlyEdits(changes) {
		return w.readInBatches(ctx, position)
	}
	c, err := w.compareAround(ctx, position, func() []string { return w.affectedBy(changes).sorted() })
	if err != nil {
		return nil, err
	}
	if c == nil {
		return w.readWhole(ctx, position)
	}
	return w.record(c), nil
}

func (w *walk) readWhole(ctx context.Context, position int) ([]*Entry, error) {
	c, err := w.compareFiles(ctx, position, nil)
	if err != nil {
		return nil, err
	}
	return w.record(c), nil
}

// compareAround compares some affected files, with as many others as it takes to be sure. It
// returns nil if only the whole catalog will do. The affected files may grow with the index.
func (w *walk) compareAround(ctx context.Context, position int, affected func() []string) (*comparison, error) {
	changes := w.log.steps[position].Files
	files := fileSet{}
	w.index.addWithNeeds(files, affected()...)
	for {
		c, err := w.compareFiles(ctx, position, files.sorted())
		if err != nil {
			return nil, err
		}
		// The earlier side may have shown links that the later one lacks.
		w.noteDeclarations(c, changes)
		w.index.addWithNeeds(files, affected()...)
		w.addContext(files, c, changes)
		switch {
		case changesEntities(c, changes) || slices.ContainsFunc(c.pairs, isTangled):
			return nil, nil
		case len(files) > len(c.only):
			w.cache.Add(c.after)
		case slices.ContainsFunc(c.pairs, w.pins.contradict):
			return nil, nil
		default:
			return c, nil
		}
	}
}

// affectsEverything reports whether a change is one to the configuration, or to where a link to a folder leads.
func (w *walk) affectsEverything(file git.FileChange, position int) bool {
	isLink := file.Link || w.log.lastEdit(file.Path, position+1).entry.Link
	return isLink || isConfig(file.Path)
}

// changesEntities reports whether a changed file has entities, which can lead through each other to any contract.
func changesEntities(c *comparison, changes []git.FileChange) bool {
	return slices.ContainsFunc(changes, func(file git.FileChange) bool {
		parts := slices.Concat(c.before.Parts(file.Path), c.after.Parts(file.Path))
		return slices.ContainsFunc(parts, func(part *catalog.Part) bool { return len(part.Entities) > 0 })
	})
}

// isTangled reports whether a pair has a last good contract, or an id that has collided with
// another. What those are can depend on files to which no link leads any more.
func isTangled(pair change.Pair) bool {
	return slices.ContainsFunc(sidesOf(pair), func(event *catalog.Event) bool {
		return event.Unreadable != nil || hasCollided(event)
	})
}

func hasCollided(event *catalog.Event) bool {
	return slices.ContainsFunc(event.Service.Events, func(other *catalog.Event) bool {
		return other.ID != event.ID && other.Name() == event.Name()
	})
}

// affectedBy returns the files that some changes affect.
func (w *walk) affectedBy(changes []git.FileChange) fileSet {
	affected := fileSet{}
	for _, changed := range changes {
		if w.followed != nil {
			w.followed.addAffected(affected, changed)
		} else {
			maps.Copy(affected, w.index.affectedBy(changed))
		}
	}
	return affected
}

// noteDeclarations lets changed files provide the names by which others look for them.
func (w *walk) noteDeclarations(c *comparison, changes []git.FileChange) {
	if !w.index.hasSearches() {
		return
	}
	for _, changed := range changes {
		var links fileLinks
		for _, symbol := range slices.Concat(c.before.Declared(changed.Path), c.after.Declared(changed.Path)) {
			links.provide(searchLink, searchName(symbol))
		}
		w.index.addLinks(changed.Path, links)
	}
}

// addContext adds what it takes to be sure of each pair.
func (w *walk) addContext(files fileSet, c *comparison, changes []git.FileChange) {
	wanted := fileSet{}
	// The known pins confirm an addition, but nothing confirms the earlier side of any other pair.
	onlyAdds := !slices.ContainsFunc(c.pairs, func(pair change.Pair) bool { return pair.Before != nil })
	for _, pair := range c.pairs {
		needsNeighbours := !keepsIdentity(pair) || w.pins.contradict(pair)
		for _, event := range sidesOf(pair) {
			wanted.add(definingFiles(event)...)
			if needsNeighbours {
				w.index.addNeighbours(wanted, event)
				w.index.addSiblings(wanted, event, !onlyAdds)
			}
		}
		if !needsNeighbours && !samePayload(pair.Before, pair.After) {
			w.index.addReceiversByPayload(wanted, pair.After)
		}
		if w.followed != nil && pair.Before == nil {
			w.followed.addPossibleOrigins(files, changes)
		}
	}
	w.index.addWithNeeds(files, wanted.sorted()...)
}

func (w *walk) compareFiles(ctx context.Context, position int, only []string) (*comparison, error) {
	after, err := w.load(ctx, position, only)
	if err != nil {
		return nil, err
	}
	before, err := w.load(ctx, position+1, only)
	if err != nil {
		return nil, err
	}
	pairs := slices.DeleteFunc(pairsBetween(before.Snapshot, after.Snapshot), func(pair change.Pair) bool {
		if w.followed != nil && !w.followed.isIn(pair) {
			return true
		}
		return only != nil && (w.isEditedCopy(pair) || w.isRecorded(pair))
	})
	return &comparison{position: position, before: before, after: after, only: only, pairs: pairs}, nil
}

func (w *walk) load(ctx context.Context, position int, only []string) (*load.Result, error) {
	result, err := w.lastGood.load(ctx, state{position: position}, only, w.cache.Previous())
	if err == nil {
		w.cache.Add(result)
		w.index.add(result)
	}
	return result, err
}

// isEditedCopy reports whether a pair is only a subscriber's copy, which looks
// like an event of its own because its publisher's files are not loaded.
func (w *walk) isEditedCopy(pair change.Pair) bool {
	return keepsIdentity(pair) && pair.After.IsSubscribersCopy() && !hasCollided(pair.After) && w.pins.of(pair.After) == ""
}

// keepsIdentity reports whether other files match an event in the same way before and after.
func keepsIdentity(pair change.Pair) bool {
	before, after := pair.Before, pair.After
	if before == nil || after == nil || pair.Beside {
		return false
	}
	return before.ID == after.ID && before.Message.At.File == after.Message.At.File && before.Addresses() == after.Addresses() &&
		len(before.Publishers) == len(after.Publishers) && slices.Equal(namesOf(before.Message), namesOf(after.Message))
}

func sidesOf(pair change.Pair) []*catalog.Event {
	return slices.DeleteFunc([]*catalog.Event{pair.Before, pair.After}, func(event *catalog.Event) bool { return event == nil })
}
