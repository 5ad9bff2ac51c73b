package join

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// Several services may send a message of one name on one address. If they agree
// on its definition it is one event. If not, each keeps an event of its own, so
// that no team's commit can replace what another team publishes.

// bySendingRank returns the definitions that are sent, with those first that have
// the best right to be the home of an event on which several senders agree.
func bySendingRank(definitions []*definitionUses) []*definitionUses {
	var ranked [4][]*definitionUses
	for _, c := range definitions {
		if !slices.ContainsFunc(c.uses, isSending) {
			continue
		}
		rank := 2
		switch payload := c.message.Payload; {
		case c.isNamedPublisher():
			rank = 0
		case payload == nil:
			rank = 3
		case c.part.Holds(c.message.At.File) && c.part.Holds(payload.Position().File):
			rank = 1
		}
		ranked[rank] = append(ranked[rank], c)
	}
	return slices.Concat(ranked[:]...)
}

func isSending(use *catalog.Use) bool { return use.Action == catalog.Send }

// isNamedPublisher reports whether the message names the service that uses it here as its first publisher.
func (c *definitionUses) isNamedPublisher() bool {
	named := c.message.Contract.Publisher.Get()
	return len(named) > 0 && (catalog.Slug(named[0]) == c.service.ID || textutil.SameName(named[0], c.service.Title))
}

// matchSender joins a definition's sending uses to another service's event, or starts a new one.
func (j *joiner) matchSender(c *definitionUses, index *eventIndex) {
	sends := slices.DeleteFunc(slices.Clone(c.uses), func(use *catalog.Use) bool { return !isSending(use) })
	var agreeing, rivals []*eventBuilder
	for _, use := range sends {
		// A service's own definitions stay apart: they may be versions of one event.
		for _, d := range index.find(c, use.Route, func(d *eventBuilder) bool { return d.home != c.service }) {
			if c.role == catalog.Client || differenceBetween(d.Message, c.message) == "" {
				agreeing = append(agreeing, d)
			} else {
				rivals = appendOnce(rivals, d)
			}
		}
		if len(agreeing) > 0 {
			break
		}
	}
	c.event = bestMatch(c.message, agreeing)
	if c.event != nil && c.role != catalog.Client {
		c.event.otherSenders = append(c.event.otherSenders, sendersView(c, sends))
	}
	for _, use := range sends {
		j.addToOwnEvent(c, use, index)
	}
	for _, rival := range rivals {
		rival.rivals = appendOnce(rival.rivals, c.event)
		c.event.rivals = appendOnce(c.event.rivals, rival)
	}
}

// sendersView returns an event as one of its further senders describes it.
func sendersView(c *definitionUses, sends []*catalog.Use) *eventBuilder {
	view := newEventBuilder(c, sends[0].Route, c.part.Application)
	view.home = c.service
	for _, use := range sends {
		view.addUse(c.service, c.part, use, use.Route)
	}
	return view
}

// differenceBetween names what a later sender's definition says otherwise than
// the first, or returns "" if they agree. What the later one leaves out is no difference.
func differenceBetween(first, later *catalog.Message) string {
	switch {
	case first.At == later.At:
		return ""
	case later.Payload != nil && digestOf(first.Payload) != later.Payload.Digest():
		return "another payload"
	case later.Payload != nil && digestOf(first.Headers) != digestOf(later.Headers):
		return "other headers"
	}
	stated := first.Contract.Statements()
	for _, statement := range later.Contract.Statements() {
		differs := func(s catalog.Statement) bool { return s.Key == statement.Key && s.Text != statement.Text }
		if slices.ContainsFunc(stated, differs) {
			return "another " + statement.Key
		}
	}
	return ""
}

// reportRivals tells an event that another service sends its name with another definition.
func (d *eventBuilder) reportRivals() {
	conflicting := slices.DeleteFunc(slices.Clone(d.rivals), func(rival *eventBuilder) bool {
		// Each sender of a command fills in the part that it needs, and stated versions tell events apart.
		ours, theirs := d.Message.Contract.Version, rival.Message.Contract.Version
		return d.Message.Kind != catalog.KindEvent || ours != nil && theirs != nil && ours.Value != theirs.Value
	})
	if len(conflicting) == 0 {
		return
	}
	first := conflicting[0]
	difference := cmp.Or(differenceBetween(d.Message, first.Message), differenceBetween(first.Message, d.Message))
	const maxNamed = 3
	others := textutil.ListFunc(conflicting, maxNamed, func(rival *eventBuilder) string { return rival.home.Title })
	d.Findings.Add(catalog.Warningf(catalog.RuleConflict, d.Message.At,
		"%s is also sent on its address by %s, with %s at %s. Each keeps its own page, and subscribers receive both.",
		d.Name(), others, difference, first.Message.At))
	for _, rival := range conflicting {
		d.inputs = append(d.inputs, rival.part.Digest)
	}
}

// finishOtherSenders gives the views of further senders the event's id and subscribers.
func (d *eventBuilder) finishOtherSenders() {
	for _, view := range d.otherSenders {
		view.ID, view.Service, view.Subscribers = d.ID, view.home.Service, d.Subscribers
		view.Versions = []*catalog.Event{view.Event}
		view.Revision = revision(view.inputs, nil, nil, nil, view.ID, view.Message.At.String())
		d.OtherSenders = append(d.OtherSenders, view.Event)
		d.inputs = append(d.inputs, view.Revision)
	}
}
