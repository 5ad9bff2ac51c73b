package mdpage

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/web/md"
	"eventbook/web/view"
	"eventbook/web/view/phrase"
	"eventbook/web/view/sheet"
)

func (t *eventText) writeParties() {
	t.doc.Heading(2, "Publishers and subscribers")
	t.doc.Paragraph(t.PartyCounts() + ".")
	exchange := t.Exchange()
	for _, request := range exchange.Requests {
		t.doc.Fact(0, "It is the reply to", markdownLink(t.Portal, request.Title(), view.EventPath(request)), "")
	}
	for _, reply := range exchange.Replies {
		t.doc.Fact(0, "It is answered by", markdownLink(t.Portal, reply.Title(), view.EventPath(reply)), "")
	}
	for _, appearance := range t.Flows {
		t.doc.Fact(0, "It is a step of the flow", md.Link(appearance.Flow.Title, t.Absolute(appearance.Flow.Path())), "")
	}
	for _, party := range sheet.Distinct(t.Publishers) {
		t.writeParty("Publisher", party)
	}
	for _, party := range sheet.Distinct(t.Subscribers) {
		t.writeParty("Subscriber", party)
	}
}

func (t *eventText) writeParty(role string, party catalog.Party) {
	doc, use, consumer := &t.doc, party.Use, party.Use.Consumer
	doc.Fact(0, role, markdownLink(t.Portal, party.Service.Title, party.Service.Path()), "")
	if party.Service.Owner != nil {
		doc.Fact(1, "Owner", ownerText(party.Service.Owner, nil), "")
	}
	for _, text := range sheet.PartyWords(use) {
		doc.Fact(1, "Says", "", text)
	}
	doc.Fact(1, "Versions", stated(consumer.Versions, md.Code), "")
	var paths []string
	for _, path := range consumer.Uses {
		paths = append(paths, path.Value)
	}
	doc.Fact(1, "Uses", md.Codes(paths), "")
	doc.Fact(1, "Deduplication", "", consumer.Deduplication.Get())
	doc.Fact(1, "Expiry", "", consumer.Expiry.Get())
	for _, exit := range consumer.Exits.Get() {
		doc.Fact(1, "Exit", md.Text(exit), "")
	}
	doc.Fact(1, "Replay", "", consumer.Replay.Get())
	doc.Fact(1, "Consumer group", stated(consumer.ConsumerGroup, md.Code), "")
	doc.Fact(1, "Operation", md.Code(use.Operation), "")
	if t.NamesChannel(use) {
		doc.Fact(1, "Channel", md.Code(use.Route.Address), "")
	}
	doc.Fact(1, "Reply goes to", md.Code(use.ReplyAddress), "")
	t.writeSecurity(use.Security)
	t.writeBindings(1, use.Bindings)
}

func (t *eventText) writeConnection() {
	doc := &t.doc
	doc.Heading(2, "Connection")
	for _, carriage := range t.Channels {
		route := carriage.Route
		address := cmp.Or(md.Code(route.Address), phrase.Join(" ", md.Code(route.Key), "(address not stated)"))
		doc.Fact(0, "Channel", phrase.Join(", ", address, md.Text(route.Title)), route.Description)
		t.writeParameters(route.Parameters)
		t.writeBindings(1, route.Bindings)
	}
	for _, server := range t.Servers {
		doc.Fact(0, "Server", phrase.Join(", ", cmp.Or(md.Code(server.Host), "host not stated"), md.Text(view.ServerSummary(server))), server.Description)
		t.writeParameters(server.Variables)
		t.writeSecurity(server.Security)
		t.writeBindings(1, server.Bindings)
	}
	if len(t.Channels) == 0 {
		doc.Paragraph("Not stated: channel, server.")
	} else if len(t.Servers) == 0 {
		doc.Paragraph("Not stated: server.")
	}
}

func (t *eventText) writeParameters(parameters []catalog.Parameter) {
	for _, parameter := range parameters {
		t.doc.Item(1, md.Code("{"+parameter.Name+"}"), parameter.Description)
		t.doc.Fact(2, "Allowed", md.Codes(parameter.Values), "")
		t.doc.Fact(2, "Default", md.Code(parameter.Default), "")
		t.doc.Fact(2, "Taken from", md.Code(parameter.Location), "")
		t.doc.Fact(2, "Examples", md.Codes(parameter.Examples), "")
	}
}

func (t *eventText) writeSecurity(schemes []catalog.Security) {
	for _, scheme := range schemes {
		t.doc.Item(1, "Security: "+md.Code(view.SecurityName(scheme)), scheme.Description)
		t.doc.Fact(2, "Scopes", md.Codes(scheme.Scopes), "")
		t.writeSettings(2, scheme.Settings)
	}
}

func (t *eventText) writeBindings(depth int, bindings []catalog.Binding) {
	for _, binding := range bindings {
		if len(binding.Settings) > 0 {
			t.doc.Item(depth, "Binding ("+md.Text(binding.Protocol)+")", "")
			t.writeSettings(depth+1, binding.Settings)
		}
	}
}

func (t *eventText) writeSettings(depth int, settings []catalog.Setting) {
	for _, setting := range settings {
		t.doc.Fact(depth, md.Code(setting.Key), md.Code(setting.Value), "")
	}
}
