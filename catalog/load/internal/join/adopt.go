package join

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/copies"
)

// A message that no document sends first becomes an event of its own, under a
// service that receives it. That is only a copy if the catalog has the definition
// elsewhere, as a bare schema or on a channel that a manual states. Which those
// are is known late, so the subscribers move over in a step of their own.

// receiver is one use that receives a subscriber's copy.
type receiver struct {
	definition *definitionUses
	use        *catalog.Use
}

// hasKnownSource reports whether the event is sent by a service, or is defined apart from any.
func (ev *eventBuilder) hasKnownSource() bool {
	return len(ev.Publishers) > 0 || ev.Message.FileFormat.Kind != catalog.ServiceDocument || ev.Contract.Channel != nil && len(ev.Subscribers) == 0
}

// isSubscribersCopy reports whether all that is known of the event comes from services that receive it.
func (ev *eventBuilder) isSubscribersCopy() bool {
	return !ev.hasKnownSource() && len(ev.Subscribers) > 0 && !ev.provided
}

// definitionPlaces returns where a message and its payload are defined.
func definitionPlaces(message *catalog.Message) []catalog.Position {
	if message.Payload == nil {
		return []catalog.Position{message.At}
	}
	return []catalog.Position{message.At, message.Payload.Position()}
}

// meansBare reports whether a subscriber's message stands for a bare definition whose
// file or payload it has. Messages that stand alone may share a payload, so their names decide.
func meansBare(received, bare *catalog.Message) bool {
	return bare.Guess != nil || received.Unnamed || received.At == bare.At || slugOr(received.Name) == slugOr(bare.Name)
}

// copiedPayloads returns the messages that subscribers keep of events that a document
// sends, by the places of their schemas. Such a file is no event of its own, wherever it lies.
func (j *joiner) copiedPayloads() map[catalog.Position][]*catalog.Message {
	places := map[catalog.Position][]*catalog.Message{}
	for _, ev := range j.builders {
		for _, party := range ev.Subscribers {
			if payload := party.Use.Message.Payload; len(ev.Publishers) > 0 && payload != nil {
				places[payload.Position()] = append(places[payload.Position()], party.Use.Message)
			}
		}
	}
	return places
}

// adoptCopies moves the subscribers of each copy to the event that it is a copy of, if there is one.
func (j *joiner) adoptCopies() {
	if !slices.ContainsFunc(j.builders, (*eventBuilder).isSubscribersCopy) {
		return
	}
	originals := j.indexOriginals()
	j.builders = slices.DeleteFunc(j.builders, func(ev *eventBuilder) bool {
		return ev.isSubscribersCopy() && j.adopt(ev, originals)
	})
}

// originalIndex holds the events that the first matching could not offer to subscribers.
type originalIndex struct {
	byAddress *eventIndex
	byPlace   map[catalog.Position][]*eventBuilder
	// versions holds the versions of each keyed event.
	versions map[string][]*eventBuilder
	// unplaced holds the bare schemas that are on no channel, by name.
	unplaced map[string][]*eventBuilder
}

func (j *joiner) indexOriginals() originalIndex {
	index := originalIndex{newEventIndex(nil), map[catalog.Position][]*eventBuilder{}, map[string][]*eventBuilder{}, map[string][]*eventBuilder{}}
	for _, ev := range j.builders {
		isBare := ev.Message.FileFormat.Kind == catalog.BareDefinition
		if !isBare && (ev.Contract.Channel == nil || !ev.hasKnownSource()) {
			continue
		}
		if isBare {
			index.versions[ev.Message.Key] = append(index.versions[ev.Message.Key], ev)
			for _, place := range definitionPlaces(ev.Message) {
				index.byPlace[place] = append(index.byPlace[place], ev)
			}
		}
		if len(ev.Channels) == 0 {
			if ev.Message.Guess != nil {
				index.unplaced[ev.name] = append(index.unplaced[ev.name], ev)
			}
			continue
		}
		// The envelope that a manual states identifies the event as well as one in the message.
		definition := &definitionUses{part: ev.part, message: ev.Message, name: ev.name, envelope: &ev.Contract.Envelope, event: ev}
		for _, channel := range ev.Channels {
			index.byAddress.add(definition, &catalog.Use{Action: catalog.Send, Route: channel.Route})
		}
	}
	return index
}

// find returns the events that a receiver means: the one whose file it refers to, those on its address, or the one that it spells out.
func (x originalIndex) find(r receiver) []*eventBuilder {
	for _, place := range definitionPlaces(r.definition.message) {
		for _, ev := range slices.Backward(x.byPlace[place]) {
			if !meansBare(r.definition.message, ev.Message) {
				continue
			}
			if r.use.Consumer.Versions != nil {
				return receivedEvents(r.definition, r.use, x.versions[ev.Message.Key])
			}
			return []*eventBuilder{ev}
		}
	}
	found := x.byAddress.findForReceiver(r.definition, r.use, func(*eventBuilder) bool { return true })
	if len(found) == 0 {
		found = x.restatedBy(r.definition)
	}
	return receivedEvents(r.definition, r.use, found)
}

// restatedBy returns the versions of the one schema that has a message's name, and most of whose fields the message has.
func (x originalIndex) restatedBy(def *definitionUses) []*eventBuilder {
	namesakes := x.unplaced[def.name]
	if slices.ContainsFunc(namesakes, func(ev *eventBuilder) bool { return ev.Message.Key != namesakes[0].Message.Key }) ||
		!slices.ContainsFunc(namesakes, func(ev *eventBuilder) bool { return copies.Restates(def.message, ev.Message) }) {
		return nil
	}
	return namesakes
}

// adopt moves a copy's subscribers to its original, and reports whether it has one.
func (j *joiner) adopt(duplicate *eventBuilder, originals originalIndex) bool {
	targets := make([][]*eventBuilder, len(duplicate.receivers))
	var first []*eventBuilder
	for i, r := range duplicate.receivers {
		if targets[i] = originals.find(r); first == nil {
			first = targets[i]
		}
	}
	if first == nil {
		return false
	}
	for i, r := range duplicate.receivers {
		if targets[i] == nil {
			targets[i] = first
		}
		for _, ev := range targets[i] {
			ev.addUse(r.definition.service, r.definition.part, r.use, r.use.Route)
		}
		if i == 0 {
			j.reportCopy(r.definition)
		}
	}
	return true
}
