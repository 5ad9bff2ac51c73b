package join

import (
	"slices"

	"eventbook/catalog"
)

// attachListeners tells each event of the services that receive on its channel, and
// whose message could not be matched with any that is sent there.
func (j *joiner) attachListeners() {
	parties := j.unmatchedReceivers()
	if len(parties) == 0 {
		return
	}
	sent := j.sentEvents()
	for _, ofService := range groupBy(parties, func(p catalog.Party) *catalog.Service { return p.Service }) {
		service := ofService[0].Service
		inputs := revision(j.services[service.ID].inputs, nil, nil, nil)
		for _, party := range ofService {
			if sent.known[receiverAt{service, addressKey(party.Use.Route)}] {
				// The service knows the channel's messages by their names, and so expects another one.
				continue
			}
			for _, ev := range sent.reaching(party.Use) {
				if ev.parties[service] {
					continue
				}
				if len(ev.Listeners) == 0 || ev.Listeners[len(ev.Listeners)-1].Service != service {
					ev.inputs = append(ev.inputs, inputs)
				}
				ev.Listeners = append(ev.Listeners, party)
			}
		}
	}
}

// unmatchedReceivers returns, by service, those who receive no message, or one that nobody sends.
func (j *joiner) unmatchedReceivers() (parties []catalog.Party) {
	for _, ev := range j.builders {
		if ev.isSubscribersCopy() {
			parties = append(parties, ev.Subscribers...)
		}
	}
	for _, channel := range j.snapshot.Channels {
		parties = append(parties, channel.WithoutMessage...)
	}
	// A request that is answered is its receiver's own.
	parties = slices.DeleteFunc(parties, func(p catalog.Party) bool {
		return p.Use.Action != catalog.Receive || p.Use.Answered || len(brokersOf(p.Use.Route)) == 0
	})
	slices.SortStableFunc(parties, compareParties)
	return parties
}

// sentEvents holds events by each address at which a broker delivers them.
type sentEvents struct {
	byAddress map[string][]*sentEvent
	addresses *addressSet
	// known marks where each service subscribes to one of them.
	known map[receiverAt]bool
}

type receiverAt struct {
	service *catalog.Service
	address string
}

// sentEvent is an event with what every listener asks of it.
type sentEvent struct {
	*eventBuilder
	brokers []string
	// parties marks the services that own, send or subscribe to it.
	parties map[*catalog.Service]bool
	// reached is the last use that it was found for.
	reached *catalog.Use
}

func (j *joiner) sentEvents() sentEvents {
	s := sentEvents{byAddress: make(map[string][]*sentEvent, len(j.builders)), known: map[receiverAt]bool{}}
	for _, ev := range j.builders {
		if !ev.hasKnownSource() {
			continue
		}
		sent := &sentEvent{eventBuilder: ev, brokers: ev.brokers(), parties: map[*catalog.Service]bool{ev.Service: true}}
		var addresses []string
		for _, channel := range ev.Channels {
			addresses = append(addresses, addressesOf(channel.Route)...)
		}
		for _, publisher := range ev.Publishers {
			addresses, sent.parties[publisher.Service] = append(addresses, deliveredTo(publisher.Use)...), true
		}
		for _, subscriber := range ev.Subscribers {
			s.known[receiverAt{subscriber.Service, addressKey(subscriber.Use.Route)}], sent.parties[subscriber.Service] = true, true
		}
		for _, address := range addresses {
			address = withoutParameterNames(address)
			s.byAddress[address] = append(s.byAddress[address], sent)
		}
	}
	delete(s.byAddress, "")
	s.addresses = newAddressSet(s.byAddress)
	return s
}

// reaching returns the events that a broker would bring to a use, each once.
func (s sentEvents) reaching(use *catalog.Use) (events []*sentEvent) {
	brokers := brokersOf(use.Route)
	for _, filter := range append(addressesOf(use.Route), subscribedTo(use)...) {
		for _, address := range s.addresses.matching(withoutParameterNames(filter)) {
			for _, ev := range s.byAddress[address] {
				if ev.reached != use && mayShareBroker(brokers, ev.brokers) && !onOtherExchange(ev.eventBuilder, use.Route) {
					ev.reached, events = use, append(events, ev)
				}
			}
		}
	}
	return events
}
