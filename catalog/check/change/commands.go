package change

import (
	"slices"

	"eventbook/catalog"
)

// receiverOwns reports whether a message is a command or a query. Its receiver
// then sets the contract, and those who send it must keep to that.
func receiverOwns(event *catalog.Event) bool {
	return isRequest(event.Message) || slices.ContainsFunc(event.Subscribers, claimsContract) || isOnlyAnswered(event)
}

func isRequest(m *catalog.Message) bool {
	return m != nil && (m.Kind == catalog.KindCommand || m.Kind == catalog.KindQuery)
}

// claimsContract reports whether a receiver says in so many words that the contract is its own.
func claimsContract(receiver catalog.Party) bool {
	return isRequest(receiver.Use.Message) || receiver.Use.Role == catalog.Provider
}

// isOnlyAnswered reports whether every service that receives a message replies to it, and none takes its
// definition from a sender's document. A subscriber may well state what it sends on hearing of an event.
func isOnlyAnswered(event *catalog.Event) bool {
	if !slices.ContainsFunc(event.Subscribers, func(receiver catalog.Party) bool { return receiver.Use.Answered }) {
		return false
	}
	answering := slices.DeleteFunc(slices.Clone(event.Subscribers), func(receiver catalog.Party) bool {
		return !receiver.Use.Answered || takesSendersDefinition(receiver, event)
	})
	return len(catalog.ServicesOf(answering)) == len(catalog.ServicesOf(event.Subscribers))
}

func takesSendersDefinition(receiver catalog.Party, event *catalog.Event) bool {
	own := receiver.Use.Message
	return own != nil && slices.ContainsFunc(event.Publishers, func(sender catalog.Party) bool {
		return sender.Service != receiver.Service && slices.Contains(sender.Service.Files, own.At.File)
	})
}

// Dependents returns the parties that must keep to a message's contract: the
// subscribers of an event, but the senders of a command or a query.
func Dependents(event *catalog.Event) (parties []catalog.Party, areSenders bool) {
	if receiverOwns(event) {
		return event.Publishers, true
	}
	return event.Subscribers, false
}

// providers returns the parties that set a message's contract.
func providers(event *catalog.Event) []catalog.Party {
	if receiverOwns(event) && len(event.Subscribers) > 0 {
		return event.Subscribers
	}
	return event.Publishers
}

// asProvided returns a command as its receiver defines it, where the catalog
// shows a sender's copy. Any other event is returned as it is.
func asProvided(event *catalog.Event) *catalog.Event {
	if !receiverOwns(event) || len(event.Subscribers) == 0 {
		return event
	}
	own := event.Subscribers[max(slices.IndexFunc(event.Subscribers, claimsContract), 0)].Use.Message
	if own == nil || own.Payload == nil || event.Message.Key != "" ||
		slices.ContainsFunc(event.Subscribers, func(receiver catalog.Party) bool { return receiver.Use.Message == event.Message }) {
		return event
	}
	provided := *event
	provided.Message = own
	return &provided
}

// provided returns the pair with the definitions that set its contract.
func (p Pair) provided() Pair {
	if receiverOwns(p.Before) {
		p.Before, p.After = asProvided(p.Before), asProvided(p.After)
	}
	return p
}

// compareSendersCopy holds a sender's own copy of a command against what the
// receiver accepts. The copy may change freely for as long as it still fits.
func (j *comparer) compareSendersCopy(at location, pair Pair) changeList {
	provided := pair.provided()
	at.part = Payload
	old, now, accepted := pair.Before.Message.Payload, pair.After.Message.Payload, provided.After.Message.Payload
	if provided.After == pair.After || old == nil || now == nil || old.Digest() == now.Digest() {
		return nil
	}
	fitted := j.declaredCompatibility(provided.Before.Message.Payload, old).Answer == catalog.Yes
	fits := j.declaredCompatibility(accepted, now)
	if !fitted || fits.Answer == catalog.Yes {
		return nil
	}
	var fs changeList
	reason := fits.Reasons[0]
	at = at.withPositions(old.Position(), now.Position()).forKey(reason.Path)
	fs.add(at, Breaking, Incompatible, "the sender's copy of %s no longer fits what the receiver accepts. %s",
		at, reason.Sentence(catalog.Sides{Reader: "receiver", Writer: "sender"}))
	return fs
}

// senders returns the services that send a command, as hit by a change to it.
func senders(pair Pair) (hits []Hit) {
	for _, event := range []*catalog.Event{pair.Before, pair.After} {
		if event == nil {
			continue
		}
		for _, sender := range event.Publishers {
			if acceptsVersion(sender, event) {
				hits = append(hits, hitOf(sender.Service, Sends))
			}
		}
	}
	return oncePerService(hits)
}
