package eventview

import (
	"net/url"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/payload/fixture"
)

// Details is what a handler gathers for an event's page and its Markdown. A card does without.
type Details struct {
	CheckedExamples []example.Checked
	Review          lint.Review
	// Fixtures is nil when FixturesErr says why there are none.
	Fixtures    *fixture.Pack
	FixturesErr error
	// Flows are those in which the event occurs.
	Flows []catalog.FlowAppearance
	// Commit and EditURL are empty when unknown.
	Commit, EditURL string
	// Query chooses the page of a long list of subscribers.
	Query url.Values
}

// View is a Summary with the event's fields, promises, servers and manuals.
type View struct {
	Summary
	Details
	FieldIndex catalog.FieldIndex
	Promises   Promises
	Servers    []*catalog.Server

	OwnManual, ServiceManual Manual
}

// New works out the whole view of an event.
func New(summary Summary, details Details) *View {
	event := summary.Event
	v := &View{Summary: summary, Details: details, FieldIndex: event.FieldIndex(), Promises: PromisesOf(event), Servers: serversOf(event)}
	v.OwnManual, v.ServiceManual = manualsOf(event)
	return v
}
