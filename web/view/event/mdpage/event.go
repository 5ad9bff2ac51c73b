package mdpage

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/markdown/mdwriter"
	"eventbook/web/view"
	"eventbook/web/view/event/fieldtable"
	"eventbook/web/wording"
)

// eventWriter writes as Markdown what the page of an event says. It shows every
// description whole and every list in full, since no screen has to hold them.
type eventWriter struct {
	*view.Portal
	*eventview.View
	Payload fieldtable.Payload
	doc     mdwriter.Document
}

// Event returns one version of an event as Markdown.
func Event(p *view.Portal, event *eventview.View) []byte {
	t := &eventWriter{Portal: p, View: event, Payload: fieldtable.PayloadOf(event)}
	readLinksFrom(p, &t.doc, event.Message.At.File)
	t.writeHead()
	t.writePromises()
	t.writeFields()
	t.writeEnvelope()
	t.writeExamples()
	t.writeResponses()
	t.writeParties()
	t.writeConnection()
	t.writeManuals()
	t.writeFindings()
	t.writeSource()
	return t.doc.Bytes()
}

// markdownLink leads to the Markdown of what has a path.
func markdownLink(p *view.Portal, title, path string) string {
	return mdwriter.Link(title, p.Absolute(path+view.MarkdownSuffix))
}

func (t *eventWriter) writeHead() {
	doc, message := &t.doc, t.Message
	doc.Heading(1, mdwriter.Text(t.Event.Title()))
	writeNotices(t.Portal, doc, t.View.Notices)
	for _, text := range slices.Compact([]string{message.Summary, t.Contract.Meaning.Get(), message.Description}) {
		if !wording.SameWords(text, t.Event.Title()) {
			doc.Prose(text)
		}
	}
	doc.Heading(2, "At a glance")
	doc.Fact(0, "Name", mdwriter.Code(t.Name()), "")
	doc.Fact(0, "Id", mdwriter.Code(t.ID), "")
	doc.Fact(0, "Kind", string(message.Kind), "")
	doc.Fact(0, "Version", cmp.Or(factText(t.Contract.Version, mdwriter.Text), "not stated"), "")
	for _, other := range t.Versions {
		if other.Version() != t.Version() {
			link := markdownLink(t.Portal, cmp.Or(other.Version(), "unversioned"), eventview.PathOf(other))
			doc.Item(1, "Other version: "+link+", "+string(other.Status(t.Today)), "")
		}
	}
	doc.Fact(0, "Status", string(t.Status)+fromText(cmp.Or(t.Lifecycle().Status, &catalog.Fact[catalog.Status]{}).From), "")
	t.writeDeprecation(1, t.Deprecation, t.successorText())
	for _, mark := range t.Marks() {
		doc.Item(1, wording.Capitalize(mark.Text), "")
	}
	doc.Fact(0, "Service", markdownLink(t.Portal, t.Service.Title, t.Service.Path()), "")
	doc.Fact(0, "Owner", ownerText(t.Owner, t.Contract.Owner), "")
	if t.Domain != nil {
		doc.Fact(0, "Domain", domainText(t.Domain), "")
	}
	doc.Fact(0, "Tags", mdwriter.Codes(message.Tags), "")
	t.writeAnnotations(0, message.Annotations)
}

func (t *eventWriter) successorText() string {
	successor := t.Replacement
	if successor.Event == nil {
		return mdwriter.Code(successor.Name)
	}
	return markdownLink(t.Portal, successor.Name, eventview.PathOf(successor.Event))
}

func (t *eventWriter) writeDeprecation(depth int, d catalog.Deprecation, successor string) {
	date := func(day catalog.Date) string { return string(day) }
	t.doc.Fact(depth, "Deprecated from", factText(d.Since, date), "")
	t.doc.Fact(depth, "Last day", factText(d.Sunset, date), "")
	t.doc.Fact(depth, "Replaced by", successor, "")
	t.doc.Fact(depth, "Deprecation note", "", d.Note.Get())
}

func (t *eventWriter) writePromises() {
	doc := &t.doc
	doc.Heading(2, "Promises")
	t.writeTerms(0, t.PromiseTerms())
	doc.Paragraph(wording.ListSentence("Not stated", t.MissingPromises()))
}

