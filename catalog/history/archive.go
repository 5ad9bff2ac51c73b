package history

import (
	"cmp"

	"eventbook/catalog"
)

// Archive is the history of a whole catalog. It is immutable.
type Archive struct {
	// Entries are those of all events, the latest first.
	Entries []*Entry

	// trails is keyed by the last id that each event had.
	trails map[string]Trail
	// successors leads from an earlier id of an event to its last, and services likewise.
	successors, services map[string]string
	lastIDs              map[*Entry]string
	fingerprints         map[string][]*Entry

	// These say what the archive was read from, so that a later one can build on it.
	latest  string
	depth   int
	cut     bool
	exclude catalog.Patterns
}

func newArchive(entries []*Entry, h *History) *Archive {
	a := &Archive{
		Entries: entries, trails: map[string]Trail{}, successors: map[string]string{}, services: map[string]string{},
		lastIDs: map[*Entry]string{}, fingerprints: map[string][]*Entry{},
		depth: len(h.past.commits), cut: h.Cut, exclude: h.options.Exclude,
	}
	if a.depth > 0 {
		a.latest = h.past.commits[0].ID
	}
	// Going back in time, becomes gives the last id of what then had an id.
	becomes := map[string]string{}
	for _, entry := range entries {
		last := cmp.Or(becomes[entry.ID], entry.ID)
		a.trails[last] = append(a.trails[last], entry)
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

// Trail returns the trail of the event that has an id, or had it last. For an
// event that is gone, the first entry is its removal.
func (a *Archive) Trail(id string) Trail { return a.trails[id] }

// Successor returns the last id of the event that once had an id, or "".
func (a *Archive) Successor(id string) string { return a.successors[id] }

// ServiceSuccessor returns the service that now has the events of one that is gone, or "".
func (a *Archive) ServiceSuccessor(id string) string { return a.services[id] }

// LastID returns the id under which an entry's event is known in the end.
func (a *Archive) LastID(entry *Entry) string { return cmp.Or(a.lastIDs[entry], entry.ID) }

// WithFingerprint returns the states whose Avro payload has a fingerprint, the latest first.
func (a *Archive) WithFingerprint(fingerprint string) []*Entry { return a.fingerprints[fingerprint] }
