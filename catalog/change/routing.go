package change

import (
	"cmp"
	"regexp"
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
	routes := routesOf(event)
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
		case !sameWords(was.Description, is.Description):
			fs.prose(at.key("channel.description"), Reworded, "the description of the channel "+is.Address, "is reworded", was.Description, is.Description)
		}
	}
}
