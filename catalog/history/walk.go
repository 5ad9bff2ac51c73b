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
		found, err := w.compare(ctx, position)
		if err != nil {
			return nil, err
		}
		if found != nil {
			entries = append(entries, w.record(found)...)
		}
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

// compare returns what a commit did, or nil if it changed nothing that counts.
func (w *walk) compare(ctx context.Context, position int) (*comparison, error) {
	changes := w.log.steps[position].Files
	if slices.ContainsFunc(changes, func(file git.FileChange) bool { return w.affectsEverything(file, position) }) {
		return w.compareFiles(ctx, position, nil)
	}
	files := fileSet{}
	w.addAffected(files, changes)
	for len(files) > 0 {
		c, err := w.compareFiles(ctx, position, files.sorted())
		if err != nil {
			return nil, err
		}
		// The earlier side may have shown links that the later one lacks.
		w.noteDeclarations(c, changes)
		w.addAffected(files, changes)
		w.addContext(files, c, changes)
		switch {
		case changesEntities(c, changes) || slices.ContainsFunc(c.pairs, isTangled):
			return w.compareFiles(ctx, position, nil)
		case len(files) > len(c.only):
			w.cache.Add(c.after)
		case slices.ContainsFunc(c.pairs, w.pins.contradict):
			return w.compareFiles(ctx, position, nil)
		default:
			return c, nil
		}
	}
	return nil, nil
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

// addAffected adds the files that some changes affect, with those that they need.
func (w *walk) addAffected(files fileSet, changes []git.FileChange) {
	affected := fileSet{}
	for _, changed := range changes {
		if w.followed != nil {
			w.followed.addAffected(affected, changed)
		} else {
			maps.Copy(affected, w.index.affectedBy(changed))
		}
	}
	w.index.addWithNeeds(files, affected.sorted()...)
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
		return only != nil && w.isEditedCopy(pair)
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

// maxSharedFiles is the most files of a comparison that are all loaded again to see one of its states.
const maxSharedFiles = 32

// record returns a comparison's entries, and moves the walk to before its commit.
func (w *walk) record(c *comparison) []*Entry {
	if c.only == nil {
		w.pins = newKnownPins(c.before.Snapshot)
	} else {
		w.pins.undo(c.pairs)
	}
	entries := newEntries(c.pairs, c.before.Snapshot, c.after.Snapshot)
	at := w.log.steps[c.position]
	commit := at.withoutFiles()
	for _, entry := range entries {
		entry.Commit, entry.State = commit, commit.ID
		if entry.isRemoval() {
			entry.State = w.log.commitAt(at.repository, c.position+1)
		}
		entry.Origin.Step, entry.Origin.Shallow = at.id(), at.repository.shallow
	}
	w.noteFiles(entries, c)
	if w.followed != nil {
		w.followed.advance(entries, c)
	}
	return entries
}

// noteFiles notes in each entry what must be loaded to see its state again.
func (w *walk) noteFiles(entries []*Entry, c *comparison) {
	// The events of one document all need the same files, and share the list.
	lists := map[catalog.Digest][]string{}
	for _, entry := range entries {
		if c.only != nil && len(c.only) <= maxSharedFiles {
			entry.Origin.Files = c.only
			continue
		}
		side := c.after
		if entry.isRemoval() {
			side = c.before
		}
		event := side.Snapshot.Event(entry.ID)
		key := catalog.DigestOf(slices.Compact(definingFiles(event))...)
		if lists[key] == nil {
			files := fileSet{}
			w.index.addEvent(files, event)
			lists[key] = files.sorted()
		}
		entry.Origin.Files = lists[key]
	}
}
