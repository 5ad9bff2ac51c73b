package join

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// setChannelContracts works out what holds on each channel of the events that have
// several. Event.Contract inherits from only the first, and pins are made from that.
func (j *joiner) setChannelContracts() {
	for _, ev := range j.builders {
		var own []*catalog.EventChannel
		for i := range ev.Channels {
			if len(ev.Channels) > 1 && !ev.Channels[i].Foreign {
				own = append(own, &ev.Channels[i])
			}
		}
		if len(own) < 2 {
			continue
		}
		ofMessage := ev.Message.Contract
		for _, override := range ev.overrides {
			ofMessage = override.WithDefaults(ofMessage)
		}
		ofService := cmp.Or(ev.part.Application, ev.home.Application).Contract.Inheritable()
		for _, fallback := range ev.fallbacks {
			ofService.InheritFromService(fallback)
		}
		for _, channel := range own {
			channel.Contract = new(ofMessage.WithDefaults(channel.Route.Contract).WithDefaults(ofService))
		}
		ev.outliveFirstChannel(own)
	}
}

// outliveFirstChannel gives an event the lifecycle of the channel that lasts longest. To
// retire the first of its channels, as in a move to another topic, is not the event's end.
func (ev *eventBuilder) outliveFirstChannel(own []*catalog.EventChannel) {
	first := own[0]
	longest := slices.MaxFunc(own, func(a, b *catalog.EventChannel) int { return catalog.CompareLifespans(a.Contract, b.Contract) })
	inherited := first.Route.Contract.StatesLifecycle() && catalog.CompareLifespans(&ev.Contract, first.Contract) == 0
	if inherited && longest != first {
		ev.PinnedContract = new(ev.Contract)
		ev.Contract.Status, ev.Contract.Deprecation = longest.Contract.Status, longest.Contract.Deprecation
	}
}
