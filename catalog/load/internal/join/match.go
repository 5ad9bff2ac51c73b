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
	claims := j.rankedDefinitions()
	index := newEventIndex(claims)
	j.builders = make([]*eventBuilder, 0, len(claims))
	for _, turn := range []struct {
		action catalog.Action
		role   catalog.Role
	}{
		{catalog.Send, catalog.Provider}, {catalog.Send, ""}, {catalog.Receive, catalog.Provider}, {catalog.Send, catalog.Client},
		{catalog.Receive, ""}, {catalog.Receive, catalog.Client},
		{catalog.Mention, catalog.Provider}, {catalog.Mention, ""}, {catalog.Mention, catalog.Client},
	} {
		for _, c := range claims {
			if c.role == turn.role {
				j.match(c, turn.action, index)
			}
		}
	}
	for _, c := range claims {
		if c.event == nil || c.event.Message != c.message {
			j.reportCopy(c)
		}
	}
}

func (j *joiner) match(c *definitionUses, action catalog.Action, index *eventIndex) {
	if action == catalog.Send {
		j.matchSender(c, index)
		return
	}
	for _, use := range c.uses {
		if use.Action == action {
			j.matchReceiver(c, use, index)
		}
	}
}

// matchSender joins the claim's sending uses to another service's event, or starts a new one.
func (j *joiner) matchSender(c *definitionUses, index *eventIndex) {
	sends := slices.DeleteFunc(slices.Clone(c.uses), func(use *catalog.Use) bool { return use.Action != catalog.Send })
	for _, use := range sends {
		// A service's own definitions stay apart: they may be versions of one event.
		others := index.find(c, use.Route, func(d *eventBuilder) bool { return d.home != c.service })
		if c.event = bestMatch(c.message, others); c.event != nil {
			break
		}
	}
	for _, use := range sends {
		j.addToOwnEvent(c, use, index)
	}
}

// matchReceiver joins a use that does not send to the events that it stands for.
func (j *joiner) matchReceiver(c *definitionUses, use *catalog.Use, index *eventIndex) {
	// Two messages of one document are different, whatever their names, unless their payloads are the same.
	found := index.find(c, use.Route, func(d *eventBuilder) bool {
		return d.part != c.part || d.Message == c.message || d.name == c.name && digestOf(d.Message.Payload) == digestOf(c.message.Payload)
	})
	if use.Action == catalog.Receive && !c.message.Unnamed && !slices.ContainsFunc(found, func(d *eventBuilder) bool { return len(d.Publishers) > 0 }) {
		found = append(found, index.overlapping(c.name, addressKey(use.Route), func(d *eventBuilder) bool { return d.part != c.part })...)
	}
	best := bestMatch(c.message, found)
	if best == nil {
		j.addToOwnEvent(c, use, index)
		return
	}
	versions := use.Consumer.Versions
	inRange := slices.DeleteFunc(found, func(d *eventBuilder) bool {
		return versions == nil || d.home != best.home || d.name != best.name || !catalog.InRange(d.Version(), versions.Value)
	})
	if len(inRange) == 0 {
		inRange = []*eventBuilder{best}
	}
	for _, d := range inRange {
		d.addUse(c.service, c.part, use, use.Route)
	}
}

// addToOwnEvent adds a use to the claim's own event, which it starts if need be.
func (j *joiner) addToOwnEvent(c *definitionUses, use *catalog.Use, index *eventIndex) {
	if c.event == nil {
		c.event = j.newEventBuilder(c, use.Route, c.part.Application)
		c.event.home = c.service
	}
	c.event.addUse(c.service, c.part, use, use.Route)
	index.add(c, use.Route)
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
