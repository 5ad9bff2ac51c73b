package view

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// card presents one thing in a grid.
type card struct {
	Link
	Icon, Text string
	// Facts stand in a quiet line at the bottom.
	Facts []string
}

func cardsOf[T any](items []T, present func(T) card) []card {
	cards := make([]card, len(items))
	for i, item := range items {
		cards[i] = present(item)
		cards[i].Facts = slices.DeleteFunc(cards[i].Facts, func(fact string) bool { return fact == "" })
	}
	return cards
}

func serviceCards(services []*catalog.Service) []card {
	return cardsOf(services, func(s *catalog.Service) card {
		facts := []string{tally("publishes ", len(latestOf(s.Sends))), tally("subscribes to ", len(latestOf(s.Receives)))}
		if len(s.Sends)+len(s.Receives) == 0 {
			facts = []string{counted(len(s.Events), "event")}
		}
		text := cmp.Or(serviceExcerpt(s), namesOf(s.Events, (*catalog.Event).Title))
		return card{Link{s.Title, s.Path()}, "service", text, facts}
	})
}

func domainCards(domains []*catalog.Domain) []card {
	return cardsOf(domains, func(d *catalog.Domain) card {
		text := cmp.Or(domainExcerpt(d), titlesOf(d.Services))
		return card{Link{d.Title, d.Path()}, "domain", text, holdings(d.Services, d.Events)}
	})
}

func teamCards(teams []*catalog.Team) []card {
	return cardsOf(teams, func(t *catalog.Team) card {
		text := cmp.Or(excerpt(t.Description), titlesOf(t.Services))
		return card{Link{t.Name, t.Path()}, "team", text, holdings(t.Services, t.Events)}
	})
}

func guideCards(guides []*catalog.Guide) []card {
	return cardsOf(guides, func(g *catalog.Guide) card {
		return card{Link{g.Title, g.Path()}, "file", excerpt(g.Manual.Body), []string{g.Manual.At.File}}
	})
}

func flowCards(flows []*catalog.Flow) []card {
	return cardsOf(flows, func(f *catalog.Flow) card {
		return card{Link{f.Title, f.Path()}, "arrow", excerpt(cmp.Or(f.Summary, manualBody(f.Manual))), []string{counted(len(f.Steps), "step")}}
	})
}

func holdings(services []*catalog.Service, events []*catalog.Event) []string {
	return []string{counted(len(services), "service"), counted(len(events), "event")}
}

// tally returns a number after its words, or "" for none.
func tally(words string, n int) string {
	if n == 0 {
		return ""
	}
	return words + figure(n)
}

// namesOf names the first few items, for a group that has no description.
func namesOf[T any](items []T, name func(T) string) string {
	var names []string
	for _, item := range first(items, mostNamed) {
		names = append(names, name(item))
	}
	if len(items) > mostNamed {
		return strings.Join(names, ", ") + " and " + figure(len(items)-mostNamed) + " more"
	}
	return strings.Join(names, ", ")
}

func titlesOf(services []*catalog.Service) string {
	return namesOf(services, func(s *catalog.Service) string { return s.Title })
}

// latestOf returns each event once, from a list that is sorted by id and may
// hold several versions of one.
func latestOf(events []*catalog.Event) []*catalog.Event {
	return slices.CompactFunc(slices.Clone(events), func(a, b *catalog.Event) bool { return a.ID == b.ID })
}
