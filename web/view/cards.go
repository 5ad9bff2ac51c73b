package view

import (
	"slices"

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
		return card{Link{s.Title, s.Path()}, "service", serviceExcerpt(s), facts}
	})
}

func domainCards(domains []*catalog.Domain) []card {
	return cardsOf(domains, func(d *catalog.Domain) card {
		text := domainExcerpt(d)
		if text == "" {
			text = titlesOf(d.Services)
		}
		return card{Link{d.Title, d.Path()}, "domain", text, holdings(d.Services, d.Events)}
	})
}

func teamCards(teams []*catalog.Team) []card {
	return cardsOf(teams, func(t *catalog.Team) card {
		text := excerpt(t.Description)
		if text == "" {
			text = titlesOf(t.Services)
		}
		return card{Link{t.Name, t.Path()}, "team", text, holdings(t.Services, t.Events)}
	})
}

func guideCards(guides []*catalog.Guide) []card {
	return cardsOf(guides, func(g *catalog.Guide) card {
		return card{Link{g.Title, g.Path()}, "file", excerpt(g.Manual.Body), []string{g.Manual.At.File}}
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

// titlesOf names the first few services, for a group that has no description.
func titlesOf(services []*catalog.Service) string {
	text := ""
	for i, service := range first(services, mostNamed) {
		if i > 0 {
			text += ", "
		}
		text += service.Title
	}
	if len(services) > mostNamed {
		text += " and " + figure(len(services)-mostNamed) + " more"
	}
	return text
}

// latestOf returns each event once, from a list that is sorted by id and may
// hold several versions of one.
func latestOf(events []*catalog.Event) []*catalog.Event {
	return slices.CompactFunc(slices.Clone(events), func(a, b *catalog.Event) bool { return a.ID == b.ID })
}
