package join

import (
	"maps"
	"slices"
	"strings"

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
	for _, party := range parties {
		events := sent.reaching(party.Use)
		if slices.ContainsFunc(events, func(ev *eventBuilder) bool { return ev.isReceivedAlongside(party) }) {
			// The service knows the channel's messages by their names, and so expects another one.
			continue
		}
		for _, ev := range events {
			if !ev.involves(party.Service) {
				ev.Listeners = append(ev.Listeners, party)
				ev.inputs = append(ev.inputs, j.services[party.Service.ID].inputs...)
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
	// An address such as "/" lies on each service's own server, and a request that is answered is its receiver's own.
	parties = slices.DeleteFunc(parties, func(p catalog.Party) bool {
		return p.Use.Action != catalog.Receive || p.Use.Answered || catalog.Slug(addressKey(p.Use.Route)) == ""
	})
	slices.SortStableFunc(parties, compareParties)
	return parties
}

// sentEvents holds events by each address at which a broker delivers them.
type sentEvents struct {
	byAddress map[string][]*eventBuilder
	// addresses are its keys, in order.
	addresses []string
}

func (j *joiner) sentEvents() sentEvents {
	byAddress := make(map[string][]*eventBuilder, len(j.builders))
	for _, ev := range j.builders {
		if !ev.hasKnownSource() {
			continue
		}
		var addresses []string
		for _, channel := range ev.Channels {
			addresses = append(addresses, addressesOf(channel.Route)...)
		}
		for _, publisher := range ev.Publishers {
			addresses = append(addresses, deliveredTo(publisher.Use)...)
		}
		for _, address := range addresses {
			address = withoutParameterNames(address)
			byAddress[address] = append(byAddress[address], ev)
		}
	}
	delete(byAddress, "")
	return sentEvents{byAddress, slices.Sorted(maps.Keys(byAddress))}
}

// reaching returns the events that a broker would bring to a use, each once.
func (s sentEvents) reaching(use *catalog.Use) (events []*eventBuilder) {
	seen := map[*eventBuilder]bool{}
	for _, filter := range append(addressesOf(use.Route), subscribedTo(use)...) {
		for _, address := range s.matching(withoutParameterNames(filter)) {
			for _, ev := range s.byAddress[address] {
				if !seen[ev] && !onOtherExchange(ev, use.Route) {
					seen[ev], events = true, append(events, ev)
				}
			}
		}
	}
	return events
}

// matching returns the addresses that a filter takes in. Only one with a wildcard is compared with them all.
func (s sentEvents) matching(filter string) (addresses []string) {
	wildcard := strings.IndexAny(filter, "*+#>^")
	if wildcard < 0 || strings.HasPrefix(filter, "\x00") {
		return []string{filter}
	}
	// The first level is seldom a wildcard, and then rules out most addresses at once.
	start := filter[:min(wildcard, strings.IndexAny(filter+".", "./:{"))]
	takesIn := matcherFor(filter)
	for _, address := range s.addresses {
		if address == filter || strings.Contains(address, start) && takesIn(address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// isReceivedAlongside reports whether a party's service subscribes to the event on the party's own address.
func (ev *eventBuilder) isReceivedAlongside(party catalog.Party) bool {
	return slices.ContainsFunc(ev.Subscribers, func(p catalog.Party) bool {
		return p.Service == party.Service && addressKey(p.Use.Route) == addressKey(party.Use.Route)
	})
}

// involves reports whether a service owns, sends or subscribes to the event.
func (ev *eventBuilder) involves(service *catalog.Service) bool {
	is := func(p catalog.Party) bool { return p.Service == service }
	return ev.Service == service || slices.ContainsFunc(ev.Publishers, is) || slices.ContainsFunc(ev.Subscribers, is)
}
