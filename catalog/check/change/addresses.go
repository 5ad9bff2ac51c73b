package change

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
)

var placeholder = regexp.MustCompile(`\{[^{}]*\}`)

// withoutParameterNames empties the braces in an address, since each side names the parameters for itself.
func withoutParameterNames(address string) string { return placeholder.ReplaceAllString(address, "{}") }

func addressPattern(route *catalog.Route) string { return withoutParameterNames(route.Address) }

// routesOf returns the channels that an event's own service names.
func routesOf(event *catalog.Event) (routes []*catalog.Route) {
	for _, channel := range event.Channels {
		if !channel.Foreign {
			routes = append(routes, channel.Route)
		}
	}
	return routes
}

// UsesChannel says whether a party is on one of an event's channels, and not on another of them.
// That is unknown of one that names no address, or one that the broker fills from theirs.
func UsesChannel(party catalog.Party, event *catalog.Event, route *catalog.Route) catalog.Answer {
	own := party.Use.Route
	isOwn := func(other *catalog.Route) bool { return addressPattern(other) == addressPattern(own) }
	switch {
	case own == nil || own.Address == "":
		return catalog.Unknown
	case isOwn(route):
		return catalog.Yes
	case slices.ContainsFunc(routesOf(event), isOwn):
		return catalog.No
	}
	return catalog.Unknown
}

// compareRoutes pairs an event's channels, and compares each pair.
func (c *connectionDiff) compareRoutes(whole location) {
	sorted := func(event *catalog.Event) []*catalog.Route {
		routes := routesOf(event)
		slices.SortStableFunc(routes, func(a, b *catalog.Route) int { return cmp.Compare(addressPattern(a), addressPattern(b)) })
		return routes
	}
	m := matcher[catalog.Route]{olds: sorted(c.pair.Before), news: sorted(c.pair.After)}
	m.by(addressPattern)
	m.by(func(route *catalog.Route) string { return route.Key })
	m.inOrder(addressPattern)
	m.inOrder(func(*catalog.Route) string { return "" })
	for _, match := range m.all() {
		was, is := cmp.Or(match.old, &catalog.Route{}), cmp.Or(match.now, &catalog.Route{})
		at := whole.withPositions(was.At, is.At)
		var ofAddress changeList
		ofAddress.compareAddress(at.forKey("address"), was, is)
		for _, f := range ofAddress {
			f.route, c.changeList = match.old, append(c.changeList, f)
		}
		if match.old == nil || match.now == nil {
			continue
		}
		c.oldAddress, c.newAddress = was.Address, is.Address
		c.compareBindings(at, was.Bindings, is.Bindings)
		c.compareOperations(at, was, is)
		c.compareServers(at, was.Servers, is.Servers)
		c.compareChannelPromises(at, was, is)
	}
}

func (fs *changeList) compareAddress(at location, old, now *catalog.Route) {
	was, is := old.Address, now.Address
	switch {
	case was == "" && is == "":
	case was == "":
		fs.add(at, Safe, AddressChanged, "the event has a new address: %s.", is).setValues("", is)
	case is == "":
		fs.add(at, Breaking, AddressChanged, "the event is no longer sent to %s.", was).setValues(was, "")
	case !samePattern(was, is):
		fs.add(at, Breaking, AddressChanged, "the address changes from %s to %s.", was, is).setValues(was, is)
	default:
		marks := placeholder.FindAllString(is, -1)
		for i, mark := range placeholder.FindAllString(was, -1) {
			fs.compareParameter(at, is, marks[i], parameterAt(old.Parameters, mark), parameterAt(now.Parameters, marks[i]))
		}
		if !sameWords(old.Description, now.Description) {
			fs.addTextChange(at.forKey("channel.description"), Reworded, "the description of the channel "+is, "is reworded", old.Description, now.Description)
		}
	}
}

// samePattern reports whether two addresses differ at most in the names of their parameters.
func samePattern(was, is string) bool {
	return withoutParameterNames(was) == withoutParameterNames(is) && !parametersSwapped(was, is)
}

// parametersSwapped reports whether a parameter keeps its name, but moves to
// another place in an address whose pattern stays the same.
func parametersSwapped(was, is string) bool {
	olds, news := placeholder.FindAllString(was, -1), placeholder.FindAllString(is, -1)
	for i, mark := range olds {
		if news[i] != mark && slices.Contains(news, mark) {
			return true
		}
	}
	return false
}

// parameterAt returns the parameter for a mark such as {site}, or an empty one.
func parameterAt(parameters []catalog.Parameter, mark string) catalog.Parameter {
	for _, parameter := range parameters {
		if "{"+parameter.Name+"}" == mark {
			return parameter
		}
	}
	return catalog.Parameter{}
}

// compareParameter compares one parameter of an address. Each of its values spells an address of its own.
func (fs *changeList) compareParameter(at location, address, mark string, old, now catalog.Parameter) {
	fs.compareExact(at, "the default of "+mark+" in "+address, old.Default, now.Default)
	fs.compareExact(at, "the source of "+mark+" in "+address, old.Location, now.Location)
	if old.Values == nil || now.Values == nil {
		return
	}
	before, after := strings.Join(sortedSet(slices.Clone(old.Values)), ", "), strings.Join(sortedSet(slices.Clone(now.Values)), ", ")
	if gone := without(old.Values, now.Values); gone != nil {
		fs.add(at, Breaking, AddressChanged, "the event is no longer sent to %s with %s as %s.", address, abbreviate(strings.Join(gone, " or ")), mark).
			setValues(before, after)
	}
	if added := without(now.Values, old.Values); added != nil {
		fs.add(at, Safe, AddressChanged, "the event is now also sent to %s with %s as %s.", address, abbreviate(strings.Join(added, " or ")), mark).
			setValues(before, after)
	}
}

// without returns the values that the others lack, or nil.
func without(values, others []string) (rest []string) {
	known := make(map[string]bool, len(others))
	for _, other := range others {
		known[other] = true
	}
	for _, value := range values {
		if !known[value] {
			rest = append(rest, value)
		}
	}
	return rest
}
