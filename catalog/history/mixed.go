package history

import (
	"cmp"
	"slices"

	"eventbook/catalog"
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

// possibleMixes returns the states in which an event's files may have met, the likeliest first.
func (h *History) possibleMixes(changelog Changelog) (states []unlistedState) {
	needed := fileSet{}
	for _, entry := range changelog {
		needed.add(entry.Origin.Files...)
	}
	files := needed.sorted()
	var mixes []mixedState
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
	for _, mix := range mixes[:min(len(mixes), maxMixedStates)] {
		isMeant := func(event *catalog.Event) bool { return event.ID == mix.near.ID }
		states = append(states, unlistedState{state: mix.state, files: files, near: mix.near, commit: mix.near.Commit, isMeant: isMeant})
	}
	return states
}
