package eventview

import (
	"net/url"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/history"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/payload/fixture"
	"eventbook/web/live"
	"eventbook/web/view"
)

// Past is what a page knows of an event's history.
type Past struct {
	*live.EventHistory
	// State is the one on show, and Pinned reports that its link carries a pin.
	State  history.State
	Pinned bool
	// LostPin reports that the link has a pin which matches no state of its version.
	LostPin bool
	// Reading and Failed say why the story holds only the versions that lie side by side.
	Reading, Failed bool
}

// Event is what a handler knows for an event's page.
type Event struct {
	*catalog.Event
	Past            Past
	CheckedExamples []example.Checked
	Review          lint.Review
	// Fixtures is nil when NoPack says why there is none.
	Fixtures    *fixture.Pack
	FixturesErr error
	// Flows are those in which the event occurs.
	Flows []catalog.FlowAppearance
	// Commit and EditURL are empty when unknown.
	Commit, EditURL string
	// Query chooses the page of a long list of subscribers.
	Query url.Values
}

// View is an event with all that its page, its card and its Markdown share.
type View struct {
	*view.Portal
	Event
	Layout   catalog.FieldIndex
	Standing catalog.Status
	Servers  []*catalog.Server
	Payload  Payload

	OwnManual, ServiceManual Manual
}

// New works out the sheet of an event.
func New(p *view.Portal, event Event) *View {
	s := &View{Portal: p, Event: event, Layout: event.FieldIndex(), Standing: event.Status(p.Today)}
	s.Servers = serversOf(event.Event)
	s.Payload = s.splitPayload()
	s.OwnManual, s.ServiceManual = manualsOf(event.Event)
	return s
}

// IsOldVersion reports whether the event has a later version or state.
func (s *View) IsOldVersion() bool { return s.Event.Event != s.Latest() }

// serversOf returns the servers of an event's channels, each once.
func serversOf(event *catalog.Event) []*catalog.Server {
	routes := make([]*catalog.Route, len(event.Channels))
	for i, carriage := range event.Channels {
		routes[i] = carriage.Route
	}
	return view.ServersOn(routes)
}