func (t *eventWriter) writeManuals() {
	doc := &t.doc
	own, service := t.OwnManual, t.ServiceManual
	doc.Heading(2, "Manual")
	if own.Manual != nil {
		doc.Heading(3, "About this event")
		writeManual(t.Portal, doc, own.Manual)
	}
	if service.Manual != nil || t.Service.Description != "" {
		doc.Heading(3, "About "+mdwriter.Text(t.Service.Title))
		doc.Paragraph(mdwriter.Text(t.ServiceManualNote()))
		readLinksFrom(t.Portal, doc, t.Service.At.File)
		doc.Prose(t.Service.Description)
		writeManual(t.Portal, doc, service.Manual)
	}
	if links := t.Links(); len(links) > 0 {
		doc.Heading(3, "See also")
		for _, link := range links {
			doc.Item(0, mdwriter.Link(cmp.Or(link.Title, wording.ShortURL(link.URL)), link.URL), "")
		}
	}
	doc.Paragraph(t.MissingTopicsText())
}

func (t *eventWriter) writeFindings() {
	if len(t.Review.Findings) > 0 {
		t.doc.Heading(2, "Findings")
	}
	for _, f := range t.Review.Findings {
		t.doc.Item(0, string(f.Severity)+" "+mdwriter.Code(string(f.Rule))+" at "+mdwriter.Code(wording.FileLine(f.Position))+": "+mdwriter.Text(f.Message), "")
		t.doc.Fact(1, "Fix", mdwriter.Text(f.Fix), "")
	}
}

func (t *eventWriter) writeSource() {
	doc, page := &t.doc, strings.TrimSuffix(t.Path, view.MarkdownSuffix)
	doc.Heading(2, "Source")
	doc.Fact(0, "Contract", wording.Join(", ", mdwriter.Code(wording.FileLine(t.Message.At)), mdwriter.Text(t.Spec())), "")
	if payload := t.Message.Payload; payload != nil {
		doc.Fact(0, "Schema", mdwriter.Code(wording.FileLine(payload.Position())), "")
	}
	if guess := t.Message.Guess; guess != nil {
		doc.Fact(0, "Why an event", mdwriter.Text(guess.Sentence()), "")
		doc.Fact(0, "To overrule that in "+catalog.ConfigFile, mdwriter.Code(guess.Overrule()), "")
	}
	if t.Manual != nil {
		doc.Fact(0, "Manual", mdwriter.Code(t.Manual.At.File), "")
	}
	doc.Fact(0, "Commit", mdwriter.Code(t.Commit), "")
	// All states of an event share one history, of which an export would otherwise hold a copy for each.
	links := []string{mdwriter.Link("page", t.Absolute(page)), mdwriter.Link("pinned page", t.Absolute(t.PinnedPath())),
		mdwriter.Link("history", t.Absolute("/api/v1"+t.Event.Path()+"/history")), mdwriter.Link("JSON", t.Absolute("/api/v1"+page))}
	if fieldtable.Downloadable(t.Message.Payload) {
		links = append(links, mdwriter.Link("schema", t.Absolute(page+"/schema")))
	}
	doc.Fact(0, "Also as", strings.Join(links, ", "), "")
}

// domainText names a domain and those that it lies in.
func domainText(d *catalog.Domain) string {
	if d.Parent == nil {
		return mdwriter.Text(d.Title)
	}
	return mdwriter.Text(d.Title) + ", in " + domainText(d.Parent)
}

// factText spells a fact with where it came from, or returns "" when it is not stated.
func factText[T any](fact *catalog.Fact[T], spell func(T) string) string {
	if fact == nil {
		return ""
	}
	return spell(fact.Value) + fromText(fact.From)
}

func fromText(source string) string {
	if source == "" {
		return ""
	}
	return " (from " + mdwriter.Text(source) + ")"
}

func ownerText(team *catalog.Team, fact *catalog.Fact[catalog.Owner]) string {
	if team == nil {
		return "not stated"
	}
	name := mdwriter.Text(team.Name)
	if fact != nil {
		name += fromText(fact.From)
	}
	return wording.Join(", ", name, mdwriter.Code(team.Email), mdwriter.Code(team.Chat), mdwriter.Code(team.URL))
}
