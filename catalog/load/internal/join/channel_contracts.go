package join

import (
	"cmp"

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
	}
}
