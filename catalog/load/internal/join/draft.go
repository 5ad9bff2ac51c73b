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
func newEventBuilder(c *definitionUses, route *catalog.Route, app *catalog.Application) *eventBuilder {
	message := c.message
	d := &eventBuilder{
		Event: &catalog.Event{
			Message: message, Contract: message.Contract, Manual: message.Manual,
			Examples: slices.Clip(message.Examples), Findings: findingsOf(message),
		},
		part:     c.part,
		name:     c.name,
		inputs:   []catalog.Digest{c.part.Digest},
		provided: c.role == catalog.Provider || message.Kind != catalog.KindEvent,
	}
	if route != nil {
		d.Contract.Inherit(&route.Contract)
	}
	if app != nil {
		d.Contract.InheritFromService(&app.Contract)
	}
	if c.envelope != nil {
		d.Contract.Inherit(&catalog.Contract{Envelope: *c.envelope})
	}
	return d
}

// override lays a contract over the event's. The digest covers where it was read from.
func (d *eventBuilder) override(contract *catalog.Contract, digest catalog.Digest) {
	d.Contract = contract.WithDefaults(d.Contract)
	d.overrides = append(d.overrides, contract)
	d.inputs = append(d.inputs, digest)
}

// fallBackOn fills in what the event leaves unstated from a contract that holds for many events.
func (d *eventBuilder) fallBackOn(contract *catalog.Contract, digest catalog.Digest) {
	d.Contract.InheritFromService(contract)
	d.fallbacks = append(d.fallbacks, contract)
	d.inputs = append(d.inputs, digest)
}

// addFieldKeys lays keys over those that the event has for its fields.
func (d *eventBuilder) addFieldKeys(fields map[string]*catalog.FieldContract) {
	if len(d.FieldKeys) == 0 {
		d.FieldKeys = fields
		return
	}
	d.FieldKeys = maps.Clone(d.FieldKeys)
	for path, keys := range fields {
		d.FieldKeys[path] = keys.WithDefaults(d.FieldKeys[path])
	}
}

// withOtherSenders returns the event, and the views of its further senders.
func (d *eventBuilder) withOtherSenders() []*eventBuilder {
	return append([]*eventBuilder{d}, d.otherSenders...)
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
func (d *eventBuilder) addUse(s *serviceBuilder, part *catalog.Part, use *catalog.Use, route *catalog.Route) {
	party := catalog.Party{Service: s.Service, Use: use}
	switch use.Action {
	case catalog.Send:
		d.Publishers = append(d.Publishers, party)
	case catalog.Receive:
		d.Subscribers = append(d.Subscribers, party)
	case catalog.Mention:
	}
	if part != d.part {
		d.inputs = append(d.inputs, part.Digest)
	}
	// A subscriber that states no address adds nothing to what the publisher says.
	if route != nil && (route.Address != "" || part == d.part) {
		// A keyed event has no home yet, and will live under a publisher if it has one.
		foreign := d.home != nil && s != d.home || d.home == nil && use.Action == catalog.Receive && len(d.Publishers) > 0
		d.addChannel(catalog.EventChannel{Route: route, Foreign: foreign})
	}
}

// addChannel adds a channel, unless the event is known to travel on it.
func (d *eventBuilder) addChannel(carriage catalog.EventChannel) {
	key := channelKey(carriage.Route)
	if len(d.Channels) > 0 {
		first := channelKey(d.Channels[0].Route)
		if key == first || d.channelKeys[key] {
			return
		}
		// Most events have one channel, and need no set.
		if d.channelKeys == nil {
			d.channelKeys = map[string]bool{}
		}
		d.channelKeys[key] = true
	}
	d.Channels = append(d.Channels, carriage)
}

// reindexChannels brings channelKeys up to date after Channels was changed in place.
func (d *eventBuilder) reindexChannels() {
	channels := d.Channels
	d.Channels, d.channelKeys = nil, nil
	for _, channel := range channels {
		d.addChannel(channel)
	}
}

func channelKey(route *catalog.Route) string {
	if route.Address == "" {
		return "\x00" + route.At.String()
	}
	return addressKey(route)
}

// merge takes over the uses of a draft that turned out to be the same event.
func (d *eventBuilder) merge(other *eventBuilder) {
	d.Publishers = append(d.Publishers, other.Publishers...)
	d.Subscribers = append(d.Subscribers, other.Subscribers...)
	d.Findings.Add(other.Findings...)
	d.inputs = append(d.inputs, other.inputs...)
	d.otherSenders = append(d.otherSenders, other.otherSenders...)
	for _, carriage := range other.Channels {
		d.addChannel(carriage)
	}
}

// addresses returns the event's addresses as one text, whatever their order.
func (d *eventBuilder) addresses() string {
	var keys []string
	for _, carriage := range d.Channels {
		keys = append(keys, addressKey(carriage.Route))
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
