package catalog

import (
	"cmp"
	"slices"
	"strings"
)

// MaxTopics is the most names that the parameters of one address may spell.
const MaxTopics = 64

// Topics returns the names that the channel has on its broker: the topic of its
// Kafka binding or else its address, once for each value of its parameters. It
// returns none when they cannot all be known.
func (r *Route) Topics() []string {
	topics := []string{cmp.Or(BindingValue(r.Bindings, "kafka", "topic"), r.Address)}
	for _, parameter := range r.Parameters {
		mark := "{" + parameter.Name + "}"
		if !strings.Contains(topics[0], mark) {
			continue
		}
		if count := len(topics) * len(parameter.Values); count == 0 || count > MaxTopics {
			return nil
		}
		var spelled []string
		for _, topic := range topics {
			for _, value := range parameter.Values {
				spelled = append(spelled, strings.ReplaceAll(topic, mark, value))
			}
		}
		topics = spelled
	}
	if topics[0] == "" || strings.Contains(topics[0], "{") {
		return nil
	}
	return topics
}

// Protocols returns those by which the event travels on one of its routes. The
// servers decide that, and without any the bindings do.
func (e *Event) Protocols(route *Route) (protocols []string) {
	for _, server := range route.Servers {
		protocols = append(protocols, server.Protocol)
	}
	if cmp.Or(protocols...) == "" {
		for _, binding := range slices.Concat(route.Bindings, e.Message.Bindings) {
			protocols = append(protocols, binding.Protocol)
		}
	}
	return protocols
}

// OnKafka says whether the event travels on Kafka by one of its routes.
func (e *Event) OnKafka(route *Route) Answer {
	protocols := e.Protocols(route)
	switch {
	case slices.ContainsFunc(protocols, func(p string) bool { return strings.Contains(strings.ToLower(p), "kafka") }):
		return Yes
	case cmp.Or(protocols...) != "":
		return No
	}
	return Unknown
}
