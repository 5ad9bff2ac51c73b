package filter

import "eventbook/catalog"

// visit receives one value of a property, with the words that stand for it.
type visit func(value, label string)

// property is something that the items of a list can be filtered by.
type property[T any] struct {
	key, title string
	// offered puts the property in the menu. The others are for links from other pages.
	offered bool
	values  func(T, visit)
}

func properties(today catalog.Date) []property[*catalog.Event] {
	return []property[*catalog.Event]{
		{"status", "Status", true, func(e *catalog.Event, v visit) { word(string(e.Status(today)), v) }},
		{"kind", "Kind", true, func(e *catalog.Event, v visit) { word(string(e.Message.Kind), v) }},
		{"domain", "Domain", true, func(e *catalog.Event, v visit) { domain(e.Domain, v) }},
		{"service", "Service", true, func(e *catalog.Event, v visit) { service(e.Service, v) }},
		{"owner", "Owner", true, func(e *catalog.Event, v visit) { team(e.Owner, v) }},
		{"format", "Format", true, func(e *catalog.Event, v visit) {
			if format := e.Format(); format != "" {
				word(string(format), v)
			}
		}},
		{"tag", "Tag", true, func(e *catalog.Event, v visit) {
			for _, tag := range e.Message.Tags {
				word(tag, v)
			}
		}},
		{"publisher", "Published by", false, ofParties(publishers, service)},
		{"subscriber", "Received by", false, ofParties(subscribers, service)},
		{"subscribing-team", "Received by team", false, ofParties(subscribers, func(s *catalog.Service, v visit) { team(s.Owner, v) })},
	}
}

func word(text string, v visit) { v(text, text) }

func service(s *catalog.Service, v visit) { v(s.ID, s.Title) }

func team(t *catalog.Team, v visit) {
	if t != nil {
		v(t.ID, t.Name)
	}
}

func publishers(e *catalog.Event) []catalog.Party  { return e.Publishers }
func subscribers(e *catalog.Event) []catalog.Party { return e.Subscribers }

// ofParties returns the values that the parties to any version of an event have.
func ofParties(parties func(*catalog.Event) []catalog.Party, values func(*catalog.Service, visit)) func(*catalog.Event, visit) {
	return func(e *catalog.Event, v visit) {
		for _, version := range e.Versions {
			for _, party := range parties(version) {
				values(party.Service, v)
			}
		}
	}
}
