package join

import (
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
)

// maxCandidates bounds the events that one use is compared with.
const maxCandidates = 64

// draftIndex finds the events that a use of a message may stand for.
type draftIndex struct {
	byClue    map[clue][]*draft
	byAddress map[string]*onAddress
	// sent holds where the events of each name are published.
	sent map[string][]sending
	// addressed reports that every use states its address, so that none is found without.
	addressed bool
}

// clue is one thing that two uses of an event have in common.
type clue struct {
	kind    clueKind
	address string
	text    string
	at      catalog.Position
}

type clueKind uint8

const (
	// The definition's position; for a shared payload, with the message's name.
	byDefinition clueKind = iota
	byName
	byType
	// These two ignore the address: any use of a definition, and those that state none.
	anywhere
	unaddressed
)

// onAddress holds a channel's events. Their clues are indexed only once a
// second use asks for the channel, and their payloads, which are costly to
// compare, only when such a use has no other clue.
type onAddress struct {
	unindexed []*claim
	pending   []*draft
	byPayload map[catalog.Digest][]*draft
}

func newDraftIndex(claims []*claim) *draftIndex {
	unaddressed := func(use *catalog.Use) bool { return use.Route == nil || use.Route.Address == "" }
	return &draftIndex{
		sent: make(map[string][]sending, len(claims)), byClue: make(map[clue][]*draft, len(claims)),
		byAddress: make(map[string]*onAddress, len(claims)),
		addressed: !slices.ContainsFunc(claims, func(c *claim) bool { return slices.ContainsFunc(c.uses, unaddressed) }),
	}
}

// definitions returns the clues that name the claim's definition.
func (c *claim) definitions(kind clueKind) []clue {
	clues := []clue{{kind: kind, at: c.message.At}}
	if payload := c.message.Payload; payload != nil && payload.Position().File != c.part.File {
		clues = append(clues, clue{kind: kind, at: payload.Position(), text: c.name})
	}
	return clues
}

// clues returns what identifies the claim's message on an address.
func (c *claim) clues(address string) []clue {
	clues := []clue{{kind: byDefinition, address: address, at: c.message.At}, {kind: byName, address: address, text: c.name}}
	// Generators name a message after its class, which each service has in a package of its own.
	if title := c.message.Title; title != "" && strings.HasSuffix(c.message.Name, "."+title) && unicode.IsUpper([]rune(title)[0]) {
		clues = append(clues, clue{kind: byName, address: address, text: catalog.Slug(title)})
	}
	eventType := c.message.Contract.Envelope.Type
	if eventType == nil && c.envelope != nil {
		eventType = c.envelope.Type
	}
	if eventType != nil {
		clues = append(clues, clue{kind: byType, address: address, text: eventType.Value})
	}
	return clues
}

// add notes that the claim's own event travels on a route.
func (x *draftIndex) add(c *claim, route *catalog.Route) {
	if !x.addressed {
		x.note(c.own, c.definitions(anywhere))
	}
	for _, address := range addressesOf(route) {
		x.addOn(c, address)
	}
}

// addressesOf returns a route's address, which may be "", and its topic if that differs.
func addressesOf(route *catalog.Route) []string {
	addresses := []string{addressKey(route)}
	if route != nil && route.Topic != "" {
		if topic := addressKey(&catalog.Route{Address: route.Topic}); topic != "" && topic != addresses[0] {
			addresses = append(addresses, topic)
		}
	}
	return addresses
}

func (x *draftIndex) addOn(c *claim, address string) {
	if address == "" {
		x.note(c.own, c.definitions(unaddressed))
		return
	}
	on := x.byAddress[address]
	if on == nil {
		on = &onAddress{}
		x.byAddress[address] = on
	}
	on.unindexed = append(on.unindexed, c)
	if len(c.own.Publishers) > 0 && len(x.sent[c.name]) < maxCandidates {
		x.sent[c.name] = append(x.sent[c.name], sending{c.own, address})
	}
}

func (x *draftIndex) note(d *draft, clues []clue) {
	for _, key := range clues {
		x.byClue[key] = appendOnce(x.byClue[key], d)
	}
}

func appendOnce(drafts []*draft, d *draft) []*draft {
	if len(drafts) == maxCandidates || slices.Contains(drafts, d) {
		return drafts
	}
	return append(drafts, d)
}

// find returns the allowed events that agree with the claim's message on a route.
func (x *draftIndex) find(c *claim, route *catalog.Route, allowed func(*draft) bool) []*draft {
	for _, address := range addressesOf(route) {
		if found := x.findOn(c, address, allowed); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (x *draftIndex) findOn(c *claim, address string, allowed func(*draft) bool) []*draft {
	on := x.byAddress[address]
	var clues []clue
	if on != nil {
		for _, other := range on.unindexed {
			x.note(other.own, other.clues(address))
			on.pending = append(on.pending, other.own)
		}
		on.unindexed, clues = nil, c.clues(address)
	}
	if address == "" {
		clues = c.definitions(anywhere)
	} else if !x.addressed {
		clues = append(clues, c.definitions(unaddressed)...)
	}
	var found []*draft
	for _, key := range clues {
		for _, d := range x.byClue[key] {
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
func (a *onAddress) samePayload(c *claim, allowed func(*draft) bool) []*draft {
	sends := slices.ContainsFunc(c.uses, func(use *catalog.Use) bool { return use.Action == catalog.Send })
	if c.message.Payload == nil || sends && !c.message.Unnamed {
		return nil
	}
	if a.byPayload == nil {
		a.byPayload = map[catalog.Digest][]*draft{}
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
