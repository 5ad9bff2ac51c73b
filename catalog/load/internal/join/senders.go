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
func (j *joiner) bySendingRank(definitions []*definitionUses) []*definitionUses {
	var ranked [4][]*definitionUses
	for _, def := range definitions {
		if !slices.ContainsFunc(def.uses, isSending) {
			continue
		}
		rank := 2
		switch payload := def.message.Payload; {
		case def.isNamedPublisher():
			rank = 0
		case payload == nil:
			rank = 3
		case def.part.Holds(def.message.At.File) && def.part.Holds(payload.Position().File):
			rank = 1
		}
		ranked[rank] = append(ranked[rank], def)
	}
	for _, equals := range ranked {
		j.putBestClaimsFirst(equals)
	}
	return slices.Concat(ranked[:]...)
}

func isSending(use *catalog.Use) bool { return use.Action == catalog.Send }

// isNamedPublisher reports whether the message names the service that uses it here as its first publisher.
func (def *definitionUses) isNamedPublisher() bool {
	named := def.message.Contract.Publisher.Get()
	return len(named) > 0 && (catalog.Slug(named[0]) == def.service.ID || textutil.SameName(named[0], def.service.Title))
}

// matchSender joins a definition's sending uses to another service's event, or starts a new one.
func (j *joiner) matchSender(def *definitionUses, index *eventIndex) {
	sends := slices.DeleteFunc(slices.Clone(def.uses), func(use *catalog.Use) bool { return !isSending(use) })
	var agreeing, rivals []*eventBuilder
	for _, use := range sends {
		// A service's own definitions stay apart: they may be versions of one event.
		for _, ev := range index.find(def, use.Route, func(ev *eventBuilder) bool { return ev.home != def.service }) {
			if def.role == catalog.Client || differenceBetween(ev.Message, def.message) == "" {
				agreeing = append(agreeing, ev)
			} else {
				rivals = appendOnce(rivals, ev)
			}
		}
		if len(agreeing) > 0 {
			break
		}
	}
	def.event = bestMatch(def.message, agreeing)
	if def.event != nil && def.role != catalog.Client {
		def.event.otherSenders = append(def.event.otherSenders, sendersView(def, sends))
	}
	for _, use := range sends {
		j.addToOwnEvent(def, use, index)
	}
	for _, rival := range rivals {
		rival.rivals = appendOnce(rival.rivals, def.event)
		def.event.rivals = appendOnce(def.event.rivals, rival)
	}
}

// sendersView returns an event as one of its further senders describes it.
func sendersView(def *definitionUses, sends []*catalog.Use) *eventBuilder {
	view := newEventBuilder(def, sends[0].Route, def.part.Application)
	view.home = def.service
	for _, use := range sends {
		view.addUse(def.service, def.part, use, use.Route)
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
func (ev *eventBuilder) reportRivals() {
	conflicting := slices.DeleteFunc(slices.Clone(ev.rivals), func(rival *eventBuilder) bool {
		// Each sender of a command fills in the part that it needs, and stated versions tell events apart.
		ours, theirs := ev.Message.Contract.Version, rival.Message.Contract.Version
		return ev.Message.Kind != catalog.KindEvent || ours != nil && theirs != nil && ours.Value != theirs.Value
	})
	if len(conflicting) == 0 {
		return
	}
	first := conflicting[0]
	difference := cmp.Or(differenceBetween(ev.Message, first.Message), differenceBetween(first.Message, ev.Message))
	const maxNamed = 3
	others := textutil.ListFunc(conflicting, maxNamed, func(rival *eventBuilder) string { return rival.home.Title })
	ev.Findings.Add(catalog.Warningf(catalog.RuleConflict, ev.Message.At,
		"%s is also sent on its address by %s, with %s at %s. Each keeps its own page, and subscribers receive both.",
		ev.Name(), others, difference, first.Message.At))
	for _, rival := range conflicting {
		ev.inputs = append(ev.inputs, rival.part.Digest)
	}
}

// finishOtherSenders gives the views of further senders the event's id and subscribers.
func (ev *eventBuilder) finishOtherSenders() {
	for _, view := range ev.otherSenders {
		view.ID, view.Service, view.Subscribers = ev.ID, view.home.Service, ev.Subscribers
		view.Versions = []*catalog.Event{view.Event}
		view.Revision = revision(view.inputs, nil, nil, nil, view.ID, view.Message.At.String())
		ev.OtherSenders = append(ev.OtherSenders, view.Event)
		ev.inputs = append(ev.inputs, view.Revision)
	}
}
