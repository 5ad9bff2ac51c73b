package history

import (
	"cmp"
	"context"
	"slices"

	"eventbook/catalog/check/change"
)

// maxMixedStates is the most mixes of commits that are tried for one event.
const maxMixedStates = 400

// mixedState is one that the portal may have shown although the log lacks it.
//
// The log orders the commits of several repositories by their dates, but the
// portal saw them in the order in which they were pushed and fetched. So an
// event that uses a file of another repository may have been shown, and pinned,
// with an earlier or a later commit of that file.
type mixedState struct {
	state
	// near is the entry of the log that the state differs from in one repository.
	near *Entry
	// distance counts the changes by which that repository is ahead or behind.
	distance int
}

// FindMixed is Find for a pin that no entry has. It looks among the states in
// which one repository is at another commit than the log says.
func (t *Timeline) FindMixed(ctx context.Context, text string) (found State, ok bool, err error) {
	h := t.history
	if _, _, isPin := cutPin(text); !isPin || h == nil || len(h.log.repositories) < 2 {
		return State{}, false, nil
	}
	entries, err := h.mixedStates.Get(ctx, t.ID, func() (Changelog, error) {
		return h.loadMixedStates(context.WithoutCancel(ctx), t.Entries)
	})
	for _, entry := range entries {
		if s := (State{Version: entry.Version, Entry: entry}); s.isPinnedBy(text) {
			return s, true, nil
		}
	}
	return State{}, false, err
}

func (h *History) loadMixedStates(ctx context.Context, changelog Changelog) (found Changelog, err error) {
	files, pins := fileSet{}, map[string]bool{}
	for _, entry := range changelog {
		files.add(entry.Origin.Files...)
		pins[entry.Pin] = true
	}
	only, previous := files.sorted(), h.head
	for _, mixed := range h.possibleMixes(changelog, only) {
		if previous, err = h.lastGood.load(ctx, mixed.state, only, previous); err != nil {
			return nil, err
		}
		latest := previous.Snapshot.Event(mixed.near.ID)
		if latest == nil {
			continue
		}
		for _, event := range latest.Versions {
			if pins[event.Pin()] {
				continue
			}
			entry := newEntry(change.Pair{After: event})
			entry.Kind, entry.Changes, entry.mixed = Edited, nil, &mixed
			entry.Commit, entry.State, entry.Origin.Files = mixed.near.Commit, mixed.near.State, only
			pins[entry.Pin] = true
			found = append(found, entry)
		}
	}
	return found, nil
}

// possibleMixes returns the states in which an event's files may have met, the likeliest first.
func (h *History) possibleMixes(changelog Changelog, files []string) (mixes []mixedState) {
	changes := map[*repository][]int{}
	for _, file := range files {
		for _, edit := range h.log.edits[file] {
			r := h.log.steps[edit.position].repository
			changes[r] = append(changes[r], edit.position)
		}
	}
	if len(changes) < 2 {
		return nil
	}
	for _, r := range h.log.repositories {
		slices.Sort(changes[r])
		// Before its first commit a repository gives nothing, as it does when it cannot be fetched.
		positions := append(slices.Compact(changes[r]), len(h.log.steps))
		for _, entry := range changelog {
			if !entry.Committed() || len(positions) == 1 {
				continue
			}
			at := h.stateOf(entry).position
			inLog, _ := slices.BinarySearch(positions, at)
			for i, position := range positions {
				if i != inLog {
					mixes = append(mixes, mixedState{state{at, r, position}, entry, max(i-inLog, inLog-i)})
				}
			}
		}
	}
	slices.SortStableFunc(mixes, func(a, b mixedState) int { return cmp.Compare(a.distance, b.distance) })
	return mixes[:min(len(mixes), maxMixedStates)]
}
