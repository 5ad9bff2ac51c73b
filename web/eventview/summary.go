package eventview

import (
	"eventbook/catalog"
	"eventbook/catalog/check/retire"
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
	Past  Past
	State State
	// Status and Deprecation are those of today, also for a state from git.
	Status      catalog.Status
	Deprecation catalog.Deprecation
	// Replacement is empty unless the event is ending and something takes its place.
	Replacement retire.Successor
	// Fault is the error for which this is the last good contract, or nil.
	Fault *catalog.Finding
	// Stale reports that the contract comes from a source that cannot be updated.
	Stale   bool
	Notices Notices

	// serviceExists is false for a state from git whose service is gone too.
	serviceExists bool
}

// Summarize works out how an event stands. For an event of the snapshot, past may be zero.
func Summarize(c Catalog, event *catalog.Event, past Past) Summary {
	s := Summary{
		Event: event, Past: past, State: stateOf(event),
		Status: event.Status(c.Today), Deprecation: event.Lifecycle().Deprecation, Fault: event.Unreadable,
	}
	if event.Historical != nil && event.Historical.Current != nil {
		// Its status comes from today's files, so it is only as sure as they are.
		s.Fault = event.Historical.Current.Unreadable
	}
	s.serviceExists = event.Historical == nil || c.Snapshot.Service(event.Service.ID) != nil
	if s.isEnding() {
		s.Replacement = retire.SuccessorOf(c.Snapshot, event)
	}
	s.addStateNotices(c.Today)
	s.addTroubleNotices(c)
	s.Notices.sortBySeverity()
	return s
}

// IsOldVersion reports whether the event has a later version or state.
func (s *Summary) IsOldVersion() bool { return s.Event != s.Latest() }

// Mark is a word or two that stands beside the status, where a notice has no room or may be out of sight.
type Mark struct {
	Text     string
	Severity catalog.Severity
}

// Marks returns the marks that qualify the status.
func (s *Summary) Marks() (marks []Mark) {
	add := func(applies bool, text string, severity catalog.Severity) {
		if applies {
			marks = append(marks, Mark{text, severity})
		}
	}
	add(s.State == Removed, "removed", catalog.Error)
	add(s.State == Superseded, "superseded", catalog.Info)
	add(s.Fault != nil, "unreadable", catalog.Error)
	add(s.Stale, "stale", catalog.Warning)
	add(len(s.Publishers) == 0 && s.Notices.Find(NoticeMissingSource) != nil, "source missing", catalog.Warning)
	add(s.Past.LostPin, "pin lost", catalog.Warning)
	return marks
}
