package eventpage

import (
	"eventbook/catalog/external/registry"
	"eventbook/catalog/external/usage"
	"eventbook/web/eventview"
	"eventbook/web/view"
	"eventbook/web/view/wording"
)

// The event page shows at most this many of each, so that its size is bounded.
const (
	maxExamples      = 30
	maxEventFindings = 50
	maxChannels      = 50
	partiesPerPage   = 50
)

// eventView is an event's page, with all that its sections share.
type eventView struct {
	*eventview.Sheet
	words placedWords
	// registered and readership are empty unless a schema registry and Prometheus are followed.
	registered []registry.Link
	readership *usage.Use
}

// Page returns the page of one version of an event.
func Page(p *view.Portal, event eventview.Event) view.Page {
	v := &eventView{Sheet: eventview.New(p, event)}
	v.words = v.placeWords()
	v.registered, v.readership = p.Running.Links(event.Event), p.Running.Use(event.Event)
	v.Payload.Data.Since = v.arrivals()
	v.linkIntoPast()

	title := event.Title()
	if v.Old() {
		title += " " + event.Version()
	}
	return view.Page{
		Title:       title,
		Description: wording.Gist(event.Event),
		Head:        eventLinks(p),
		Side:        p.EventNav(event.Event),
		Contents:    v.contents(),
		Follows:     view.Where("event", event.ID),
		Body:        v.body(),
	}
}

func (v *eventView) contents() (c view.Contents) {
	c.Add(true, "promises", "Promises")
	c.Add(true, "fields", "Fields")
	c.Add(true, "envelope", "Envelope")
	c.Add(true, "examples", "Examples")
	c.Add(true, "parties", "Publishers and subscribers")
	c.Add(v.readership != nil, "usage", "Usage")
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

func (v *eventView) trail() []view.Link {
	links := []view.Link{{Title: "Events", Path: "/events"}}
	if v.Domain != nil {
		links = append(links, view.Link{Title: v.Domain.Title, Path: v.Domain.Path()})
	}
	return append(links, view.Link{Title: v.Service.Title, Path: v.Service.Path()})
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
	lacks(len(v.Servers) == 0, "server")
	return wording.Listed("Not stated", gaps)
}
