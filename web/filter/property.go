package filter

import "eventbook/catalog"

// valueVisitor receives one value of a property, with the words that stand for it.
type valueVisitor func(value, label string)

// property is something that the items of a list can be filtered by.
type property[T any] struct {
	key, title string
	// inMenu puts the property in the menu. The others are for links from other pages.
	inMenu bool
	values func(T, valueVisitor)
}

func properties(today catalog.Date) []property[*catalog.Event] {
	return []property[*catalog.Event]{
		{"status", "Status", true, func(e *catalog.Event, v valueVisitor) { visitWord(string(e.Status(today)), v) }},
		{"kind", "Kind", true, func(e *catalog.Event, v valueVisitor) { visitWord(string(e.Message.Kind), v) }},
		{"domain", "Domain", true, func(e *catalog.Event, v valueVisitor) { visitDomain(e.Domain, v) }},
		{"service", "Service", true, func(e *catalog.Event, v valueVisitor) { visitService(e.Service, v) }},
		{"owner", "Owner", true, func(e *catalog.Event, v valueVisitor) { visitTeam(e.Owner, v) }},
		{"format", "Format", true, func(e *catalog.Event, v valueVisitor) {
			if format := e.Format(); format != "" {
				visitWord(string(format), v)
			}
		}},
		{"tag", "Tag", true, func(e *catalog.Event, v valueVisitor) {
			for _, tag := range e.Message.Tags {
				visitWord(tag, v)
			}
		}},
		{"publisher", "Published by", false, partyValues(publishers, visitService)},
		{"subscriber", "Received by", false, partyValues(subscribers, visitService)},
		{"subscribing-team", "Received by team", false, partyValues(subscribers, func(s *catalog.Service, v valueVisitor) { visitTeam(s.Owner, v) })},
	}
}

func visitWord(text string, v valueVisitor) { v(text, text) }

func visitService(s *catalog.Service, v valueVisitor) { v(s.ID, s.Title) }

func visitTeam(t *catalog.Team, v valueVisitor) {
	if t != nil {
		v(t.ID, t.Name)
	}
}

func publishers(e *catalog.Event) []catalog.Party  { return e.Publishers }
func subscribers(e *catalog.Event) []catalog.Party { return e.Subscribers }

// partyValues returns the values that the parties to a version of an event have.
func partyValues(parties func(*catalog.Event) []catalog.Party, values func(*catalog.Service, valueVisitor)) func(*catalog.Event, valueVisitor) {
	return func(e *catalog.Event, v valueVisitor) {
		for _, party := range parties(e) {
			values(party.Service, v)
		}
	}
}
