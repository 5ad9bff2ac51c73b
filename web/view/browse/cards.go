package browse

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// card presents one thing in a grid.
type card struct {
	view.Link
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
		facts := []string{wording.LabelledCount("publishes ", len(view.LatestOf(s.Sends))), wording.LabelledCount("subscribes to ", len(view.LatestOf(s.Receives)))}
		if len(s.Sends)+len(s.Receives) == 0 {
			facts = []string{wording.Count(len(s.Events), "event")}
		}
		text := cmp.Or(wording.ServiceExcerpt(s), namesOf(s.Events, (*catalog.Event).Title))
		return card{view.Link{Title: s.Title, Path: s.Path()}, "service", text, facts}
	})
}

// domainCards names each domain's parent, unless that is the one on whose page they stand.
func domainCards(domains []*catalog.Domain, pageOf *catalog.Domain) []card {
	return cardsOf(domains, func(d *catalog.Domain) card {
		services := d.AllServices()
		facts := groupCounts(len(services), d.CountAllEvents())
		if len(d.Subdomains) > 0 {
			facts = slices.Insert(facts, 0, wording.Count(len(d.Subdomains), "subdomain"))
		}
		if d.Parent != pageOf {
			facts = slices.Insert(facts, 0, "in "+d.Parent.Title)
		}
		return card{view.Link{Title: d.Title, Path: d.Path()}, "domain", cmp.Or(wording.DomainExcerpt(d), titlesOf(services)), facts}
	})
}

func teamCards(teams []*catalog.Team) []card {
	return cardsOf(teams, func(t *catalog.Team) card {
		text := cmp.Or(wording.Excerpt(t.Description), titlesOf(t.Services))
		return card{view.Link{Title: t.Name, Path: t.Path()}, "team", text, groupCounts(len(t.Services), len(t.Events))}
	})
}

func guideCards(guides []*catalog.Guide) []card {
	return cardsOf(guides, func(g *catalog.Guide) card {
		return card{view.Link{Title: g.Title, Path: g.Path()}, "file", wording.Excerpt(g.Manual.Body), []string{g.Manual.At.File}}
	})
}

func flowCards(flows []*catalog.Flow) []card {
	return cardsOf(flows, func(f *catalog.Flow) card {
		return card{view.Link{Title: f.Title, Path: f.Path()}, "arrow", wording.Excerpt(cmp.Or(f.Summary, wording.ManualBody(f.Manual))), []string{wording.Count(len(f.Steps), "step")}}
	})
}

func groupCounts(services, events int) []string {
	var counts []string
	if services > 0 {
		counts = append(counts, wording.Count(services, "service"))
	}
	if events > 0 {
		counts = append(counts, wording.Count(events, "event"))
	}
	return counts
}

// namesOf names the first few items, for a group that has no description.
func namesOf[T any](items []T, name func(T) string) string {
	return textutil.ListFunc(items, view.MaxNamed, name)
}

func titlesOf(services []*catalog.Service) string {
	return namesOf(services, func(s *catalog.Service) string { return s.Title })
}
