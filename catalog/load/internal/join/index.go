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

// addressEvents holds a channel's events. Their clues are indexed only once a
// second use asks for the channel, and their payloads, which are costly to
// compare, only when such a use has no other clue.
type addressEvents struct {
	unindexed []*definitionUses
	pending   []*eventBuilder
	byPayload map[catalog.Digest][]*eventBuilder
}

func newEventIndex(claims []*definitionUses) *eventIndex {
	unaddressed := func(use *catalog.Use) bool { return use.Route == nil || use.Route.Address == "" }
	return &eventIndex{
		sent: make(map[string][]sentAddress, len(claims)), byKey: make(map[matchKey][]*eventBuilder, len(claims)),
		byAddress:    make(map[string]*addressEvents, len(claims)),
		allAddressed: !slices.ContainsFunc(claims, func(c *definitionUses) bool { return slices.ContainsFunc(c.uses, unaddressed) }),
	}
}

// definitionKeys returns the clues that name the claim's definition.
func (c *definitionUses) definitionKeys(kind matchKind) []matchKey {
	clues := []matchKey{{kind: kind, at: c.message.At}}
	if payload := c.message.Payload; payload != nil && payload.Position().File != c.part.File {
		clues = append(clues, matchKey{kind: kind, at: payload.Position(), text: c.name})
	}
	return clues
}

// matchKeysOn returns what identifies the claim's message on an address.
func (c *definitionUses) matchKeysOn(address string) []matchKey {
	clues := []matchKey{{kind: byDefinition, address: address, at: c.message.At}, {kind: byName, address: address, text: c.name}}
	if isPlatformChannel(address) {
		clues = append(clues, matchKey{kind: byName, address: address})
	}
	// Generators name a message after its class, which each service has in a package of its own.
	if title := c.message.Title; title != "" && strings.HasSuffix(c.message.Name, "."+title) && unicode.IsUpper([]rune(title)[0]) {
		clues = append(clues, matchKey{kind: byName, address: address, text: catalog.Slug(title)})
	}
	eventType := c.message.Contract.Envelope.Type
	if eventType == nil && c.envelope != nil {
		eventType = c.envelope.Type
	}
	if eventType != nil {
		clues = append(clues, matchKey{kind: byType, address: address, text: eventType.Value})
	}
	return clues
}

// add notes that a definition's event travels on the route of a use.
func (x *eventIndex) add(c *definitionUses, use *catalog.Use) {
	if !x.allAddressed {
		x.addKeys(c.event, c.definitionKeys(onAnyAddress))
	}
	for _, address := range addressesOf(use.Route) {
		x.addOn(c, address)
	}
	if use.Action == catalog.Send {
		for _, address := range deliveredTo(use) {
			x.addOn(c, withoutParameterNames(address))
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

func (x *eventIndex) addOn(c *definitionUses, address string) {
	if address == "" {
		x.addKeys(c.event, c.definitionKeys(withoutAddress))
		return
	}
	on := x.byAddress[address]
	if on == nil {
		on = &addressEvents{}
		x.byAddress[address] = on
	}
	on.unindexed = append(on.unindexed, c)
	if c.event.hasKnownSource() && len(x.sent[c.name]) < maxCandidates {
		x.sent[c.name] = append(x.sent[c.name], sentAddress{c.event, address})
	}
}

func (x *eventIndex) addKeys(d *eventBuilder, clues []matchKey) {
	for _, key := range clues {
		x.byKey[key] = appendOnce(x.byKey[key], d)
	}
}

func appendOnce(drafts []*eventBuilder, d *eventBuilder) []*eventBuilder {
	if len(drafts) == maxCandidates || slices.Contains(drafts, d) {
		return drafts
	}
	return append(drafts, d)
}

// find returns the allowed events that agree with the claim's message on a route.
func (x *eventIndex) find(c *definitionUses, route *catalog.Route, allowed func(*eventBuilder) bool) []*eventBuilder {
	for _, address := range addressesOf(route) {
		if found := x.findOn(c, address, allowed); len(found) > 0 {
			return found
		}
	}
	return nil
}

// findForReceiver returns the allowed events that a use receives: those on its own
// address, and failing a published one, those that the broker brings there.
func (x *eventIndex) findForReceiver(c *definitionUses, use *catalog.Use, allowed func(*eventBuilder) bool) []*eventBuilder {
	found := x.find(c, use.Route, allowed)
	if use.Action != catalog.Receive || slices.ContainsFunc(found, (*eventBuilder).hasKnownSource) {
		return found
	}
	reaches := func(d *eventBuilder) bool { return d.part != c.part && d.hasKnownSource() }
	routed := func(d *eventBuilder) bool { return reaches(d) && !onOtherExchange(d, use.Route) }
	var brought []*eventBuilder
	if !c.message.Unnamed {
		brought = x.overlapping(c.name, addressKey(use.Route), reaches)
	}
	for _, address := range subscribedTo(use) {
		if address = withoutParameterNames(address); address == "" {
			continue
		}
		if x.byAddress[address] != nil {
			brought = append(brought, x.findOn(c, address, routed)...)
		}
		if !c.message.Unnamed {
			brought = append(brought, x.overlapping(c.name, address, routed)...)
		}
	}
	for _, d := range brought {
		found = appendOnce(found, d)
	}
	return found
}

func (x *eventIndex) findOn(c *definitionUses, address string, allowed func(*eventBuilder) bool) []*eventBuilder {
	on := x.byAddress[address]
	var clues []matchKey
	if on != nil {
		for _, other := range on.unindexed {
			x.addKeys(other.event, other.matchKeysOn(address))
			on.pending = append(on.pending, other.event)
		}
		on.unindexed, clues = nil, c.matchKeysOn(address)
	}
	if address == "" {
		clues = c.definitionKeys(onAnyAddress)
	} else if !x.allAddressed {
		clues = append(clues, c.definitionKeys(withoutAddress)...)
	}
	var found []*eventBuilder
	for _, key := range clues {
		for _, d := range x.byKey[key] {
			if allowed(d) {
				found = appendOnce(found, d)
			}
		}
	}
	if len(found) > 0 || on == nil {
		return found
	}
	return on.samePayload(c, allowed)
}

// samePayload returns the one event whose payload is the claim's, where no name says otherwise.
func (a *addressEvents) samePayload(c *definitionUses, allowed func(*eventBuilder) bool) []*eventBuilder {
	sends := slices.ContainsFunc(c.uses, func(use *catalog.Use) bool { return use.Action == catalog.Send })
	if c.message.Payload == nil || sends && !c.message.Unnamed {
		return nil
	}
	if a.byPayload == nil {
		a.byPayload = map[catalog.Digest][]*eventBuilder{}
	}
	for _, d := range a.pending {
		digest := digestOf(d.Message.Payload)
		a.byPayload[digest] = appendOnce(a.byPayload[digest], d)
	}
	a.pending = nil
	// Events that share a payload, as Created and Updated often do, are told apart by name alone.
	if same := a.byPayload[c.message.Payload.Digest()]; len(same) == 1 && allowed(same[0]) {
		return slices.Clone(same)
	}
	return nil
}
