package mdpage

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/markdown/mdwriter"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// A model reads all of llms.txt at once, so it lists at most this many events,
// and past that at most this many services.
const (
	maxIndexedEvents   = 300
	maxIndexedServices = 2000
)

// Index returns llms.txt: a title, a summary, and lists of links under headings.
func Index(p *view.Portal) []byte {
	var doc mdwriter.Document
	s := p.Snapshot
	doc.Heading(1, mdwriter.Text(p.Title()))
	doc.Paragraph("> " + wording.Join(" ", "Event contracts: "+wording.Count(len(s.Events), "event")+" of "+wording.Count(len(s.Services), "service")+".", mdwriter.Text(wording.Excerpt(s.Config.Description))))
	writeNotices(p, &doc, p.Catalog().Notices())
	about := "The page of an event or a service is also Markdown, at its address with `.md` added. " +
		"An event's has its meaning, owner, promises, fields, examples, subscribers and manual."
	if !p.Static {
		about += " An MCP server at " + mdwriter.Code(p.Absolute("/mcp")) + " searches, compares versions and checks payloads."
	}
	doc.Paragraph(about)
	if len(s.Events) <= maxIndexedEvents {
		listEvents(p, &doc, "Events", s.Events)
	} else {
		doc.Heading(2, "Services")
		for _, service := range view.First(s.Services, maxIndexedServices) {
			note := wording.Join(" ", wording.Count(len(service.Events), "event")+".", mdwriter.Text(wording.ServiceExcerpt(service)))
			doc.Fact(0, markdownLink(p, service.Title, service.Path()), note, "")
		}
		if len(s.Services) > maxIndexedServices && !p.Static {
			doc.Item(0, mdwriter.Link("All services", p.Absolute("/api/v1/services")), "JSON, paged")
		}
	}
	doc.Heading(2, "Optional")
	if p.Static {
		doc.Item(0, mdwriter.Link("The whole catalog", p.Absolute("/api/v1/catalog")), "One JSON document")
		return doc.Bytes()
	}
	doc.Item(0, mdwriter.Link("OpenAPI description", p.Absolute("/api/v1/openapi.json")), "The JSON API, with search and filters")
	doc.Item(0, mdwriter.Link("Deprecations", p.Absolute("/api/v1/deprecations")), "The events and fields that are going away, as JSON")
	return doc.Bytes()
}

// Service returns a service as Markdown, with links to all of its events.
func Service(p *view.Portal, service *catalog.Service) []byte {
	var doc mdwriter.Document
	doc.Heading(1, mdwriter.Text(service.Title))
	writeNotices(p, &doc, p.Catalog().Notices())
	readLinksFrom(p, &doc, service.At.File)
	for _, text := range slices.Compact([]string{service.Summary, service.Description}) {
		doc.Prose(text)
	}
	doc.Heading(2, "At a glance")
	doc.Fact(0, "Id", mdwriter.Code(service.ID), "")
	doc.Fact(0, "Version", factText(service.Contract.Version, mdwriter.Text), "")
	doc.Fact(0, "Owner", ownerText(service.Owner, service.Contract.Owner), "")
	if service.Domain != nil {
		doc.Fact(0, "Domain", domainText(service.Domain), "")
	}
	doc.Fact(0, "Described in", mdwriter.Codes(service.Files), "")
	doc.Fact(0, "Page", mdwriter.Link(service.Title, p.Absolute(service.Path())), "")

	listEvents(p, &doc, "Sends", service.Sends)
	listEvents(p, &doc, "Receives", service.Receives)
	listEvents(p, &doc, "Defines", view.OnlyDefined(service))
	if service.Manual != nil {
		doc.Heading(2, "Manual")
		writeManual(p, &doc, service.Manual)
	}
	return doc.Bytes()
}

func listEvents(p *view.Portal, doc *mdwriter.Document, title string, events []*catalog.Event) {
	if len(events) > 0 {
		doc.Heading(2, title)
	}
	for _, event := range events {
		standing := wording.Join(", ", event.Service.Title, cmp.Or(event.Version(), "unversioned"), string(event.Status(p.Today)))
		doc.Fact(0, markdownLink(p, event.Title(), eventview.PathOf(event)), mdwriter.Text(wording.Join(" ", standing+".", wording.EventSummary(event))), "")
	}
}
