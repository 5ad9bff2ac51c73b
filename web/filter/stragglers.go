package filter

import (
	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
)

// Stragglers returns the subscribers that still expect an event under a name or on an address
// that it has left. The changelog is empty without git.
func Stragglers(snapshot *catalog.Snapshot, event *catalog.Event, changelog history.Changelog) []catalog.Party {
	var names []string
	var changes []change.Change
	for _, entry := range changelog {
		names, changes = append(names, entry.Name), append(changes, entry.Changes...)
	}
	return change.Stragglers(snapshot, event, names, changes)
}
