package eventview

import (
	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/source"
	"eventbook/web/live"
)

// Catalog is the catalog on the day for which a view is made.
type Catalog struct {
	Snapshot *catalog.Snapshot
	// Sources may be nil.
	Sources *source.View
	Today   catalog.Date
}

// Past is what is known of an event's history, and of the link that led to it.
type Past struct {
	// EventHistory is always set for a state from git. Otherwise only a page has it.
	*live.EventHistory
	// State is the one on show, and Pinned reports that its link carries a pin.
	State  history.State
	Pinned bool
	// LostPin reports that the link has a pin which matches no state.
	LostPin bool
	// Reading and Failed say why EventHistory holds only the versions that are in the files.
	Reading, Failed bool
}

// Summary says how one version of an event stands today. It is cheap enough for a list.
type Summary struct {
	*catalog.Event
	Past Past
	// Status is that of today, also for a state from git.
	Status catalog.Status
}

// Summarize works out how an event stands. For an event of the snapshot, past may be zero.
func Summarize(c Catalog, event *catalog.Event, past Past) Summary {
	return Summary{Event: event, Past: past, Status: event.Status(c.Today)}
}

// IsOldVersion reports whether the event has a later version or state.
func (s *Summary) IsOldVersion() bool { return s.Event != s.Latest() }
