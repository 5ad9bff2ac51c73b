package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// routesOf returns the channels that an event's own service names.
func routesOf(event *catalog.Event) (routes []*catalog.Route) {
	for _, carriage := range event.Channels {
		if !carriage.Foreign {
			routes = append(routes, carriage.Route)
		}
	}
	return routes
}

// routing lists what a subscriber needs to find and decode a message, beyond x-contract.
func routing(event *catalog.Event) (statements []catalog.Statement) {
	m := event.Message
	state := func(key, text string, at catalog.Position) {
		if text != "" {
			statements = append(statements, catalog.Statement{Key: key, Text: text, At: at})
		}
	}
	state("contentType", m.ContentType, m.At)
	if m.Correlation != nil {
		state("correlationId", m.Correlation.Location, m.At)
	}
	// The summary of a key's schema ends in its description.
	key, _, _ := strings.Cut(catalog.BindingValue(m.Bindings, "kafka", "key"), ": ")
	state("bindings.kafka.key", key, m.At)
	for _, setting := range [...][2]string{{"kafka", "schemaIdLocation"}, {"kafka", "schemaIdPayloadEncoding"}, {"amqp", "contentEncoding"}} {
		state("bindings."+setting[0]+"."+setting[1], catalog.BindingValue(m.Bindings, setting[0], setting[1]), m.At)
	}
	for _, setting := range [...][2]string{{"amqp", "cc"}, {"mqtt", "qos"}} {
		var values []string
		for _, party := range event.Publishers {
			values = append(values, strings.Split(catalog.BindingValue(party.Use.Bindings, setting[0], setting[1]), ", ")...)
		}
		state("bindings."+setting[0]+"."+setting[1], listed(values), m.At)
	}
	routes := routesOf(event)
	protocols, at := protocolsOf(routes)
	state("protocol", listed(protocols), at)
	for _, setting := range [...][2]string{{"kafka", "topic"}, {"amqp", "exchange.name"}} {
		var values []string
		var at catalog.Position
		for _, route := range routes {
			// A binding that repeats the address changes with it.
			if value := catalog.BindingValue(route.Bindings, setting[0], setting[1]); value != "" && value != route.Address {
				values, at = append(values, value), route.At
			}
		}
		state("bindings."+setting[0]+"."+setting[1], listed(values), at)
	}
	return statements
}

// listed joins some values in a fixed order, each once.
func listed(values []string) string {
	slices.Sort(values)
	return strings.TrimPrefix(strings.Join(slices.Compact(values), ", "), ", ")
}

// encrypted gives the protocols that differ from another only in how a client connects.
var encrypted = map[string]string{
	"kafka-secure": "kafka", "amqps": "amqp", "mqtts": "mqtt", "secure-mqtt": "mqtt",
	"https": "http", "wss": "ws", "stomps": "stomp", "pulsar+ssl": "pulsar",
}

// protocolsOf returns the protocols of the servers that carry some routes, and the place of the first.
func protocolsOf(routes []*catalog.Route) (protocols []string, at catalog.Position) {
	for _, route := range routes {
		for _, server := range route.Servers {
			if protocol := strings.ToLower(server.Protocol); protocol != "" {
				protocols, at = append(protocols, cmp.Or(encrypted[protocol], protocol)), cmp.Or(at, server.At)
			}
		}
	}
	return protocols, at
}

// sameRouting reports whether two events agree in all of their routing that a pin does not cover.
func sameRouting(a, b *catalog.Event) bool {
	sameValues := func(a, b catalog.Parameter) bool { return slices.Equal(a.Values, b.Values) }
	return slices.EqualFunc(routing(a), routing(b), func(a, b catalog.Statement) bool { return a.Key == b.Key && a.Text == b.Text }) &&
		slices.EqualFunc(routesOf(a), routesOf(b), func(a, b *catalog.Route) bool { return slices.EqualFunc(a.Parameters, b.Parameters, sameValues) })
}
