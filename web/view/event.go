package view

import (
	"cmp"
	"net/url"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/example"
	"eventbook/catalog/fixture"
	"eventbook/catalog/lint"
	"eventbook/catalog/registry"
	"eventbook/catalog/usage"
)

// The event page shows at most this many of each, so that its size is bounded.
const (
	mostExamples      = 30
	mostEventFindings = 50
	mostChannels      = 50
	partiesPerPage    = 50
	choicesPerPage    = 50
)

// Event is what a handler knows for an event's page.
type Event struct {
	*catalog.Event
	Past    Past
	Checked []example.Checked
	Review  lint.Review
	// Pack is nil when NoPack says why there is none.
	Pack   *fixture.Pack
	NoPack error
	// Flows are those in which the event occurs.
	Flows []catalog.Appearance
	// Commit and EditURL are empty when unknown.
	Commit, EditURL string
	// Query chooses the page of a long list of subscribers.
	Query url.Values
}

// eventView is an event's page, with all that its sections share.
type eventView struct {
	*Portal
	Event
	layout  catalog.Layout
	status  catalog.Status
	servers []*catalog.Server
	payload payloadView
	words   placedWords
	// registered and readership are empty unless a schema registry and Prometheus are followed.
	registered []registry.Link
	readership *usage.Use

	ownManual, serviceManual manualView
}

func (p *Portal) newEventView(event Event) *eventView {
	v := &eventView{Portal: p, Event: event, layout: event.Layout(), status: event.Status(p.Today)}
	if current := p.Snapshot.Event(event.ID); current != nil {
		p.indexed = slices.Contains(current.Versions, event.Event)
	}
	v.servers = serversOf(event.Event)
	v.payload = v.splitPayload()
	return v
}

// EventPage returns the page of one version of an event.
func (p *Portal) EventPage(event Event) Page {
	v := p.newEventView(event)
	v.words = v.placeWords()
	v.registered, v.readership = p.Running.Links(event.Event), p.Running.Use(event.Event)
	v.payload.Data.Since = v.arrivals()
	v.linkIntoPast()
	v.ownManual, v.serviceManual = manualsOf(event.Event)

	title := event.Title()
	if v.old() {
		title += " " + event.Version()
	}
	return Page{
		Title:       title,
		Description: gist(event.Event),
		Head:        p.eventLinks(),
		Side:        p.eventNav(event.Event),
		Contents:    v.contents(),
		Follows:     where("event", event.ID),
		Body:        v.body(),
	}
}

// gist returns what an event means, as a line of plain text.
func gist(event *catalog.Event) string {
	return firstWords(cmp.Or(event.Message.Summary, event.Contract.Meaning.Get(), event.Message.Description), longestLead)
}

func (v *eventView) old() bool { return v.Event.Event != v.Latest() }

func (v *eventView) contents() []Entry {
	entries := []Entry{
		{ID: "promises", Title: "Promises"},
		{ID: "fields", Title: "Fields"},
		{ID: "envelope", Title: "Envelope"},
		{ID: "examples", Title: "Examples"},
		{ID: "parties", Title: "Publishers and subscribers"},
	}
	if v.readership != nil {
		entries = append(entries, Entry{ID: "usage", Title: "Usage"})
	}
	if len(v.Flows) > 0 {
		entries = append(entries, Entry{ID: "flows", Title: "Flows"})
	}
	if v.hasConnection() {
		entries = append(entries, Entry{ID: "connection", Title: "Connection"})
	}
	if v.hasRegistry() {
		entries = append(entries, Entry{ID: "registry", Title: "Schema registry"})
	}
	entries = append(entries, Entry{ID: "manual", Title: "Manual"})
	entries = append(entries, v.manualEntries()...)
	entries = append(entries, Entry{ID: "history", Title: "History"})
	entries = append(entries, Entry{ID: "build", Title: "Start building"}, Entry{ID: "readiness", Title: "Readiness"})
	return append(entries, Entry{ID: "findings", Title: "Findings"}, Entry{ID: "source", Title: "Source"})
}

func (v *eventView) trail() []Link {
	links := []Link{{"Events", "/events"}}
	if v.Domain != nil {
		links = append(links, Link{v.Domain.Title, v.Domain.Path()})
	}
	return append(links, Link{v.Service.Title, v.Service.Path()})
}

// headGaps returns the line that lists what the head lacks, or "".
func (v *eventView) headGaps() string {
	var gaps []string
	lacks := func(missing bool, what string) {
		if missing {
			gaps = append(gaps, what)
		}
	}
	lacks(len(v.words.Lead) == 0, "meaning")
	lacks(v.Version() == "", "version")
	lacks(v.Owner == nil, "owner")
	lacks(len(v.Channels) == 0, "channel")
	lacks(len(v.servers) == 0, "server")
	return listed("Not stated", gaps)
}

// ChoicePage offers the events that one name may mean.
func (p *Portal) ChoicePage(name string, events []*catalog.Event, query url.Values) Page {
	events, pager := Paginate(events, choicesPerPage, query)
	return Page{Title: name, Body: p.choice(name, events, pager)}
}

// first returns at most n items.
func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }
