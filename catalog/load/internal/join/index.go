package join

import (
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
)

// maxCandidates bounds the events that one use is compared with.
const maxCandidates = 64

// eventIndex finds the events that a use of a message may stand for.
type eventIndex struct {
	byKey     map[matchKey][]*eventBuilder
	byAddress map[string]*addressEvents
	// sent holds where the events of each name are published.
	sent map[string][]sentAddress
	// allAddressed reports that every use states its address, so that none is found without.
	allAddressed bool
}

// matchKey is one thing that two uses of an event have in common.
type matchKey struct {
	kind    matchKind
	address string
	text    string
	at      catalog.Position
}

type matchKind uint8

const (
	// The definition's position; for a shared payload, with the message's name.
	byDefinition matchKind = iota
	byName
	byType
	// These two ignore the address: any use of a definition, and those that state none.
	onAnyAddress
	withoutAddress
)

// addressEvents holds a channel's events. Their keys are indexed only once a
// second use asks for the channel, and their payloads, which are costly to
// compare, only when such a use has no other key.
type addressEvents struct {
	unindexed []*definitionUses
	pending   []*eventBuilder
	byPayload map[catalog.Digest][]*eventBuilder
}

func newEventIndex(definitions []*definitionUses) *eventIndex {
	unaddressed := func(use *catalog.Use) bool { return use.Route == nil || use.Route.Address == "" }
	return &eventIndex{
		sent: make(map[string][]sentAddress, len(definitions)), byKey: make(map[matchKey][]*eventBuilder, len(definitions)),
		byAddress:    make(map[string]*addressEvents, len(definitions)),
		allAddressed: !slices.ContainsFunc(definitions, func(def *definitionUses) bool { return slices.ContainsFunc(def.uses, unaddressed) }),
	}
}

// definitionKeys returns the keys that name the definition itself.
func (def *definitionUses) definitionKeys(kind matchKind) []matchKey {
	keys := []matchKey{{kind: kind, at: def.message.At}}
	if payload := def.message.Payload; payload != nil && payload.Position().File != def.part.File {
		keys = append(keys, matchKey{kind: kind, at: payload.Position(), text: def.name})
	}
	return keys
}

// matchKeysOn returns what identifies the definition's message on an address.
func (def *definitionUses) matchKeysOn(address string) []matchKey {
	keys := []matchKey{{kind: byDefinition, address: address, at: def.message.At}, {kind: byName, address: address, text: def.name}}
	if isPlatformChannel(address) {
		keys = append(keys, matchKey{kind: byName, address: address})
	}
	// Generators name a message after its class, which each service has in a package of its own.
	if title := def.message.Title; title != "" && strings.HasSuffix(def.message.Name, "."+title) && unicode.IsUpper([]rune(title)[0]) {
		keys = append(keys, matchKey{kind: byName, address: address, text: catalog.Slug(title)})
	}
	eventType := def.message.Contract.Envelope.Type
	if eventType == nil && def.envelope != nil {
		eventType = def.envelope.Type
	}
	if eventType != nil {
		keys = append(keys, matchKey{kind: byType, address: address, text: eventType.Value})
	}
	return keys
}

// add notes that a definition's event travels on the route of a use.
func (x *eventIndex) add(def *definitionUses, use *catalog.Use) {
	if !x.allAddressed {
		x.addKeys(def.event, def.definitionKeys(onAnyAddress))
	}
	for _, address := range addressesOf(use.Route) {
		x.addOn(def, address)
	}
	if use.Action == catalog.Send {
		for _, address := range deliveredTo(use) {
			x.addOn(def, withoutParameterNames(address))
		}
	}
}

// addressesOf returns a route's address, which may be "", and its topic if that differs.
func addressesOf(route *catalog.Route) []string {
	addresses := []string{addressKey(route)}
	if route != nil && route.Topic != "" {
		if topic := withoutParameterNames(route.Topic); topic != "" && topic != addresses[0] {
			addresses = append(addresses, topic)
		}
	}
	return addresses
}

