package history

import (
	"slices"

	"eventbook/catalog"
)

// maxSharedFiles is the most files of a comparison that are all loaded again to see one of its states.
const maxSharedFiles = 32

// record returns a comparison's entries, and moves the walk to before its commit.
func (w *walk) record(c *comparison) []*Entry {
	if c.only == nil {
		w.pins = newKnownPins(w.Head, c.before.Snapshot)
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
