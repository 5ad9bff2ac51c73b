package join

import (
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
	// fromManual is what its manual's front matter states, or nil.
	fromManual *catalog.Contract
	// channelKeys holds the keys of its channels after the first.
	channelKeys map[string]bool
}

// newEventBuilder starts an event from the definition that counts for it. The route
// and the application, which it inherits from, may be nil.
func (j *joiner) newEventBuilder(c *definitionUses, route *catalog.Route, app *catalog.Application) *eventBuilder {
	message, part := c.message, c.part
	contract := message.Contract
	if route != nil {
		contract = contract.WithDefaults(route.Contract)
	}
	if app != nil {
		contract = contract.WithDefaults(app.Contract.Inheritable())
	}
	if c.envelope != nil {
		contract = contract.WithDefaults(catalog.Contract{Envelope: *c.envelope})
	}
	d := &eventBuilder{
		Event: &catalog.Event{
			Message: message, Contract: contract, Manual: message.Manual,
			Examples: slices.Clip(message.Examples), Findings: findingsOf(message),
		},
		part:   part,
		name:   c.name,
		inputs: []catalog.Digest{part.Digest},
	}
	j.builders = append(j.builders, d)
	return d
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

// addressKey returns a route's address without the names of its parameters,
// which each side chooses for itself. The route may be nil.
func addressKey(route *catalog.Route) string {
	if route == nil {
		return ""
	}
	key, rest := "", route.Address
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
