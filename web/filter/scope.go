package filter

import (
	"cmp"
	"net/url"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/retire"
)

// Scope returns the filters of a list of deprecations or changes, each with
// today's id. A subscription's address is kept for years, so it must outlive a rename.
func Scope(snapshot *catalog.Snapshot, query url.Values) url.Values {
	scope := url.Values{}
	set := func(key, given string, id func(*catalog.Snapshot, string) string) {
		if given = strings.TrimSpace(given); given != "" {
			scope.Set(key, cmp.Or(id(snapshot, given), given))
		}
	}
	set("event", query.Get("event"), eventID)
	// The second name of each is the one that the list of events uses.
	set("service", cmp.Or(query.Get("service"), query.Get("publisher")), serviceID)
	set("team", cmp.Or(query.Get("team"), query.Get("subscribing-team")), teamID)
	set("owner", query.Get("owner"), teamID)
	set("subscriber", query.Get("subscriber"), serviceID)
	return scope
}

func eventID(snapshot *catalog.Snapshot, given string) string {
	if events := snapshot.Resolve(given, nil); len(events) == 1 {
		return events[0].ID
	}
	return ""
}

func serviceID(snapshot *catalog.Snapshot, given string) string {
	slug := catalog.Slug(given)
	if service := cmp.Or(snapshot.Service(given), snapshot.Service(slug), snapshot.ServiceAliases[slug]); service != nil {
		return service.ID
	}
	return ""
}

func teamID(snapshot *catalog.Snapshot, given string) string {
	if team := cmp.Or(snapshot.Team(given), snapshot.Team(catalog.Slug(given))); team != nil {
		return team.ID
	}
	return ""
}

// scopeProperties returns the filters of a Scope, given how an item shows its
// event, its publishers, its owner and the services that it concerns.
func scopeProperties[T any](event, publishers, owner func(T, valueVisitor), subscribers func(T, func(*catalog.Service))) []property[T] {
	return []property[T]{
		{"event", "Event", false, event},
		{"team", "Subscribing team", true, func(item T, v valueVisitor) { subscribers(item, func(s *catalog.Service) { visitTeam(s.Owner, v) }) }},
		{"subscriber", "Subscriber", false, func(item T, v valueVisitor) { subscribers(item, func(s *catalog.Service) { visitService(s, v) }) }},
		{"service", "Publisher", true, publishers},
		{"owner", "Publishing team", true, owner},
	}
}

// visitPublishers visits the service that an event lives under, and any other that sends it.
func visitPublishers(event *catalog.Event, v valueVisitor) {
	visitService(event.Service, v)
	for _, party := range event.Publishers {
		visitService(party.Service, v)
	}
}

// Plans returns the deprecations within a Scope. A subscriber or its team has
// those that it has yet to move from.
func Plans(plans []*retire.Plan, scope url.Values) ([]*retire.Plan, []Facet) {
	return applyFilters(plans, planProperties(), scope)
}

// PlansWhere returns the deprecations that pass one filter.
func PlansWhere(plans []*retire.Plan, key, id string) []*retire.Plan {
	for _, p := range planProperties() {
		if p.key == key {
			passing, _ := applyFilters(plans, []property[*retire.Plan]{p}, url.Values{key: {id}})
			return passing
		}
	}
	return nil
}

func planProperties() []property[*retire.Plan] {
	return scopeProperties(
		func(p *retire.Plan, v valueVisitor) { v(p.Event.ID, p.Event.Title()) },
		func(p *retire.Plan, v valueVisitor) { visitPublishers(p.Event, v) },
		func(p *retire.Plan, v valueVisitor) { visitTeam(p.Event.Owner, v) },
		func(p *retire.Plan, each func(*catalog.Service)) {
			for _, subscriber := range p.Remaining {
				each(subscriber.Service)
			}
		})
}

// Describe puts the filters that are chosen into words, as in "subscribing team: Billing".
func Describe(facets []Facet) string {
	var chosen []string
	for _, facet := range facets {
		for _, choice := range facet.Choices {
			if choice.Chosen {
				chosen = append(chosen, strings.ToLower(facet.Title)+": "+choice.Label)
			}
		}
	}
	return strings.Join(chosen, ", ")
}
