package view

import (
	"net/url"

	"github.com/a-h/templ"

	"eventbook/catalog"
	"eventbook/web/filter"
)

// cardPageSize fills rows of two, three or four cards.
const cardPageSize = 48

// directory describes the page that lists all things of one sort.
type directory[T any] struct {
	Title, Noun, Lead string
	Items             []T
	Size              int
	// Words returns the texts that a typed filter looks in.
	Words func(T) []string
	List  func([]T) templ.Component
}

// directoryFrame is what stands around the list of a directory.
type directoryFrame struct {
	Title, Noun, Lead string
	All               int
	Pager             Pager
	Menus             []menu
	Query             url.Values
}

func (d directory[T]) page(p *Portal, query url.Values, chosen ...menu) Page {
	items, pager := Paginate(filter.Matching(d.Items, query, d.Words), d.Size, query)
	frame := directoryFrame{d.Title, d.Noun, d.Lead, len(d.Items), pager, chosen, query}
	return Page{Title: d.Title, Side: p.BrowseNav(), Body: p.directory(frame, d.List(items))}
}

// ServicesPage lists the services: all, or those of the query's owner or domain.
func (p *Portal) ServicesPage(query url.Values) Page {
	services := p.Snapshot.Services
	var chosen []menu
	narrow := func(key, label string, passes func(*catalog.Service) bool) {
		services = filter.Keep(services, passes)
		chosen = append(chosen, menu{Title: capitalised(key), Options: []option{{Label: label, Href: p.with(query, key, ""), Chosen: true}}})
	}
	if team := p.Snapshot.Team(query.Get("owner")); team != nil {
		narrow("owner", team.Name, func(s *catalog.Service) bool { return s.Owner == team })
	}
	if domain := p.Snapshot.Domain(query.Get("domain")); domain != nil {
		narrow("domain", domain.Title, func(s *catalog.Service) bool { return s.Domain == domain })
	}
	return directory[*catalog.Service]{
		"Services", "service", "The applications that publish events and subscribe to them.", services, pageSize,
		filter.ServiceWords, p.serviceTable,
	}.page(p, query, chosen...)
}

// TeamsPage lists the teams.
func (p *Portal) TeamsPage(query url.Values) Page {
	return directory[*catalog.Team]{
		"Teams", "team", "Who owns what, and how to reach them.", p.Snapshot.Teams, cardPageSize,
		filter.TeamWords,
		func(teams []*catalog.Team) templ.Component { return p.cards(teamCards(teams)) },
	}.page(p, query)
}

// DomainsPage lists the domains.
func (p *Portal) DomainsPage(query url.Values) Page {
	return directory[*catalog.Domain]{
		"Domains", "domain", "Services and events by business area.", p.Snapshot.Domains, cardPageSize,
		filter.DomainWords,
		func(domains []*catalog.Domain) templ.Component { return p.cards(domainCards(domains)) },
	}.page(p, query)
}

// ChannelsPage lists the channels.
func (p *Portal) ChannelsPage(query url.Values) Page {
	return directory[*catalog.Channel]{
		"Channels", "channel", "The topics, queues and other addresses on which events travel.", p.Snapshot.Channels, pageSize,
		filter.ChannelWords, p.channelTable,
	}.page(p, query)
}

// GuidesPage lists the guides.
func (p *Portal) GuidesPage(query url.Values) Page {
	return directory[*catalog.Guide]{
		"Guides", "guide", "Guides and decision records that are kept with the contracts.", p.Snapshot.Guides, cardPageSize,
		func(g *catalog.Guide) []string { return []string{g.Title, g.ID} },
		func(guides []*catalog.Guide) templ.Component { return p.cards(guideCards(guides)) },
	}.page(p, query)
}

// FlowsPage lists the flows.
func (p *Portal) FlowsPage(query url.Values) Page {
	return directory[*catalog.Flow]{
		"Flows", "flow", "The order in which events follow each other in a business process.", p.Snapshot.Flows, cardPageSize,
		func(f *catalog.Flow) []string { return []string{f.Title, f.Summary} },
		func(flows []*catalog.Flow) templ.Component { return p.cards(flowCards(flows)) },
	}.page(p, query)
}

// SchemasPage lists the shared schemas.
func (p *Portal) SchemasPage(query url.Values) Page {
	return directory[*catalog.SharedType]{
		"Shared schemas", "schema", "Types that events are built from, and that are not events themselves.", p.Snapshot.Types, pageSize,
		func(t *catalog.SharedType) []string { return []string{t.Name, t.ID} }, p.schemaTable,
	}.page(p, query)
}
