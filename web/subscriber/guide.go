package subscriber

import (
	"cmp"
	"net/url"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/payload/fixture"
)

// GuideSuffix follows an event's path in the URL of its Guide.
const GuideSuffix = "/build"

// defaultService stands in for the subscriber's id until one is given.
const defaultService = "my-service"

// Guide is all three steps for one event, with the choices that the reader has made.
type Guide struct {
	Event    *catalog.Event
	Portal   Portal
	Language Language
	Steps

	Subscription Subscription
	Files        []File
	// Fields can be ticked, and MoreFields counts those that are not offered.
	Fields     []catalog.Row
	MoreFields int
	// Lines are the subscription's.
	Lines string

	// Read is nil if there is no such command.
	Read *ReadCommand
}

// NewGuide takes the reader's choices from the query: language, file, service and uses.
// It passes over any that the event does not offer.
func NewGuide(event *catalog.Event, pack *fixture.Pack, packErr error, portal Portal, query url.Values) *Guide {
	g := &Guide{Event: event, Portal: portal, Language: LanguageByID(query.Get("language")), Files: FilesFor(event), Read: ReadCommandFor(event)}
	g.Steps = StepsFor(event, pack, packErr, g.Language, portal)

	chosen := slices.IndexFunc(g.Files, func(f File) bool { return f.ID == query.Get("file") })
	g.Subscription = Subscription{File: g.Files[max(0, chosen)].ID, Service: cmp.Or(catalog.Slug(query.Get("service")), defaultService)}
	g.Fields, g.MoreFields = FieldChoices(event)
	for _, row := range g.Fields {
		if slices.Contains(query["uses"], row.Path) {
			g.Subscription.Uses = append(g.Subscription.Uses, row.Path)
		}
	}
	g.Lines = g.Subscription.Lines(event)
	return g
}