func (x *eventIndex) addOn(def *definitionUses, address string) {
	if address == "" {
		x.addKeys(def.event, def.definitionKeys(withoutAddress))
		return
	}
	on := x.byAddress[address]
	if on == nil {
		on = &addressEvents{}
		x.byAddress[address] = on
	}
	on.unindexed = append(on.unindexed, def)
	if def.event.hasKnownSource() && len(x.sent[def.name]) < maxCandidates {
		x.sent[def.name] = append(x.sent[def.name], sentAddress{def.event, address})
	}
}

func (x *eventIndex) addKeys(ev *eventBuilder, keys []matchKey) {
	for _, key := range keys {
		x.byKey[key] = appendOnce(x.byKey[key], ev)
	}
}

func appendOnce(events []*eventBuilder, ev *eventBuilder) []*eventBuilder {
	if len(events) == maxCandidates || slices.Contains(events, ev) {
		return events
	}
	return append(events, ev)
}

// find returns the allowed events that agree with the definition's message on a route.
func (x *eventIndex) find(def *definitionUses, route *catalog.Route, allowed func(*eventBuilder) bool) []*eventBuilder {
	for _, address := range addressesOf(route) {
		if found := x.findOn(def, address, allowed); len(found) > 0 {
			return found
		}
	}
	return nil
}

// findForReceiver returns the allowed events that a use receives: those on its own
// address, and failing a published one, those that the broker brings there.
func (x *eventIndex) findForReceiver(def *definitionUses, use *catalog.Use, allowed func(*eventBuilder) bool) []*eventBuilder {
	found := x.find(def, use.Route, allowed)
	if use.Action != catalog.Receive || slices.ContainsFunc(found, (*eventBuilder).hasKnownSource) {
		return found
	}
	reaches := func(ev *eventBuilder) bool { return ev.part != def.part && ev.hasKnownSource() }
	routed := func(ev *eventBuilder) bool { return reaches(ev) && !onOtherExchange(ev, use.Route) }
	var brought []*eventBuilder
	if !def.message.Unnamed {
		brought = x.overlapping(def.name, addressKey(use.Route), reaches)
	}
	for _, address := range subscribedTo(use) {
		if address = withoutParameterNames(address); address == "" {
			continue
		}
		if x.byAddress[address] != nil {
			brought = append(brought, x.findOn(def, address, routed)...)
		}
		if !def.message.Unnamed {
			brought = append(brought, x.overlapping(def.name, address, routed)...)
		}
	}
	for _, ev := range brought {
		found = appendOnce(found, ev)
	}
	return found
}

func (x *eventIndex) findOn(def *definitionUses, address string, allowed func(*eventBuilder) bool) []*eventBuilder {
	on := x.byAddress[address]
	var keys []matchKey
	if on != nil {
		for _, other := range on.unindexed {
			x.addKeys(other.event, other.matchKeysOn(address))
			on.pending = append(on.pending, other.event)
		}
		on.unindexed, keys = nil, def.matchKeysOn(address)
	}
	if address == "" {
		keys = def.definitionKeys(onAnyAddress)
	} else if !x.allAddressed {
		keys = append(keys, def.definitionKeys(withoutAddress)...)
	}
	var found []*eventBuilder
	for _, key := range keys {
		for _, ev := range x.byKey[key] {
			if allowed(ev) {
				found = appendOnce(found, ev)
			}
		}
	}
	if len(found) > 0 || on == nil {
		return found
	}
	return on.samePayload(def, allowed)
}

// samePayload returns the one event whose payload is the definition's, where no name says otherwise.
func (a *addressEvents) samePayload(def *definitionUses, allowed func(*eventBuilder) bool) []*eventBuilder {
	sends := slices.ContainsFunc(def.uses, func(use *catalog.Use) bool { return use.Action == catalog.Send })
	if def.message.Payload == nil || sends && !def.message.Unnamed {
		return nil
	}
	if a.byPayload == nil {
		a.byPayload = map[catalog.Digest][]*eventBuilder{}
	}
	for _, ev := range a.pending {
		digest := digestOf(ev.Message.Payload)
		a.byPayload[digest] = appendOnce(a.byPayload[digest], ev)
	}
	a.pending = nil
	// Events that share a payload, as Created and Updated often do, are told apart by name alone.
	if same := a.byPayload[def.message.Payload.Digest()]; len(same) == 1 && allowed(same[0]) {
		return slices.Clone(same)
	}
	return nil
}
