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

// comparison is some files, or all, before and after one commit.
type comparison struct {
	position      int
	before, after *load.Result
	// only is nil for the whole catalog.
	only  []string
	pairs []change.Pair
}

// readCommit returns the entries of one commit from the files that it affects, and moves
// the walk to before it. If the error is errNeedsWholeCatalog, the walk has not moved.
func (w *walk) readCommit(ctx context.Context, position int) ([]*Entry, error) {
	if w.affectsEverything(position) {
		return nil, errNeedsWholeCatalog
	}
	changes := w.log.steps[position].Files
	affected := w.affectedBy(changes)
	switch {
	case len(affected) == 0:
		return nil, nil
	case w.index.needsBatches(affected) && onlyEdits(changes):
		return w.readInBatches(ctx, position)
	}
	if err := w.readAheadFrom(ctx, position); err != nil {
		return nil, err
	}
	c, err := w.compareAround(ctx, position, func() []string { return w.affectedBy(changes).sorted() })
	if err != nil {
		return nil, err
	}
	return w.record(c), nil
}

// compareAround compares some affected files, with as many others as it takes to be sure, or
// returns errNeedsWholeCatalog. The affected files may grow with the index.
func (w *walk) compareAround(ctx context.Context, position int, affected func() []string) (c *comparison, err error) {
	changes := w.log.steps[position].Files
	files := fileSet{}
	w.index.addWithNeeds(files, affected()...)
	for c == nil || len(files) > len(c.only) {
		if c, err = w.compareFiles(ctx, position, files.sorted(), c); err != nil {
			return nil, err
		}
		if changesEntities(c, changes) || c.dependsOnUnlinkedFiles() {
			break
		}
		// The earlier side may have shown links that the later one lacks.
		w.noteDeclarations(c, changes)
		if w.followed != nil {
			w.followed.noteNeeds()
		}
		w.index.addWithNeeds(files, affected()...)
		w.addContext(files, c, changes)
		if len(files) == len(c.only) && !slices.ContainsFunc(c.pairs, w.pins.contradict) && !w.hasFalseCollision(c) {
			return c, nil
		}
	}
	// The next load is one of the later side.
	w.cache.Add(c.after)
	return nil, errNeedsWholeCatalog
}

// affectsEverything reports whether a commit changes the configuration, or where a link to a folder leads.
// So does the first of all commits, which has nothing before it to compare with.
func (w *walk) affectsEverything(position int) bool {
	if position == len(w.log.steps)-1 && w.followed == nil {
		return true
	}
	return slices.ContainsFunc(w.log.steps[position].Files, func(file git.FileChange) bool {
		return file.Link || w.log.lastEdit(file.Path, position+1).entry.Link || isConfig(file.Path)
	})
}

// hasFalseCollision reports whether events claim one id among the few files, and not in the whole
// catalog. A manual or an example then belongs to neither, so a change to it gives no pair.
func (w *walk) hasFalseCollision(c *comparison) bool {
	for id, claimants := range c.after.Snapshot.Aliases {
		hasIDAlone := func(event *catalog.Event) bool { return w.pins.withID(versionID{id, event.Version()}) != "" }
		if len(claimants) > 1 && slices.ContainsFunc(claimants, hasIDAlone) {
			return true
		}
	}
	return false
}

// changesEntities reports whether a changed file has entities, which can lead through each other to any contract.
func changesEntities(c *comparison, changes []git.FileChange) bool {
	return slices.ContainsFunc(changes, func(file git.FileChange) bool {
		parts := slices.Concat(c.before.Parts(file.Path), c.after.Parts(file.Path))
		return slices.ContainsFunc(parts, func(part *catalog.Part) bool { return len(part.Entities) > 0 })
	})
}

// dependsOnUnlinkedFiles reports whether a commit touches a last good contract, or an id that has
// collided with another. What those are can depend on files to which no link leads any more.
// An event that comes, goes or is renamed may touch any event that was loaded with it.
func (c *comparison) dependsOnUnlinkedFiles() bool {
	var touched []*catalog.Event
	for _, pair := range c.pairs {
		touched = append(touched, sidesOf(pair)...)
	}
	if slices.ContainsFunc(touched, hasCollided) {
		return true
	}
	if !slices.ContainsFunc(c.pairs, func(pair change.Pair) bool { return !keepsIdentity(pair) }) {
		return slices.ContainsFunc(touched, isLastGood)
	}
	return slices.ContainsFunc(slices.Concat(touched, c.before.Snapshot.Events, c.after.Snapshot.Events), isLastGood)
}

func isLastGood(event *catalog.Event) bool { return event.Unreadable != nil }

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
			}
			if needsNeighbours && !onlyAdds {
				w.index.addSiblings(wanted, event)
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

// compareFiles compares some files before and after a commit. Fewer, unless nil, has compared some of them already.
func (w *walk) compareFiles(ctx context.Context, position int, only []string, fewer *comparison) (*comparison, error) {
	if fewer != nil {
		w.cache.Add(fewer.after)
	}
	after, err := w.load(ctx, position, only)
	if err != nil {
		return nil, err
	}
	w.useReadAhead(position)
	if fewer != nil {
		w.cache.Add(fewer.before)
	}
	before, err := w.load(ctx, position+1, only)
	if err != nil {
		return nil, err
	}
	return w.compare(position, only, before, after), nil
}

func (w *walk) compare(position int, only []string, before, after *load.Result) *comparison {
	pairs := slices.DeleteFunc(pairsBetween(before.Snapshot, after.Snapshot), func(pair change.Pair) bool {
		if w.followed != nil && !w.followed.isIn(pair) {
			return true
		}
		return only != nil && (w.isEditedCopy(pair) || w.isRecorded(pair))
	})
	return &comparison{position: position, before: before, after: after, only: only, pairs: pairs}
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
