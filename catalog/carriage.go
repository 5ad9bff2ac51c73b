package catalog

import (
	"slices"
	"strings"
)

// Sent reports whether a channel is one that the event's own service names,
// and not only a subscriber or another publisher.
func (e *Event) Sent(carriage Carriage) bool {
	own := func(party Party) bool { return party.Service == e.Service && party.Use.Route == carriage.Route }
	other := func(party Party) bool { return party.Use.Route == carriage.Route }
	return slices.ContainsFunc(e.Publishers, own) || slices.ContainsFunc(e.Subscribers, own) ||
		!slices.ContainsFunc(e.Publishers, other) && !slices.ContainsFunc(e.Subscribers, other)
}

// Addresses returns those that the event's own service names, sorted, as one text.
func (e *Event) Addresses() string {
	var all []string
	for _, carriage := range e.Channels {
		if carriage.Route.Address != "" && e.Sent(carriage) {
			all = append(all, carriage.Route.Address)
		}
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}
