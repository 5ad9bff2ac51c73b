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
	senders := bySendingRank(definitions)
	index := newEventIndex(definitions)
	j.builders = make([]*eventBuilder, 0, len(definitions))
	send := func(role catalog.Role) {
		for _, c := range senders {
			if c.role == role {
				j.matchSender(c, index)
			}
		}
	}
	receive := func(action catalog.Action, role catalog.Role) {
		for _, c := range definitions {
			for _, use := range c.uses {
				if c.role == role && use.Action == action {
					j.matchReceiver(c, use, index)
				}
			}
		}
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
	for _, c := range definitions {
		if c.event == nil || c.event.Message != c.message {
			j.reportCopy(c)
		}
	}
}

// matchReceiver joins a use that does not send to the events that it stands for.
func (j *joiner) matchReceiver(c *definitionUses, use *catalog.Use, index *eventIndex) {
	// Two messages of one document are different, whatever their names, unless their payloads are the same.
	found := index.findForReceiver(c, use, func(d *eventBuilder) bool {
		return d.part != c.part || d.Message == c.message || d.name == c.name && digestOf(d.Message.Payload) == digestOf(c.message.Payload)
	})
	received := receivedEvents(c, use, found)
	if len(received) == 0 {
		j.addToOwnEvent(c, use, index)
		received = []*eventBuilder{c.event}
	} else {
		for _, d := range received {
			d.addUse(c.service, c.part, use, use.Route)
		}
	}
	for _, d := range received {
		if d.isSubscribersCopy() {
			d.receivers = append(d.receivers, receiver{c, use})
		}
	}
}

// receivedEvents picks what a use receives among the events that it may stand
// for: the likeliest, or the versions of it that the use asks for. Where other
// services send definitions of their own on the same address, it receives those too.
func receivedEvents(c *definitionUses, use *catalog.Use, found []*eventBuilder) []*eventBuilder {
	best := bestMatch(c.message, found)
	if best == nil {
		return nil
	}
	versions := use.Consumer.Versions
	accepts := func(d *eventBuilder) bool { return versions == nil || catalog.InRange(d.Version(), versions.Value) }
	var received []*eventBuilder
	for _, d := range found {
		if versions != nil && d.home == best.home && d.name == best.name && accepts(d) {
			received = append(received, d)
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
func (j *joiner) addToOwnEvent(c *definitionUses, use *catalog.Use, index *eventIndex) {
	if c.event == nil {
		c.event = newEventBuilder(c, use.Route, c.part.Application)
		c.event.home = c.service
		j.builders = append(j.builders, c.event)
	}
	c.event.addUse(c.service, c.part, use, use.Route)
	index.add(c, use)
}

// reportCopy shows the faults of a definition that does not count on its service's page.
func (j *joiner) reportCopy(c *definitionUses) {
	findings := findingsOf(c.message)
	j.report(findings...)
	if c.distance < 2 {
		c.service.Findings.Add(findings...)
	}
}

// bestMatch picks the event that a message is most like, or nil when there is none.
func bestMatch(message *catalog.Message, candidates []*eventBuilder) *eventBuilder {
	if len(candidates) == 0 {
		return nil
	}
	likeness := func(d *eventBuilder) int {
		switch {
		case d.Message.At == message.At:
			return 3
		case message.Contract.Version != nil && d.Version() == message.Contract.Version.Value:
			return 2
		case digestOf(d.Message.Payload) == digestOf(message.Payload):
			return 1
		}
		return 0
	}
	return slices.MaxFunc(candidates, func(a, b *eventBuilder) int {
		return cmp.Or(likeness(a)-likeness(b), min(len(a.Publishers), 1)-min(len(b.Publishers), 1),
			catalog.CompareVersions(a.Version(), b.Version()))
	})
}
