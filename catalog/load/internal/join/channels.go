package join

import (
	"cmp"
	"maps"
	"slices"

	"eventbook/catalog"
)

// channelSet gathers channels by address.
type channelSet struct {
	byAddress map[string]*catalog.Channel
	all       []*catalog.Channel
	described map[catalog.Position]bool
}

// gatherChannels makes one channel of every address.
func (j *joiner) gatherChannels() {
	set := channelSet{
		byAddress: make(map[string]*catalog.Channel, len(j.builders)),
		described: make(map[catalog.Position]bool, len(j.builders)),
	}
	for _, key := range slices.Sorted(maps.Keys(j.routes)) {
		set.add(j.routes[key].route)
	}
	for _, event := range j.snapshot.Events {
		for _, version := range event.Versions {
			for i := range version.Channels {
				channel := set.add(version.Channels[i].Route)
				version.Channels[i].Channel = channel
				if channel != nil && (len(channel.Events) == 0 || channel.Events[len(channel.Events)-1].ID != event.ID) {
					channel.Events = append(channel.Events, version)
				}
			}
		}
	}
	for _, part := range j.Parts {
		for _, use := range part.EmptyUses {
			if channel := set.add(use.Route); channel != nil && use.Action != catalog.Mention && j.serviceOf[part] != nil {
				channel.WithoutMessage = append(channel.WithoutMessage, catalog.Party{Service: j.serviceOf[part].Service, Use: use})
			}
		}
	}
	for _, namesakes := range groupBy(set.all, func(c *catalog.Channel) string { return c.ID }) {
		for i, id := range distinctIDs(namesakes[0].ID, namesakes, func(c *catalog.Channel) string { return c.Address }) {
			namesakes[i].ID = id
		}
	}
	slices.SortFunc(set.all, func(a, b *catalog.Channel) int { return cmp.Compare(a.ID, b.ID) })
	j.snapshot.Channels = set.all
}

// add returns the channel of a route, or nil when the route has no address.
func (s *channelSet) add(route *catalog.Route) *catalog.Channel {
	address := addressKey(route)
	if address == "" {
		return nil
	}
	channel := s.byAddress[address]
	if channel == nil {
		channel = &catalog.Channel{ID: slugOr(route.Address, "root"), Address: route.Address}
		s.byAddress[address], s.all = channel, append(s.all, channel)
	}
	if !s.described[route.At] || len(channel.Routes) == 0 {
		s.described[route.At], channel.Routes = true, append(channel.Routes, route)
	}
	return channel
}
