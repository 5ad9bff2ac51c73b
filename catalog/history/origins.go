package history

import (
	"slices"

	"eventbook/catalog"
)

// FieldOrigin says when a field came.
type FieldOrigin struct {
	Version string
	// Edit is set when it came without the version being raised, so that early
	// payloads of that version lack it.
	Edit *Entry
}

// FieldOrigins gives the arrival of each field of a state that came after the event did.
func (t *Timeline) FieldOrigins(s State) map[string]FieldOrigin {
	since := fieldOriginsInSnapshot(s.Event)
	own := s.Entry
	if own != nil && own.unlisted != nil {
		own = own.unlisted.near
	}
	if own == nil {
		return since
	}
	first := slices.IndexFunc(t.Entries, func(e *Entry) bool { return e == own || e.Origin.Step == own.Origin.Step && e.Pin == own.Pin })
	for _, entry := range slices.Backward(t.Entries[max(first, 0):]) {
		// What is later added to an old version that is still published says nothing of this one.
		if catalog.CompareVersions(entry.Version, s.Version) > 0 {
			continue
		}
		arrival := FieldOrigin{Version: entry.Version}
		if entry.Kind == Edited {
			arrival.Edit = entry
		}
		for _, path := range entry.NewFields {
			if known, ok := since[path]; !ok || catalog.CompareVersions(known.Version, entry.Version) <= 0 {
				since[path] = arrival
			}
		}
	}
	return since
}

// fieldOriginsInSnapshot compares the versions that lie side by side, up to one, which may be nil.
func fieldOriginsInSnapshot(event *catalog.Event) map[string]FieldOrigin {
	since := map[string]FieldOrigin{}
	if event == nil {
		return since
	}
	versions := event.Versions[slices.Index(event.Versions, event):]
	for i := min(len(versions), maxCompared) - 1; i > 0; i-- {
		for _, path := range newFields(versions[i], versions[i-1]) {
			since[path] = FieldOrigin{Version: versions[i-1].Version()}
		}
	}
	return since
}

// newFields returns the paths that one state of an event has and the one before is known to lack.
func newFields(before, after *catalog.Event) (paths []string) {
	if before.Message.Payload == nil || after.Message.Payload == nil || before.Message.Payload.Digest() == after.Message.Payload.Digest() {
		return nil
	}
	earlier, seen := before.Fields(), map[string]bool{}
	for _, row := range earlier.Rows {
		seen[row.Path] = true
	}
	for _, row := range after.Fields().Rows {
		if !seen[row.Path] && earlier.Has(row.Path) == catalog.No {
			paths = append(paths, row.Path)
		}
		seen[row.Path] = true
	}
	return paths
}
