package history

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// Archive is the history of a whole catalog. It is immutable.
type Archive struct {
	// Entries are those of all events, the latest first.
	Entries []*Entry
	// Unread counts the earlier commits that are missing, in a result of History.Recent.
	Unread int

	// changelogs is keyed by the last id that each event had.
	changelogs map[string]Changelog
	// successors leads from an earlier id of an event to its last, and services likewise.
	successors, services map[string]string
	lastIDs              map[*Entry]string
	fingerprints         map[string][]*Entry

	// These say what the archive was read from, so that a later one can build on it.
	commits []string
	shallow bool
	exclude catalog.Patterns
}

func newArchive(entries []*Entry, h *History) *Archive {
	a := &Archive{
		Entries: entries, changelogs: map[string]Changelog{}, successors: map[string]string{}, services: map[string]string{},
		lastIDs: map[*Entry]string{}, fingerprints: map[string][]*Entry{},
		shallow: h.Shallow, exclude: h.options.Exclude,
	}
	for _, commit := range h.log.commits {
		a.commits = append(a.commits, commit.ID)
	}
	// Going back in time, becomes gives the last id of what then had an id.
	becomes := map[string]string{}
	for _, entry := range entries {
		last := cmp.Or(becomes[entry.ID], entry.ID)
		a.changelogs[last] = append(a.changelogs[last], entry)
		if last != entry.ID {
			a.lastIDs[entry] = last
		}
		if entry.FormerID != "" {
			becomes[entry.FormerID] = last
			a.successors[entry.FormerID] = cmp.Or(a.successors[entry.FormerID], last)
		}
		if entry.Fingerprint != "" {
			a.fingerprints[entry.Fingerprint] = append(a.fingerprints[entry.Fingerprint], entry)
		}
		if event := h.Head.Event(last); event != nil && h.Head.Service(entry.Service) == nil {
			a.services[entry.Service] = cmp.Or(a.services[entry.Service], event.Service.ID)
		}
	}
	return a
}

// reusableEntries returns how many of a history's latest commits the archive lacks,
// and its entries for all the others. The archive may be nil.
func (a *Archive) reusableEntries(h *History) (missing int, entries []*Entry) {
	missing = len(h.log.commits)
	if a == nil || a.shallow != h.Shallow || !slices.Equal(a.exclude, h.options.Exclude) {
		return missing, nil
	}
	for _, id := range slices.Backward(a.commits) {
		if missing == 0 || h.log.commits[missing-1].ID != id {
			break
		}
		missing--
	}
	return missing, slices.DeleteFunc(slices.Clone(a.Entries), func(e *Entry) bool {
		position, shared := h.log.position[e.Commit.ID]
		return !shared || position < missing
	})
}

// Changelog returns the trail of the event that has an id, or had it last. For an
// event that is gone, the first entry is its removal.
func (a *Archive) Changelog(id string) Changelog { return a.changelogs[id] }

// Successor returns the last id of the event that once had an id, or "".
func (a *Archive) Successor(id string) string { return a.successors[id] }

// ServiceSuccessor returns the service that now has the events of one that is gone, or "".
func (a *Archive) ServiceSuccessor(id string) string { return a.services[id] }

// LastID returns the id under which an entry's event is known in the end.
func (a *Archive) LastID(entry *Entry) string { return cmp.Or(a.lastIDs[entry], entry.ID) }

// WithFingerprint returns the states whose Avro payload has a fingerprint, the latest first.
func (a *Archive) WithFingerprint(fingerprint string) []*Entry { return a.fingerprints[fingerprint] }
