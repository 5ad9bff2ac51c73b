package eventpage

import (
	"eventbook/catalog/external/registry"
	"eventbook/catalog/external/usage"
	"eventbook/web/eventview"
	"eventbook/web/view"
	"eventbook/web/view/event/fieldtable"
	"eventbook/web/wording"
)

// The event page shows at most this many of each, so that its size is bounded.
const (
	maxExamples      = 30
	maxEventFindings = 50
	maxChannels      = 50
	partiesPerPage   = 50
)

// eventPage is an event's page, with all that its sections share.
type eventPage struct {
	*view.Portal
	*eventview.View
	Payload fieldtable.Payload
	terms   []eventview.Term
	top     topDescriptions
	// subjects and usage are empty unless a schema registry and Prometheus are followed.
	subjects []registry.Link
	usage    *usage.EventUsage
}

func newEventPage(p *view.Portal, v *eventview.View) *eventPage {
	return &eventPage{Portal: p, View: v, Payload: fieldtable.PayloadOf(v)}
}

// Page returns the page of one version of an event.
func Page(p *view.Portal, eventView *eventview.View) view.Page {
	v, event := newEventPage(p, eventView), eventView.Event
	v.terms = v.PromiseTerms()
	v.top = v.chooseTopDescriptions()
	v.subjects, v.usage = p.Running.SubjectsOf(event), p.Running.UsageOf(event)
	v.Payload.Data.Since = v.fieldsSince()
	v.linkRemovedPagesToPreview()

	title := event.Title()
	if v.IsOldVersion() {
		title += " " + event.Version()
	}
	return view.Page{
		Title:       title,
		Description: wording.EventSummary(event),
		Head:        eventLinks(p),
		OwnNotices:  true,
		Side:        p.EventNav(event),
		Contents:    v.contents(),
		Follows:     view.FilterQuery("event", event.ID),
		Body:        v.body(),
	}
}

func (v *eventPage) contents() (c view.Contents) {
	c.Add(true, "promises", "Promises")
	c.Add(true, "fields", "Fields")
	c.Add(true, "envelope", "Envelope")
	c.Add(true, "examples", "Examples")
	c.Add(len(v.Message.Webhook.Responses) > 0, "response", "Response")
	c.Add(true, "parties", "Publishers and subscribers")
	c.Add(v.usage != nil, "usage", "Usage")
	c.Add(len(v.Flows) > 0, "flows", "Flows")
	c.Add(v.hasConnection(), "connection", "Connection")
	c.Add(v.hasRegistry(), "registry", "Schema registry")
	c.Add(true, "manual", "Manual")
	c = append(c, v.manualEntries()...)
	c.Add(true, "history", "History")
	c.Add(true, "build", "Start building")
	c.Add(true, "readiness", "Readiness")
	c.Add(true, "findings", "Findings")
	c.Add(true, "source", "Source")
	return c
}

func (v *eventPage) breadcrumbs() []view.Link {
	links := []view.Link{{Title: "Events", Path: "/events"}}
	if v.Domain != nil {
		links = append(links, view.Link{Title: v.Domain.Title, Path: v.Domain.Path()})
	}
	return append(links, view.Link{Title: v.Service.Title, Path: v.Service.Path()})
}

// missingInHead returns the line that lists what the head lacks, or "".
func (v *eventPage) missingInHead() string {
	var gaps []string
	lacks := func(missing bool, what string) {
		if missing {
			gaps = append(gaps, what)
		}
	}
	lacks(len(v.top.Lead) == 0 && v.Message.Summary+v.Message.Description == "", "meaning")
	lacks(v.Version() == "", "version")
	lacks(v.Owner == nil, "owner")
	lacks(len(v.Channels) == 0, "channel")
	lacks(len(v.Servers) == 0 && v.NeedsServer(), "server")
	return wording.ListSentence("Not stated", gaps)
}
