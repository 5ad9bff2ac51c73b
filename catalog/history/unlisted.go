package history

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/source/git"
)

// unlistedState is one in which the portal may have shown an event, and given out a pin, although no changelog has it.
type unlistedState struct {
	state
	// files are those that count in it.
	files []string
	// near is the entry of the changelog that it differs from in one repository. It is nil for a file that repeats the event.
	near *Entry
	// commit is the one that its entries name.
	commit  git.Commit
	isMeant func(*catalog.Event) bool
}

// unlistedKey keeps the states that were tried for a provisional timeline apart from those for the whole one.
type unlistedKey struct {
	id          string
	provisional bool
}

// isRepeat reports whether an entry is what a file that repeats the event says by itself.
func (e *Entry) isRepeat() bool { return e.unlisted != nil && e.unlisted.near == nil }

// FindUnlisted is Find for a pin that no entry has. It looks among the mixes of
// several repositories' commits, and among the files that repeat the event.
func (t *Timeline) FindUnlisted(ctx context.Context, text string) (found State, ok bool, err error) {
	h := t.history
	if _, _, isPin := cutPin(text); !isPin || h == nil {
		return State{}, false, nil
	}
	entries, err := h.unlisted.Get(ctx, unlistedKey{t.ID, t.Provisional}, func() (Changelog, error) {
		return h.loadUnlisted(context.WithoutCancel(ctx), slices.Concat(h.possibleMixes(t.Entries), h.statesOfRepeats(h.Head.Event(t.ID))))
	})
	for _, entry := range entries {
		if s := (State{Version: entry.Version, Entry: entry}); s.isPinnedBy(text) {
			return s, true, nil
		}
	}
	return State{}, false, err
}

// loadUnlisted returns an entry for each pin that some states give.
func (h *History) loadUnlisted(ctx context.Context, states []unlistedState) (found Changelog, err error) {
	pins, loaded := map[string]bool{}, h.head
	for _, s := range states {
		if loaded, err = h.lastGood.load(ctx, s.state, s.files, loaded); err != nil {
			return nil, err
		}
		for _, latest := range loaded.Snapshot.Events {
			for _, event := range latest.Versions {
				if !s.isMeant(event) || pins[event.Pin()] {
					continue
				}
				entry := newEntry(change.Pair{After: event})
				entry.Kind, entry.Changes, entry.unlisted = Edited, nil, &s
				entry.Commit, entry.State, entry.Origin.Files = s.commit, s.commit.ID, s.files
				if s.near != nil {
					entry.State = s.near.State
				}
				pins[entry.Pin] = true
				found = append(found, entry)
			}
		}
	}
	return found, nil
}
