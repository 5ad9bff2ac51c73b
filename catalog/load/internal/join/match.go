package join

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// matchUses makes events of the messages that documents carry. Publishers go
// first, because their definition is the one that counts, unless one says
// that it is only the client of a receiver that provides the contract.
func (j *joiner) matchUses() {
	definitions := j.rankedDefinitions()
	senders := j.bySendingRank(definitions)
	index := newEventIndex(definitions)
	j.builders = make([]*eventBuilder, 0, len(definitions))
	send := func(role catalog.Role) {
		for _, def := range senders {
			if def.role == role {
				j.matchSender(def, index)
			}
		}
	}
	receive := func(action catalog.Action, role catalog.Role) {
		j.matchReceivers(definitions, index, func(def *definitionUses, use *catalog.Use) bool {
			return def.role == role && use.Action == action && !isStub(def, use)
		})
	}
	send(catalog.Provider)
	send("")
	receive(catalog.Receive, catalog.Provider)
	send(catalog.Client)
	receive(catalog.Receive, "")
	receive(catalog.Receive, catalog.Client)
	for _, role := range []catalog.Role{catalog.Provider, "", catalog.Client} {
		receive(catalog.Mention, role)
	}
	j.matchReceivers(definitions, index, isStub)
	for _, def := range definitions {
		if def.event == nil || def.event.Message != def.message {
			j.reportCopy(def)
		}
	}
}

// isStub reports whether a subscriber only names an event, and says that its contract lies
// elsewhere. Stubs are matched last, so that none takes the place of a definition.
func isStub(def *definitionUses, use *catalog.Use) bool {
	return use.Action == catalog.Receive && def.message.Payload == nil && catalog.FindWaiver(use.Consumer.Waivers, "never-published", "") != nil
}

func (j *joiner) matchReceivers(definitions []*definitionUses, index *eventIndex, chosen func(*definitionUses, *catalog.Use) bool) {
	for _, def := range definitions {
		for _, use := range def.uses {
			if chosen(def, use) {
				j.matchReceiver(def, use, index)
			}
		}
	}
}

// matchReceiver joins a use that does not send to the events that it stands for.
func (j *joiner) matchReceiver(def *definitionUses, use *catalog.Use, index *eventIndex) {
	if use.Action == catalog.Receive {
		findings := checkFilter(use.Route)
		j.report(findings...)
		def.service.Findings.Add(findings...)
	}
	// Two messages of one document are different, whatever their names, unless their payloads are the same.
	found := index.findForReceiver(def, use, func(ev *eventBuilder) bool {
		return ev.part != def.part && !def.isOtherVersionOf(ev) || ev.Message == def.message ||
			ev.part == def.part && ev.name == def.name && digestOf(ev.Message.Payload) == digestOf(def.message.Payload)
	})
	received := receivedEvents(def, use, found)
	if len(received) == 0 {
		j.addToOwnEvent(def, use, index)
		received = []*eventBuilder{def.event}
	} else {
		for _, ev := range received {
			ev.addUse(def.service, def.part, use, use.Route)
		}
	}
	for _, ev := range received {
		if ev.isSubscribersCopy() {
			ev.receivers = append(ev.receivers, receiver{def, use})
		}
	}
}

// isOtherVersionOf reports whether an event comes from another version of the definition's own
// service, and nobody sends it. Those documents are then all that describes the event's versions.
func (def *definitionUses) isOtherVersionOf(ev *eventBuilder) bool {
	if ev.home != def.service || len(ev.Publishers) > 0 || ev.Message.At == def.message.At || def.part.Application == nil {
		return false
	}
	version := cmp.Or(def.message.Contract.Version, def.part.Application.Contract.Version).Get()
	return version != "" && ev.Version() != "" && version != ev.Version()
}

// receivedEvents picks what a use receives among the events that it may stand
// for: the likeliest, or the versions of it that the use asks for. Where other
// services send definitions of their own on the same address, it receives those too.
func receivedEvents(def *definitionUses, use *catalog.Use, found []*eventBuilder) []*eventBuilder {
	best := bestMatch(def.message, found)
	if best == nil {
		return nil
	}
	versions := use.Consumer.Versions
	accepts := func(ev *eventBuilder) bool { return versions == nil || catalog.InRange(ev.Version(), versions.Value) }
	var received []*eventBuilder
	for _, ev := range found {
		if versions != nil && ev.home == best.home && ev.name == best.name && accepts(ev) {
			received = append(received, ev)
		}
	}
	if len(received) == 0 {
		received = append(received, best)
	}
	for _, rival := range best.rivals {
		if use.Action == catalog.Receive && slices.Contains(found, rival) && accepts(rival) {
			received = appendOnce(received, rival)
		}
	}
	return received
}

// addToOwnEvent adds a use to its definition's own event, which it starts if need be.
func (j *joiner) addToOwnEvent(def *definitionUses, use *catalog.Use, index *eventIndex) {
	if def.event == nil {
		def.event = newEventBuilder(def, use.Route, def.part.Application)
		def.event.home = def.service
		j.builders = append(j.builders, def.event)
	}
	def.event.addUse(def.service, def.part, use, use.Route)
	index.add(def, use)
}

// reportCopy shows the faults of a definition that does not count on its service's page.
func (j *joiner) reportCopy(def *definitionUses) {
	findings := findingsOf(def.message)
	j.report(findings...)
	if def.distance < 2 {
		def.service.Findings.Add(findings...)
	}
}

// bestMatch picks the event that a message is most like, or nil when there is none.
func bestMatch(message *catalog.Message, candidates []*eventBuilder) *eventBuilder {
	if len(candidates) == 0 {
		return nil
	}
	likeness := func(ev *eventBuilder) int {
		switch {
		case ev.Message.At == message.At:
			return 3
		case message.Contract.Version != nil && ev.Version() == message.Contract.Version.Value:
			return 2
		case digestOf(ev.Message.Payload) == digestOf(message.Payload):
			return 1
		}
		return 0
	}
	return slices.MaxFunc(candidates, func(a, b *eventBuilder) int {
		return cmp.Or(likeness(a)-likeness(b), min(len(a.Publishers), 1)-min(len(b.Publishers), 1),
			catalog.CompareVersions(a.Version(), b.Version()))
	})
}
