package view

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/web/md"
)

// A model reads all of llms.txt at once, so it lists at most this many events,
// and past that at most this many services.
const (
	mostIndexedEvents   = 300
	mostIndexedServices = 2000
)

// Index returns llms.txt: a title, a summary, and lists of links under headings.
func (p *Portal) Index() []byte {
	var doc md.Document
	s := p.Snapshot
	doc.Heading(1, md.Text(p.Title()))
	doc.Paragraph("> " + joinStated(" ", "Event contracts: "+counted(len(s.Events), "event")+" of "+counted(len(s.Services), "service")+".", md.Text(excerpt(s.Config.Description))))
	doc.Paragraph("The page of an event or a service is also Markdown, at its address with `.md` added. " +
		"An event's has its meaning, owner, promises, fields, examples, subscribers and manual. " +
		"An MCP server at " + md.Code(p.Absolute("/mcp")) + " searches, compares versions and checks payloads.")
	if len(s.Events) <= mostIndexedEvents {
		p.listEvents(&doc, "Events", s.Events)
	} else {
		doc.Heading(2, "Services")
		for _, service := range first(s.Services, mostIndexedServices) {
			note := joinStated(" ", counted(len(service.Events), "event")+".", md.Text(serviceExcerpt(service)))
			doc.Fact(0, p.markdownLink(service.Title, service.Path()), note, "")
		}
		if len(s.Services) > mostIndexedServices {
			doc.Item(0, md.Link("All services", p.Absolute("/api/v1/services")), "JSON, paged")
		}
	}
	doc.Heading(2, "Optional")
	doc.Item(0, md.Link("OpenAPI description", p.Absolute("/api/v1/openapi.json")), "The JSON API, with search and filters")
	doc.Item(0, md.Link("Deprecations", p.Absolute("/api/v1/deprecations")), "The events and fields that are going away, as JSON")
	return doc.Bytes()
}

// ServiceMarkdown returns a service as Markdown, with links to all of its events.
func (p *Portal) ServiceMarkdown(service *catalog.Service) []byte {
	var doc md.Document
	doc.Heading(1, md.Text(service.Title))
	for _, text := range slices.Compact([]string{service.Summary, service.Description}) {
		doc.Prose(text)
	}
	doc.Heading(2, "At a glance")
	doc.Fact(0, "Id", md.Code(service.ID), "")
	doc.Fact(0, "Version", stated(service.Contract.Version, md.Text), "")
	doc.Fact(0, "Owner", ownerText(service.Owner, service.Contract.Owner), "")
	if service.Domain != nil {
		doc.Fact(0, "Domain", md.Text(service.Domain.Title), "")
	}
	doc.Fact(0, "Described in", md.Codes(service.Files), "")
	doc.Fact(0, "Page", md.Link(service.Title, p.Absolute(service.Path())), "")

	p.listEvents(&doc, "Sends", service.Sends)
	p.listEvents(&doc, "Receives", service.Receives)
	used := map[string]bool{}
	for _, event := range slices.Concat(service.Sends, service.Receives) {
		used[event.ID] = true
	}
	p.listEvents(&doc, "Defines", slices.DeleteFunc(slices.Clone(service.Events), func(e *catalog.Event) bool { return used[e.ID] }))
	if service.Manual != nil {
		doc.Heading(2, "Manual")
		doc.Prose(service.Manual.Body)
	}
	return doc.Bytes()
}

func (p *Portal) listEvents(doc *md.Document, title string, events []*catalog.Event) {
	if len(events) > 0 {
		doc.Heading(2, title)
	}
	for _, event := range events {
		standing := joinStated(", ", event.Service.Title, cmp.Or(event.Version(), "unversioned"), string(event.Status(p.Today)))
		doc.Fact(0, p.markdownLink(event.Title(), EventPath(event)), md.Text(joinStated(" ", standing+".", gist(event))), "")
	}
}
