package filter

import (
	"net/url"

	"eventbook/catalog"
)

// Matching returns the items whose words hold those of the query's q.
func Matching[T any](items []T, query url.Values, words func(T) []string) []T {
	text := NewText(query.Get("q"))
	return Keep(items, func(item T) bool { return text.Matches(words(item)...) })
}

// ServiceWords returns the texts of a service that a typed filter looks in.
func ServiceWords(s *catalog.Service) []string { return []string{s.Title, s.ID, s.Summary} }

// TeamWords returns the texts of a team that a typed filter looks in.
func TeamWords(t *catalog.Team) []string { return []string{t.Name, t.ID, t.Email, t.Description} }

// DomainWords returns the texts of a domain that a typed filter looks in.
func DomainWords(d *catalog.Domain) []string { return []string{d.Title, d.ID, d.Summary} }

// ChannelWords returns the texts of a channel that a typed filter looks in.
func ChannelWords(c *catalog.Channel) []string { return []string{c.Address} }

// Services returns the services of the query's owner and domain, and a facet for each that it names.
func Services(services []*catalog.Service, query url.Values) ([]*catalog.Service, []Facet) {
	return applyFilters(services, serviceProperties(), query)
}

func serviceProperties() []property[*catalog.Service] {
	return []property[*catalog.Service]{
		{"owner", "Owner", false, func(s *catalog.Service, v valueVisitor) { visitTeam(s.Owner, v) }},
		{"domain", "Domain", false, func(s *catalog.Service, v valueVisitor) { visitDomain(s.Domain, v) }},
	}
}

func visitDomain(d *catalog.Domain, v valueVisitor) {
	if d != nil {
		v(d.ID, d.Title)
	}
}

// EventKeys returns the parameters that narrow a list of events by a property.
func EventKeys() []string { return keys(properties("")) }

// PlanKeys returns the parameters that narrow a list of deprecations.
func PlanKeys() []string { return keys(planProperties()) }

func keys[T any](properties []property[T]) (all []string) {
	for _, property := range properties {
		all = append(all, property.key)
	}
	return all
}
