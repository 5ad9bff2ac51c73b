package browse

import (
	"net/url"

	"github.com/a-h/templ"

	"eventbook/catalog"
	"eventbook/web/filter"
	"eventbook/web/view"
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
	List  func(*view.Portal, []T) templ.Component
}

// directoryFrame is what stands around the list of a directory.
type directoryFrame struct {
	Title, Noun, Lead string
	All               int
	Pager             view.Pager
	Menus             []view.FacetMenu
	Query             url.Values
}

func (d directory[T]) page(p *view.Portal, query url.Values, chosen ...view.FacetMenu) view.Page {
	if p.AsksForWholeList(query) {
		return d.wholeList(p, filter.TextIndex(d.Items, d.Words))
	}
	items, pager := view.Paginate(filter.Matching(d.Items, query, d.Words), d.Size, query)
	frame := directoryFrame{d.Title, d.Noun, d.Lead, len(d.Items), pager, chosen, query}
	return view.Page{Title: d.Title, Head: p.WholeListLink(), Body: directoryBody(p, frame, d.List(p, items))}
}

func (d directory[T]) wholeList(p *view.Portal, index filter.Index) view.Page {
	return view.WholeListPage(view.WholeList{Index: index, Noun: d.Noun, PageSize: d.Size}, d.List(p, d.Items))
}

// ServicesPage lists the services: all, or those of the query's owner or domain.
func ServicesPage(p *view.Portal, query url.Values) view.Page {
	services, facets := filter.Services(p.Snapshot.Services, query)
	list := directory[*catalog.Service]{
		"Services", "service", "The applications that publish events and subscribe to them.", services, view.PageSize,
		filter.ServiceWords, serviceTable,
	}
	if p.AsksForWholeList(query) {
		return list.wholeList(p, filter.ServiceIndex(services))
	}
	return list.page(p, query, p.FilterMenus(facets, len(services), query)...)
}

// TeamsPage lists the teams.
func TeamsPage(p *view.Portal, query url.Values) view.Page {
	return directory[*catalog.Team]{
		"Teams", "team", "Who owns what, and how to reach them.", p.Snapshot.Teams, cardPageSize,
		filter.TeamWords,
		func(p *view.Portal, teams []*catalog.Team) templ.Component { return cardGrid(p, teamCards(teams)) },
	}.page(p, query)
}

// DomainsPage lists the domains.
func DomainsPage(p *view.Portal, query url.Values) view.Page {
	return directory[*catalog.Domain]{
		"Domains", "domain", "Services and events by business area.", p.Snapshot.Domains, cardPageSize,
		filter.DomainWords,
		func(p *view.Portal, domains []*catalog.Domain) templ.Component {
			return cardGrid(p, domainCards(domains, nil))
		},
	}.page(p, query)
}

// ChannelsPage lists the channels.
func ChannelsPage(p *view.Portal, query url.Values) view.Page {
	return directory[*catalog.Channel]{
		"Channels", "channel", "The topics, queues and other addresses on which events travel.", p.Snapshot.Channels, view.PageSize,
		filter.ChannelWords, channelTable,
	}.page(p, query)
}

// GuidesPage lists the guides.
func GuidesPage(p *view.Portal, query url.Values) view.Page {
	return directory[*catalog.Guide]{
		"Guides", "guide", "Guides and decision records that are kept with the contracts.", p.Snapshot.Guides, cardPageSize,
		func(g *catalog.Guide) []string { return []string{g.Title, g.ID} },
		func(p *view.Portal, guides []*catalog.Guide) templ.Component { return cardGrid(p, guideCards(guides)) },
	}.page(p, query)
}

// FlowsPage lists the flows.
func FlowsPage(p *view.Portal, query url.Values) view.Page {
	return directory[*catalog.Flow]{
		"Flows", "flow", "The order in which events follow each other in a business process.", p.Snapshot.Flows, cardPageSize,
		func(f *catalog.Flow) []string { return []string{f.Title, f.Summary} },
		func(p *view.Portal, flows []*catalog.Flow) templ.Component { return cardGrid(p, flowCards(flows)) },
	}.page(p, query)
}

// SchemasPage lists the shared schemas.
func SchemasPage(p *view.Portal, query url.Values) view.Page {
	return directory[*catalog.SharedType]{
		"Shared schemas", "schema", "Types that events are built from, and that are not events themselves.", p.Snapshot.Types, view.PageSize,
		func(t *catalog.SharedType) []string { return []string{t.Name, t.ID} }, schemaTable,
	}.page(p, query)
}
