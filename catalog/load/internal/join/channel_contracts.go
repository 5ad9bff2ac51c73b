package join

import (
	"cmp"

	"eventbook/catalog"
)

// setChannelContracts works out what holds on each channel of the events that have
// several. Event.Contract inherits from only the first, and pins are made from that.
func (j *joiner) setChannelContracts() {
	for _, d := range j.builders {
		var own []*catalog.EventChannel
		for i := range d.Channels {
			if len(d.Channels) > 1 && !d.Channels[i].Foreign {
				own = append(own, &d.Channels[i])
			}
		}
		if len(own) < 2 {
			continue
		}
		ofMessage := d.Message.Contract
		for _, override := range d.overrides {
			ofMessage = override.WithDefaults(ofMessage)
		}
		ofService := cmp.Or(d.part.Application, d.home.Application).Contract.Inheritable()
		for _, fallback := range d.fallbacks {
			ofService.InheritFromService(fallback)
		}
		for _, channel := range own {
			channel.Contract = new(ofMessage.WithDefaults(channel.Route.Contract).WithDefaults(ofService))
		}
	}
}
