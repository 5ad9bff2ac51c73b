package history

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/format"
	"eventbook/catalog/source/git"
)

// followedEvent narrows a walk to one event, which makes it skip most commits.
type followedEvent struct {
	index *fileIndex
	// id is the one that the event has at the commit that the walk has reached.
	id string
	// defining holds the contracts that have described it so far, and needed those with all that they need.
	defining, needed fileSet
}

func newFollowedEvent(index *fileIndex, event *catalog.Event) *followedEvent {
	f := &followedEvent{index: index, id: event.ID, defining: fileSet{}, needed: fileSet{}}
	f.noteFiles(event)
	return f
}

func (f *followedEvent) noteFiles(event *catalog.Event) {
	f.defining.add(definingFiles(event)...)
	f.noteNeeds()
}

// noteNeeds takes in what the index has learnt, such as that a deleted file described the event too.
func (f *followedEvent) noteNeeds() {
	f.index.addWithNeeds(f.needed, f.defining.sorted()...)
}

func (f *followedEvent) isIn(pair change.Pair) bool {
	return pair.Event().ID == f.id
}

// addAffected adds a changed file and the event's own files, if the change may concern the event.
func (f *followedEvent) addAffected(affected fileSet, changed git.FileChange) {
	concerns := f.needed[changed.Path]
	if !concerns {
		dependents := f.index.affectedBy(changed)
		for file := range f.defining {
			concerns = concerns || dependents[file]
		}
	}
	// Nothing is known of a deleted file until it has been read.
	deleted := changed.Blob == "" && format.Candidate(changed.Path)
	if concerns || deleted {
		affected.add(changed.Path)
	}
	if concerns {
		affected.add(f.defining.sorted()...)
	}
}

// addPossibleOrigins adds the files from which an event that seems new may have moved.
func (f *followedEvent) addPossibleOrigins(files fileSet, changes []git.FileChange) {
	for _, changed := range changes {
		if !changed.Added && format.Candidate(changed.Path) {
			files.add(changed.Path)
		}
	}
}

// advance moves on to before a commit, given its entries for the event.
func (f *followedEvent) advance(entries []*Entry, c *comparison) {
	for _, entry := range entries {
		f.id = cmp.Or(entry.FormerID, f.id)
	}
	if event := c.before.Snapshot.Event(f.id); event != nil {
		f.noteFiles(event)
	}
}
