package history

import (
	"context"

	"eventbook/catalog"
)

// MaxStatesFromGit is how many states States loads that the snapshot does not hold.
const MaxStatesFromGit = 100

// States returns the contracts that the event has had: the last of each version,
// and then, latest first, those that an edit replaced without a new version.
func (t *Timeline) States(ctx context.Context) ([]*catalog.Event, error) {
	states := append([]State{}, t.Versions...)
	for _, entry := range t.Entries {
		states = append(states, State{Version: entry.Version, Entry: entry})
	}
	var events []*catalog.Event
	seen, fromGit := map[[2]string]bool{}, 0
	for _, state := range states {
		key := [2]string{state.Version, state.Pin()}
		if seen[key] || state.Event == nil && fromGit == MaxStatesFromGit {
			continue
		}
		seen[key] = true
		if state.Event == nil {
			fromGit++
		}
		event, err := t.Load(ctx, state)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}
