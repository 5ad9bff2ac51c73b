package change

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/payload"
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
	routes := routesOf(event)
	if protocols, at := protocolsOf(routes); protocols != nil {
		state("protocol", strings.Join(protocols, ", "), at)
	}
	for _, setting := range [...][2]string{{"kafka", "topic"}, {"amqp", "exchange.name"}} {
		var values []string
		var at catalog.Position
		for _, route := range routes {
			// A binding that repeats the address changes with it.
			if value := catalog.BindingValue(route.Bindings, setting[0], setting[1]); value != "" && value != route.Address {
				values, at = append(values, value), route.At
			}
		}
		slices.Sort(values)
		state("bindings."+setting[0]+"."+setting[1], strings.Join(slices.Compact(values), ", "), at)
	}
	return statements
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
	slices.Sort(protocols)
	return slices.Compact(protocols), at
}

// sameRouting reports whether two events agree in all of their routing that a pin does not cover.
func sameRouting(a, b *catalog.Event) bool {
	sameValues := func(a, b catalog.Parameter) bool { return slices.Equal(a.Values, b.Values) }
	return slices.EqualFunc(routing(a), routing(b), func(a, b catalog.Statement) bool { return a.Key == b.Key && a.Text == b.Text }) &&
		slices.EqualFunc(routesOf(a), routesOf(b), func(a, b *catalog.Route) bool { return slices.EqualFunc(a.Parameters, b.Parameters, sameValues) })
}

var parameter = regexp.MustCompile(`\{[^{}]*\}`)

// addresses compares where an event is sent. The name of a parameter is no part of an address.
func (fs *findings) addresses(whole place, old, now *catalog.Event) {
	address := func(route *catalog.Route) string { return parameter.ReplaceAllString(route.Address, "{}") }
	stated := func(event *catalog.Event) []*catalog.Route {
		routes := slices.DeleteFunc(routesOf(event), func(route *catalog.Route) bool { return route.Address == "" })
		slices.SortStableFunc(routes, func(a, b *catalog.Route) int { return cmp.Compare(address(a), address(b)) })
		return slices.CompactFunc(routes, func(a, b *catalog.Route) bool { return address(a) == address(b) })
	}
	m := matching[catalog.Route]{olds: stated(old), news: stated(now)}
	m.inOrder(address)
	m.inOrder(func(*catalog.Route) string { return "" })
	for _, match := range m.all() {
		was, is := cmp.Or(match.old, &catalog.Route{}), cmp.Or(match.now, &catalog.Route{})
		switch at := whole.key("address").stated(was.At, is.At); {
		case match.old == nil:
			fs.add(at, Safe, AddressChanged, "the event has a new address: %s.", is.Address).texts("", is.Address)
		case match.now == nil:
			fs.add(at, Breaking, AddressChanged, "the event is no longer sent to %s.", was.Address).texts(was.Address, "")
		case address(was) != address(is):
			fs.add(at, Breaking, AddressChanged, "the address changes from %s to %s.", was.Address, is.Address).texts(was.Address, is.Address)
		default:
			fs.parameters(at, was, is)
			if !sameWords(was.Description, is.Description) {
				fs.prose(at.key("channel.description"), Reworded, "the description of the channel "+is.Address, "is reworded", was.Description, is.Description)
			}
		}
	}
}

// parameters compares the values that are listed for the parameters of one
// address. Each value spells an address of its own.
func (fs *findings) parameters(at place, old, now *catalog.Route) {
	marks := parameter.FindAllString(now.Address, -1)
	for i, mark := range parameter.FindAllString(old.Address, -1) {
		was, is := valuesAt(old, mark), valuesAt(now, marks[i])
		if was == nil || is == nil {
			continue
		}
		if gone := missing(was, is); gone != "" {
			fs.add(at, Breaking, AddressChanged, "the event is no longer sent to %s with %s as %s.", now.Address, gone, marks[i]).texts(spelled(was), spelled(is))
		}
		if added := missing(is, was); added != "" {
			fs.add(at, Safe, AddressChanged, "the event is now also sent to %s with %s as %s.", now.Address, added, marks[i]).texts(spelled(was), spelled(is))
		}
	}
}

// valuesAt returns the values that are listed for a mark in an address, such as {site}.
func valuesAt(route *catalog.Route, mark string) (values []catalog.Value) {
	for _, p := range route.Parameters {
		if "{"+p.Name+"}" == mark {
			for _, value := range p.Values {
				values = append(values, catalog.Value{JSON: payload.Quote(value)})
			}
		}
	}
	return values
}
