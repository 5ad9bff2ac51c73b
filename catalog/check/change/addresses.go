package change

import (
	"cmp"
	"regexp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
)

var parameter = regexp.MustCompile(`\{[^{}]*\}`)

// compareAddresses compares where an event is sent. The name of a parameter is no part of an address.
func (fs *changeList) compareAddresses(whole location, old, now *catalog.Event) {
	address := func(route *catalog.Route) string { return parameter.ReplaceAllString(route.Address, "{}") }
	stated := func(event *catalog.Event) []*catalog.Route {
		routes := slices.DeleteFunc(routesOf(event), func(route *catalog.Route) bool { return route.Address == "" })
		slices.SortStableFunc(routes, func(a, b *catalog.Route) int { return cmp.Compare(address(a), address(b)) })
		return slices.CompactFunc(routes, func(a, b *catalog.Route) bool { return address(a) == address(b) })
	}
	m := matcher[catalog.Route]{olds: stated(old), news: stated(now)}
	m.inOrder(address)
	m.inOrder(func(*catalog.Route) string { return "" })
	for _, match := range m.all() {
		was, is := cmp.Or(match.old, &catalog.Route{}), cmp.Or(match.now, &catalog.Route{})
		switch at := whole.forKey("address").withPositions(was.At, is.At); {
		case match.old == nil:
			fs.add(at, Safe, AddressChanged, "the event has a new address: %s.", is.Address).setValues("", is.Address)
		case match.now == nil:
			fs.add(at, Breaking, AddressChanged, "the event is no longer sent to %s.", was.Address).setValues(was.Address, "")
		case address(was) != address(is):
			fs.add(at, Breaking, AddressChanged, "the address changes from %s to %s.", was.Address, is.Address).setValues(was.Address, is.Address)
		default:
			fs.compareParameters(at, was, is)
			if !sameWords(was.Description, is.Description) {
				fs.addTextChange(at.forKey("channel.description"), Reworded, "the description of the channel "+is.Address, "is reworded", was.Description, is.Description)
			}
		}
	}
}

// compareParameters compares the values that are listed for the parameters of one
// address. Each value spells an address of its own.
func (fs *changeList) compareParameters(at location, old, now *catalog.Route) {
	marks := parameter.FindAllString(now.Address, -1)
	for i, mark := range parameter.FindAllString(old.Address, -1) {
		was, is := valuesAt(old, mark), valuesAt(now, marks[i])
		if was == nil || is == nil {
			continue
		}
		if gone := missingValues(was, is); gone != "" {
			fs.add(at, Breaking, AddressChanged, "the event is no longer sent to %s with %s as %s.", now.Address, gone, marks[i]).setValues(joinValues(was), joinValues(is))
		}
		if added := missingValues(is, was); added != "" {
			fs.add(at, Safe, AddressChanged, "the event is now also sent to %s with %s as %s.", now.Address, added, marks[i]).setValues(joinValues(was), joinValues(is))
		}
	}
}

// valuesAt returns the values that are listed for a mark in an address, such as {site}.
func valuesAt(route *catalog.Route, mark string) (values []catalog.Value) {
	for _, p := range route.Parameters {
		if "{"+p.Name+"}" == mark {
			for _, value := range p.Values {
				values = append(values, catalog.Value{JSON: jsonvalue.Quote(value)})
			}
		}
	}
	return values
}
