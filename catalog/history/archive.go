package history

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"time"

	"eventbook/catalog"
)

// maxMoveTime is the longest that an event may be in neither of two repositories, and still count as moved.
const maxMoveTime = 7 * 24 * time.Hour

// Archive is the history of a whole catalog. It is immutable.
type Archive struct {
	// Entries are the changes to all events, the latest first.
	Entries []*Entry
	// Unread counts the earlier commits that are missing, in a result of History.PartialArchive.
	Unread int

	// changelogs is keyed by the last id that each event had.
	changelogs map[string]Changelog
	// successors leads from an earlier id of an event to its last, and services likewise.
	successors, services map[string]string
	lastIDs              map[*Entry]string
	fingerprints         map[string][]*Entry
	oldest               string
	shallow              bool
	// movesUntil is the last time at which an addition may end a move that an unread commit began.
	movesUntil time.Time

	// read is what a later archive can build on.
	read readCommits
}

// readCommits is what the walks have found, and in what.
type readCommits struct {
	// Settings covers all but the commits that the entries depend on.
	Settings catalog.Digest
	// Steps and Entries both start with the latest.
	Steps   []stepID
	Entries []*Entry
	// Lacking is what the walks had to do without.
	Lacking []lackingFile
}

func newArchive(entries []*Entry, h *History) *Archive {
	a := &Archive{
		changelogs: map[string]Changelog{}, successors: map[string]string{}, services: map[string]string{},
		lastIDs: map[*Entry]string{}, fingerprints: map[string][]*Entry{},
		shallow: slices.ContainsFunc(h.log.repositories, func(r *repository) bool { return r.shallow }),
		read:    readCommits{Settings: h.settings(), Entries: entries, Lacking: h.lastGood.lacking.list()},
	}
	for _, s := range h.log.steps {
		a.read.Steps = append(a.read.Steps, s.id())
	}
	if h.log.joined == nil && len(h.log.steps) > 0 {
		a.oldest = h.log.steps[len(h.log.steps)-1].ID
	}
	// Going back in time, becomes gives the last id of what then had an id.
	becomes := map[string]string{}
	for _, entry := range withoutMoves(entries) {
		last := cmp.Or(becomes[entry.ID], entry.ID)
		if entry.FormerID != "" {
			becomes[entry.FormerID] = last
		}
		a.add(entry, last, h.Head)
	}
	return a
}

// add files an entry, which is older than all before it, under the last id of its event.
func (a *Archive) add(entry *Entry, last string, head *catalog.Snapshot) {
	a.changelogs[last] = append(a.changelogs[last], entry)
	if last != entry.ID {
		a.lastIDs[entry] = last
	}
	if entry.FormerID != "" {
		a.successors[entry.FormerID] = cmp.Or(a.successors[entry.FormerID], last)
	}
	// What has turned out to be no event keeps its links, but is no news.
	if latest := a.changelogs[last][0]; entry.Origin.StandIn || latest.Origin.StandIn && latest.isRemoval() {
		return
	}
	a.Entries = append(a.Entries, entry)
	if entry.Fingerprint != "" {
		a.fingerprints[entry.Fingerprint] = append(a.fingerprints[entry.Fingerprint], entry)
	}
	if event := head.Event(last); event != nil && head.Service(entry.Service) == nil {
		a.services[entry.Service] = cmp.Or(a.services[entry.Service], event.Service.ID)
	}
}

// withoutMoves leaves out each removal that another repository soon undoes, and
// that addition too. No one commit can move a file between two repositories.
func withoutMoves(entries []*Entry) []*Entry {
	moves := map[*Entry]bool{}
	// Going back in time, next holds the entry that follows for each version.
	next := map[versionID]*Entry{}
	for _, entry := range entries {
		key := versionID{entry.ID, entry.Version}
		if added := next[key]; added != nil && added.Kind == Added && entry.Kind == Removed {
			elsewhere := added.Origin.Step.Repository != entry.Origin.Step.Repository
			if elsewhere && added.Pin == entry.Pin && added.Commit.Time.Sub(entry.Commit.Time) <= maxMoveTime {
				moves[added], moves[entry] = true, true
			}
		}
		next[key] = entry
	}
	return slices.DeleteFunc(slices.Clone(entries), func(entry *Entry) bool { return moves[entry] })
}

// settings covers all but the commits that a history's entries depend on.
func (h *History) settings() catalog.Digest {
	options := h.lastGood.options
	return catalog.DigestOf(fmt.Sprintf("%q %q %q %q", options.Include, options.StandInFilters.Include, options.Exclude, options.StandInFilters.PathMappings()), h.log.layout())
}

// reusableEntries returns how many of a history's latest commits the archive lacks,
// and its entries for all the others. The archive may be nil.
func (a *Archive) reusableEntries(h *History) (missing int, entries []*Entry) {
	missing = len(h.log.steps)
	if a == nil || a.read.Settings != h.settings() {
		return missing, nil
	}
	for _, id := range slices.Backward(a.read.Steps) {
		if missing == 0 || h.log.steps[missing-1].id() != id {
			break
		}
		missing--
	}
	return missing, slices.DeleteFunc(slices.Clone(a.read.Entries), func(e *Entry) bool {
		position, shared := h.log.position[e.Origin.Step]
		return !shared || position < missing
	})
}

// IsFinal reports whether the whole history has an entry just as this archive has it.
func (a *Archive) IsFinal(entry *Entry) bool {
	return a.movesUntil.IsZero() || entry.Commit.Time.After(a.movesUntil)
}

// Shallow reports that a clone lacks older commits.
func (a *Archive) Shallow() bool { return a.shallow }

// Oldest returns the id of the first commit that is known. It is "" for a
// catalog with sources, where that commit changes as sources come and go.
func (a *Archive) Oldest() string { return a.oldest }

// ReliableEntries returns the entries that are known to be true. The oldest commit of a
// shallow clone seems to add every event, and is left out.
func (a *Archive) ReliableEntries() []*Entry {
	if !a.shallow {
		return a.Entries
	}
	return slices.DeleteFunc(slices.Clone(a.Entries), (*Entry).StartsShallowClone)
}

// Changelog returns that of the event that has an id, or had it last. For an
// event that is gone, the first entry is its removal.
func (a *Archive) Changelog(id string) Changelog { return a.changelogs[id] }

// Successor returns the last id of the event that once had an id, or "".
func (a *Archive) Successor(id string) string { return a.successors[id] }

// HolderOfPin finds a link's pin in the history of another event than the one that the link names, and
// returns that event's last id, or "". Only an event that had the same id or name counts, or one that is gone.
func (a *Archive) HolderOfPin(id, text string) string {
	name := path.Base(catalog.WithoutIDSuffix(id))
	for _, entry := range a.read.Entries {
		if !(State{Version: entry.Version, Entry: entry}).isPinnedBy(text) {
			continue
		}
		last := a.LastID(entry)
		if changelog := a.changelogs[last]; entry.ID == id || catalog.Slug(entry.Name) == name || changelog != nil && changelog[0].Kind == Removed {
			return last
		}
	}
	return ""
}

// ServiceSuccessor returns the service that now has the events of one that is gone, or "".
func (a *Archive) ServiceSuccessor(id string) string { return a.services[id] }

// LastID returns the id under which an entry's event is known in the end.
func (a *Archive) LastID(entry *Entry) string { return cmp.Or(a.lastIDs[entry], entry.ID) }

// WithFingerprint returns the states whose Avro payload has a fingerprint, the latest first.
func (a *Archive) WithFingerprint(fingerprint string) []*Entry { return a.fingerprints[fingerprint] }
