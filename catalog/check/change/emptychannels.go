package change

import (
	"slices"
	"sync"

	"eventbook/catalog"
)

// compareEmptyChannels fails each address that was sent to without a message, and to which
// nothing is sent any more. No event stands for such a channel, so no other rule sees that.
func (c *fileComparison) compareEmptyChannels() {
	stillSent := sync.OnceValue(func() map[string]bool { return addressesSentTo(c.now.Snapshot) })
	for _, channel := range c.old.Channels {
		i := slices.IndexFunc(channel.WithoutMessage, sends)
		if i < 0 {
			continue
		}
		sender := channel.WithoutMessage[i]
		route := sender.Use.Route
		if c.now.readError(sender.Use.At.File) != nil || stillSent()[addressPattern(route)] {
			continue
		}
		at := location{part: File, oldPos: route.At, newPos: route.At}.forKey("address")
		f := c.unowned.add(at, Breaking, AddressChanged, "%s no longer sends to %s.", sender.Service.Title, route.Address)
		f.setValues(route.Address, "")
		f.Subscribers = receiversOn(channel)
		c.listed.add(f.Change)
		c.listed.old[route.At], c.listed.old[sender.Use.At] = true, true
	}
}

func sends(party catalog.Party) bool { return party.Use.Action == catalog.Send }

// addressesSentTo marks the patterns of the addresses that some service sends to.
func addressesSentTo(snapshot *catalog.Snapshot) map[string]bool {
	addresses := map[string]bool{}
	for _, channel := range snapshot.Channels {
		published := slices.ContainsFunc(channel.Events, func(event *catalog.Event) bool { return !IsUnsent(event) })
		if published || slices.ContainsFunc(channel.WithoutMessage, sends) {
			addresses[withoutParameterNames(channel.Address)] = true
		}
	}
	return addresses
}

// receiversOn returns a hit for each service that receives anything on a channel.
func receiversOn(channel *catalog.Channel) (hits []Hit) {
	parties := slices.DeleteFunc(slices.Clone(channel.WithoutMessage), sends)
	for _, event := range channel.Events {
		parties = append(parties, event.Subscribers...)
	}
	for _, party := range parties {
		hits = append(hits, hitOf(party.Service, Listens))
	}
	return oncePerService(hits)
}
