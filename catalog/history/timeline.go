package history

import (
	"context"
	"slices"
	"strings"

	"eventbook/catalog"
)

// Timeline is the history of one event: the versions that lie side by side in a
// snapshot, joined with those that git remembers. It is immutable.
type Timeline struct {
	// ID is the one that the event has, or had last.
	ID string
	// Latest is nil for an event that is gone.
	Latest *catalog.Event
	// Entries starts with what is not committed. It is empty without git.
	Entries Changelog
	// Versions holds the last state of each version: those of the snapshot
	// first, then the others, each from the highest down.
	Versions []State
	// Shallow reports that the clone is shallow, so that older states are missing.
	Shallow bool
	// Provisional reports that only the event's own files were followed, since ReadAll has not ended.
	// A state is then missing if it came from a file that has nothing to do with the event today.
	Provisional bool

	history *History
	// editsWithoutNewVersion counts, by version, the edits that changed its contract and kept its number.
	editsWithoutNewVersion map[string]int
}

// State is an event as it is or once was.
type State struct {
	Version string
	// Event is set for a state that the snapshot holds.
	Event *catalog.Event
	// Entry is the latest that records the state. It is nil without git.
	Entry *Entry
}

// Pin returns the hash that links to the state carry.
func (s State) Pin() string {
	if s.Event != nil {
		return s.Event.Pin()
	}
	return s.Entry.Pin
}

// TimelineOf returns the timeline of an event as far as its snapshot shows it.
func TimelineOf(event *catalog.Event) *Timeline {
	return newTimeline(event.ID, event.Latest(), nil, nil)
}

func newTimeline(id string, latest *catalog.Event, entries Changelog, h *History) *Timeline {
	t := &Timeline{ID: id, Latest: latest, Entries: entries, history: h, editsWithoutNewVersion: map[string]int{}}
	for _, entry := range entries {
		t.Shallow = t.Shallow || entry.Origin.Shallow
		if entry.NeedsNewVersion() {
			t.editsWithoutNewVersion[entry.Version]++
		}
	}
	if latest != nil {
		for _, event := range latest.Versions {
			t.Versions = append(t.Versions, State{event.Version(), event, entries.Version(event.Version())})
		}
	}
	for _, entry := range entries.Versions() {
		if latest == nil || latest.AtVersion(entry.Version) == nil {
			t.Versions = append(t.Versions, State{Version: entry.Version, Entry: entry})
		}
	}
	return t
}

// EditsWithoutNewVersion counts the edits that changed what a version promises and kept its number.
func (t *Timeline) EditsWithoutNewVersion(version string) int {
	return t.editsWithoutNewVersion[version]
}

// Find returns the state that the text after the @ of a link names: a version,
// or a version, a plus and a pin. A space counts as a plus, since that is what
// a query string makes of one.
func (t *Timeline) Find(text string) (found State, pinned, ok bool) {
	// A version may hold a plus itself, as 1.0.0+build does.
	if i := slices.IndexFunc(t.Versions, func(s State) bool { return withPlus(s.Version) == withPlus(text) }); i >= 0 {
		return t.Versions[i], false, true
	}
	states := slices.Clone(t.Versions)
	for _, entry := range t.Entries {
		states = append(states, State{Version: entry.Version, Entry: entry})
	}
	for _, s := range states {
		if s.isPinnedBy(text) {
			return s, true, true
		}
	}
	for _, version := range t.Versions {
		if version.Event == nil {
			continue
		}
		if former := version.Event.Message.FormerVersion; former != nil && former.Value == text {
			return version, false, true
		}
		for _, other := range version.Event.OtherDefinitions() {
			if s := (State{Version: other.Version(), Event: other}); s.isPinnedBy(text) {
				return s, true, true
			}
		}
	}
	return State{}, false, false
}

func withPlus(text string) string { return strings.ReplaceAll(text, " ", "+") }

// cutPin splits the text after the @ of a link, and reports whether it ends in a pin.
func cutPin(text string) (version, pin string, ok bool) {
	cut := strings.LastIndexAny(text, "+ ")
	if cut < 0 {
		return text, "", false
	}
	return text[:cut], text[cut+1:], catalog.IsPin(text[cut+1:])
}

// EndsInPin reports whether the text after the @ of a link ends in a pin.
func EndsInPin(text string) bool {
	_, _, ok := cutPin(text)
	return ok
}

func (s State) isPinnedBy(text string) bool {
	version, pin, ok := cutPin(text)
	// A link that names no version is decided by its pin alone.
	return ok && (version == "" || withPlus(version) == withPlus(s.Version)) && strings.EqualFold(pin, s.Pin())
}

// LostPin says why a link's text, which names no state, cannot be followed. It is "" for a text without a pin.
func (t *Timeline) LostPin(text string) string {
	_, pin, ok := cutPin(text)
	if !ok {
		return ""
	}
	return "No known state of " + t.ID + " has the pin " + pin + ". " + WhyPinsAreLost
}

// WhyPinsAreLost lists the causes, which a pin by itself does not tell apart.
const WhyPinsAreLost = "The pinned state may never have been committed, its commit may have been rewritten, " +
	"or an earlier release of Eventbook may have read the same files differently."

// VersionOfPin returns the version that a link's text names before its pin, if the event has had it.
func (t *Timeline) VersionOfPin(text string) (version string, ok bool) {
	version, _, ok = cutPin(text)
	if !ok {
		return "", false
	}
	state, _, ok := t.Find(version)
	return state.Version, ok
}

// Load returns the event in a state. One from git comes with only its own
// service around it, and so not always with its subscribers.
func (t *Timeline) Load(ctx context.Context, s State) (*catalog.Event, error) {
	if s.Event != nil {
		return s.Event, nil
	}
	return t.history.Load(ctx, s.Entry)
}

// EarlierVersions returns the versions that lie before one, the highest first. It stops
// once it has loaded a given number from git.
func (t *Timeline) EarlierVersions(ctx context.Context, version string, fromGit int) ([]*catalog.Event, error) {
	return t.earlierVersions(version, fromGit, func(s State) (*catalog.Event, error) { return t.Load(ctx, s) })
}

func (t *Timeline) earlierVersions(version string, fromGit int, load func(State) (*catalog.Event, error)) (events []*catalog.Event, err error) {
	states := slices.DeleteFunc(slices.Clone(t.Versions), func(s State) bool { return catalog.CompareVersions(s.Version, version) >= 0 })
	slices.SortStableFunc(states, func(a, b State) int { return catalog.CompareVersions(b.Version, a.Version) })
	for _, s := range states {
		event, err := load(s)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
		if s.Event != nil {
			continue
		}
		fromGit--
		if fromGit == 0 {
			break
		}
	}
	return events, nil
}
