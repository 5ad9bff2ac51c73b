package eventview

import (
	"reflect"
	"slices"

	"eventbook/catalog"
)

// Promises is what an event promises, divided by where it holds.
type Promises struct {
	// Everywhere is the event's contract without the promises that differ between its channels.
	Everywhere *catalog.Contract
	// ByChannel holds the promises that differ, with an item for each of the event's
	// channels. It is nil if none do, and an item is nil for a channel that only a subscriber names.
	ByChannel []*catalog.Contract
}

// PromisesOf divides an event's promises into those that hold on all its channels, and the rest.
func PromisesOf(event *catalog.Event) Promises {
	var channels []*catalog.Contract
	for _, channel := range event.Channels {
		if channel.Contract != nil {
			channels = append(channels, channel.Contract)
		}
	}
	if channels == nil {
		return Promises{Everywhere: &event.Contract}
	}
	p := Promises{Everywhere: new(event.Contract)}
	for i := range catalog.ContractKeys.Keys {
		key := &catalog.ContractKeys.Keys[i]
		switch {
		case key.Area != catalog.AreaPromises:
		case allAgree(key, channels):
			copyKey(key, p.Everywhere, channels[0])
		default:
			copyKey(key, p.Everywhere, &catalog.Contract{})
			p.addByChannel(key, event.Channels)
		}
	}
	return p
}

func (p *Promises) addByChannel(key *catalog.Key[catalog.Contract], channels []catalog.EventChannel) {
	if p.ByChannel == nil {
		p.ByChannel = make([]*catalog.Contract, len(channels))
	}
	for i, channel := range channels {
		if channel.Contract == nil {
			continue
		}
		if p.ByChannel[i] == nil {
			p.ByChannel[i] = &catalog.Contract{}
		}
		copyKey(key, p.ByChannel[i], channel.Contract)
	}
}

func allAgree(key *catalog.Key[catalog.Contract], contracts []*catalog.Contract) bool {
	first := key.Statements(contracts[0])
	return !slices.ContainsFunc(contracts[1:], func(c *catalog.Contract) bool { return !sameStatements(first, key.Statements(c)) })
}

func sameStatements(a, b []catalog.Statement) bool {
	return slices.EqualFunc(a, b, func(x, y catalog.Statement) bool { return x.Key == y.Key && x.Text == y.Text })
}

// copyKey gives one contract what another states under a key, or under its group.
func copyKey(key *catalog.Key[catalog.Contract], to, from *catalog.Contract) {
	for i := range key.Keys {
		copyKey(&key.Keys[i], to, from)
	}
	if key.Field != nil {
		reflect.ValueOf(key.Field(to)).Elem().Set(reflect.ValueOf(key.Field(from)).Elem())
	}
}

// anywhere returns a contract with every key that is stated on some channel.
func (p Promises) anywhere() *catalog.Contract {
	merged := *p.Everywhere
	for _, contract := range p.ByChannel {
		if contract != nil {
			merged = merged.WithDefaults(*contract)
		}
	}
	return &merged
}

// MissingPromises names the promises that no channel makes, and that a subscriber will miss.
func (v *View) MissingPromises() []string { return v.Promises.anywhere().Unpromised() }

// FieldRoles names, by anchor, the promises that rest on each field.
func (v *View) FieldRoles() map[string][]string {
	roles := map[string][]string{}
	for _, key := range catalog.ContractKeys.Leaves {
		if key.Role == "" {
			continue
		}
		for _, path := range v.Promises.valuesOf(key) {
			if anchor := v.FieldIndex.Locate(path).Anchor(); !slices.Contains(roles[anchor], key.Role) {
				roles[anchor] = append(roles[anchor], key.Role)
			}
		}
	}
	return roles
}

// valuesOf returns the values that a key has on any channel.
func (p Promises) valuesOf(key *catalog.Key[catalog.Contract]) (values []string) {
	for _, contract := range append([]*catalog.Contract{p.Everywhere}, p.ByChannel...) {
		if contract == nil {
			continue
		}
		for _, statement := range key.Statements(contract) {
			values = append(values, statement.Values()...)
		}
	}
	return values
}
