package mdpage

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/markdown/mdwriter"
	"eventbook/web/view"
	"eventbook/web/wording"
)

func (t *eventWriter) writeParties() {
	t.doc.Heading(2, "Publishers and subscribers")
	t.doc.Paragraph(t.PartyCounts() + ".")
	exchange := t.Exchange()
	for _, request := range exchange.Requests {
		t.doc.Fact(0, "It is the reply to", markdownLink(t.Portal, request.Title(), eventview.PathOf(request)), "")
	}
	for _, reply := range exchange.Replies {
		t.doc.Fact(0, "It is answered by", markdownLink(t.Portal, reply.Title(), eventview.PathOf(reply)), "")
	}
	for _, appearance := range t.Flows {
		t.doc.Fact(0, "It is a step of the flow", mdwriter.Link(appearance.Flow.Title, t.Absolute(appearance.Flow.Path())), "")
	}
	for _, party := range eventview.DistinctParties(t.Publishers) {
		t.writeParty("Publisher", party)
	}
	for _, party := range eventview.DistinctParties(t.Subscribers) {
		t.writeParty("Subscriber", party)
	}
	t.doc.Fact(0, "On its channel", inline(t.Portal, t.ListenersText(len(t.Listeners))), "")
	for _, readers := range t.OtherVersionsReaders() {
		t.doc.Fact(0, "On another version", inline(t.Portal, readers.Text(t.Today, len(readers.Services))), "")
	}
}

func (t *eventWriter) writeParty(role string, party catalog.Party) {
	doc, use := &t.doc, party.Use
	doc.Fact(0, role, markdownLink(t.Portal, party.Service.Title, party.Service.Path()), "")
	if party.Service.Owner != nil {
		doc.Fact(1, "Owner", ownerText(party.Service.Owner, nil), "")
	}
	for _, text := range eventview.PartyDescriptions(use) {
		doc.Fact(1, "Says", "", text)
	}
	t.writeTerms(1, t.ConsumerTerms(&use.Consumer))
	doc.Fact(1, "Operation", mdwriter.Code(use.Operation), "")
	if t.ShowsPartyChannel(use) {
		doc.Fact(1, "Channel", mdwriter.Code(use.Route.Address), "")
	}
	doc.Fact(1, "Reply goes to", mdwriter.Code(use.ReplyAddress), "")
	t.writeSecurity(use.Security)
	t.writeBindings(1, use.Bindings)
}

func (t *eventWriter) writeConnection() {
	doc := &t.doc
	doc.Heading(2, "Connection")
	for _, channel := range t.Channels {
		route := channel.Route
		address := cmp.Or(mdwriter.Code(route.Address), wording.Join(" ", mdwriter.Code(route.Key), route.WhyNoAddress()))
		doc.Fact(0, "Channel", wording.Join(", ", address, mdwriter.Text(route.Title)), route.Description)
		doc.Fact(1, "Status here", inline(t.Portal, t.ChannelLifecycle(channel, t.Today)), "")
		t.writeParameters(route.Parameters)
		t.writeBindings(1, route.Bindings)
	}
	for _, server := range t.Servers {
		doc.Fact(0, "Server", wording.Join(", ", cmp.Or(mdwriter.Code(server.Host), "host not stated"), mdwriter.Text(view.ServerSummary(server))), server.Description)
		t.writeParameters(server.Variables)
		t.writeSecurity(server.Security)
		t.writeBindings(1, server.Bindings)
	}
	if len(t.Channels) == 0 {
		doc.Paragraph("Not stated: channel, server.")
	} else if len(t.Servers) == 0 && t.NeedsServer() {
		doc.Paragraph("Not stated: server.")
	}
}

func (t *eventWriter) writeParameters(parameters []catalog.Parameter) {
	for _, parameter := range parameters {
		t.doc.Item(1, mdwriter.Code("{"+parameter.Name+"}"), parameter.Description)
		t.doc.Fact(2, "Allowed", mdwriter.Codes(parameter.Values), "")
		t.doc.Fact(2, "Default", mdwriter.Code(parameter.Default), "")
		t.doc.Fact(2, "Taken from", mdwriter.Code(parameter.Location), "")
		t.doc.Fact(2, "Examples", mdwriter.Codes(parameter.Examples), "")
	}
}

func (t *eventWriter) writeSecurity(schemes []catalog.Security) {
	for _, scheme := range schemes {
		t.doc.Item(1, "Security: "+mdwriter.Code(view.SecurityName(scheme)), scheme.Description)
		t.doc.Fact(2, "Scopes", mdwriter.Codes(scheme.Scopes), "")
		t.writeSettings(2, scheme.Settings)
	}
}

func (t *eventWriter) writeBindings(depth int, bindings []catalog.Binding) {
	for _, binding := range bindings {
		if len(binding.Settings) > 0 {
			t.doc.Item(depth, "Binding ("+mdwriter.Text(binding.Protocol)+")", "")
			t.writeSettings(depth+1, eventview.SettingsOf(binding))
		}
	}
}

func (t *eventWriter) writeSettings(depth int, settings []catalog.Setting) {
	for _, setting := range settings {
		t.doc.Fact(depth, mdwriter.Code(setting.Key), mdwriter.Code(setting.Value), "")
	}
}
