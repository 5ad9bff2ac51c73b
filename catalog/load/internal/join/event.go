package join

import (
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
)

// eventBuilder is one version of an event while it is being built.
type eventBuilder struct {
	*catalog.Event
	home *serviceBuilder
	// part is where the definition that counts was read.
	part *catalog.Part
	// name is the slug of the message's name.
	name string
	// inputs are what its Revision covers.
	inputs []catalog.Digest
	// channelKeys holds the keys of its channels after the first.
	channelKeys map[string]bool
	// overrides lie over the message's own contract, the last on top. fallbacks lie
	// under its service's, the first on top. Contract has them all applied.
	overrides, fallbacks []*catalog.Contract

	// otherSenders are the views of the further services that send this very event.
	// rivals are the events that other services send under its name and address.
	otherSenders, rivals []*eventBuilder
	// receivers is set while the event is only a subscriber's copy.
	receivers []receiver
	// provided reports that the definition's own service owns the contract, even if it only receives.
	provided bool
	// namedPublisher is the first service under the key publisher, or nil.
	namedPublisher *serviceBuilder
}

// newEventBuilder starts an event from the definition that counts for it. The route
// and the application, which it inherits from, may be nil.
func newEventBuilder(def *definitionUses, route *catalog.Route, app *catalog.Application) *eventBuilder {
	message := def.message
	ev := &eventBuilder{
		Event: &catalog.Event{
			Message: message, Contract: message.Contract, Manual: message.Manual,
			Examples: slices.Clip(message.Examples), Findings: findingsOf(message),
		},
		part:     def.part,
		name:     def.name,
		inputs:   []catalog.Digest{def.part.Digest},
		provided: def.role == catalog.Provider || message.Kind != catalog.KindEvent,
	}
	if route != nil {
		ev.Contract.Inherit(&route.Contract)
	}
	if app != nil {
		ev.Contract.InheritFromService(&app.Contract)
	}
	if def.envelope != nil {
		ev.Contract.Inherit(&catalog.Contract{Envelope: *def.envelope})
	}
	return ev
}

// override lays a contract over the event's. The digest covers where it was read from.
func (ev *eventBuilder) override(contract *catalog.Contract, digest catalog.Digest) {
	ev.Contract = contract.WithDefaults(ev.Contract)
	ev.overrides = append(ev.overrides, contract)
	ev.inputs = append(ev.inputs, digest)
}

// fallBackOn fills in what the event leaves unstated from a contract that holds for many events.
func (ev *eventBuilder) fallBackOn(contract *catalog.Contract, digest catalog.Digest) {
	ev.Contract.InheritFromService(contract)
	ev.fallbacks = append(ev.fallbacks, contract)
	ev.inputs = append(ev.inputs, digest)
}

// addFieldKeys lays keys over those that the event has for its fields.
func (ev *eventBuilder) addFieldKeys(fields map[string]*catalog.FieldContract) {
	if len(ev.FieldKeys) == 0 {
		ev.FieldKeys = fields
		return
	}
	ev.FieldKeys = maps.Clone(ev.FieldKeys)
	for path, keys := range fields {
		ev.FieldKeys[path] = keys.WithDefaults(ev.FieldKeys[path])
	}
}

// withOtherSenders returns the event, and the views of its further senders.
func (ev *eventBuilder) withOtherSenders() []*eventBuilder {
	return append([]*eventBuilder{ev}, ev.otherSenders...)
}

func findingsOf(message *catalog.Message) catalog.Findings {
	findings := slices.Clone(message.Findings)
	for _, schema := range []catalog.Schema{message.Payload, message.Headers} {
		if schema != nil {
			findings.Add(schema.Findings()...)
		}
	}
	return findings
}

// addUse records that a service uses the event.
func (ev *eventBuilder) addUse(s *serviceBuilder, part *catalog.Part, use *catalog.Use, route *catalog.Route) {
	party := catalog.Party{Service: s.Service, Use: use}
	switch use.Action {
	case catalog.Send:
		ev.Publishers = append(ev.Publishers, party)
	case catalog.Receive:
		ev.Subscribers = append(ev.Subscribers, party)
	case catalog.Mention:
	}
	if part != ev.part {
		ev.inputs = append(ev.inputs, part.Digest)
	}
	// A subscriber that states no address adds nothing to what the publisher says.
	if route != nil && (route.Address != "" || part == ev.part) {
		// A keyed event has no home yet, and will live under a publisher if it has one.
		foreign := ev.home != nil && s != ev.home || ev.home == nil && use.Action == catalog.Receive && len(ev.Publishers) > 0
		ev.addChannel(catalog.EventChannel{Route: route, Foreign: foreign})
	}
}

// addChannel adds a channel, unless the event is known to travel on it.
func (ev *eventBuilder) addChannel(channel catalog.EventChannel) {
	key := channelKey(channel.Route)
	if len(ev.Channels) > 0 {
		first := channelKey(ev.Channels[0].Route)
		if key == first || ev.channelKeys[key] {
			return
		}
		// Most events have one channel, and need no set.
		if ev.channelKeys == nil {
			ev.channelKeys = map[string]bool{}
		}
		ev.channelKeys[key] = true
	}
	ev.Channels = append(ev.Channels, channel)
}

// reindexChannels brings channelKeys up to date after Channels was changed in place.
func (ev *eventBuilder) reindexChannels() {
	channels := ev.Channels
	ev.Channels, ev.channelKeys = nil, nil
	for _, channel := range channels {
		ev.addChannel(channel)
	}
}

func channelKey(route *catalog.Route) string {
	if route.Address == "" {
		return "\x00" + route.At.String()
	}
	return addressKey(route)
}

// merge takes over the uses of another that turned out to be the same event.
func (ev *eventBuilder) merge(other *eventBuilder) {
	ev.Publishers = append(ev.Publishers, other.Publishers...)
	ev.Subscribers = append(ev.Subscribers, other.Subscribers...)
	ev.Findings.Add(other.Findings...)
	ev.inputs = append(ev.inputs, other.inputs...)
	ev.otherSenders = append(ev.otherSenders, other.otherSenders...)
	for _, channel := range other.Channels {
		ev.addChannel(channel)
	}
}

// addresses returns the event's addresses as one text, whatever their order.
func (ev *eventBuilder) addresses() string {
	var keys []string
	for _, channel := range ev.Channels {
		keys = append(keys, addressKey(channel.Route))
	}
	slices.Sort(keys)
	return strings.Join(keys, "\n")
}

// addressKey returns what two routes have in common if they are one channel. The route may be nil.
func addressKey(route *catalog.Route) string {
	if route == nil {
		return ""
	}
	return withoutParameterNames(route.Address)
}

// withoutParameterNames empties the braces in an address, since each side names the parameters for itself.
func withoutParameterNames(address string) string {
	if isRegularExpression(address) {
		// Its braces count repeats.
		return address
	}
	key, rest := "", address
	for {
		before, after, found := strings.Cut(rest, "{")
		name, remainder, closed := strings.Cut(after, "}")
		if !found || !closed {
			return key + rest
		}
		// An address that is one placeholder has nothing else to tell it by.
		if key == "" && remainder == "" && (before == "" || before == "$") || strings.HasSuffix(before, "$") {
			key, rest = key+before+"{"+name+"}", remainder
		} else {
			key, rest = key+before+"{}", remainder
		}
	}
}

func digestOf(schema catalog.Schema) catalog.Digest {
	if schema == nil {
		return catalog.Digest{}
	}
	return schema.Digest()
}
