package api

import (
	"slices"

	"eventbook/catalog"
)

// Service is an application that sends or receives events.
type Service struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	URL         string   `json:"url"`
	File        string   `json:"file"`
	Files       []string `json:"files"`
	Spec        string   `json:"spec,omitempty"`
	Version     string   `json:"version,omitempty"`
	Summary     string   `json:"summary,omitempty"`
	Description string   `json:"description,omitempty"`
	Owner       *Owner   `json:"owner"`
	Domain      string   `json:"domain,omitempty"`
	Tags        []string `json:"tags"`
	Links       []Link   `json:"links"`
	Servers     []Server `json:"servers"`
	Sends       []string `json:"sends"`
	Receives    []string `json:"receives"`
	Notices     []Caveat `json:"notices,omitempty"`
	Manual      *Manual  `json:"manual,omitzero"`
}

// Service returns the view of a service.
func (o Options) Service(s *catalog.Service) Service {
	return Service{
		ID: s.ID, Title: s.Title, URL: o.url(s.Path()), File: s.At.File, Files: s.Files,
		Spec: s.Spec, Version: s.Contract.Version.Get(), Summary: s.Summary, Description: s.Description,
		Owner: owner(s.Owner, s.Contract.Owner), Domain: domainID(s.Domain), Tags: s.Tags, Links: mapSlice(s.Links, link),
		Servers: mapSlice(s.Servers, server), Sends: EventIDs(s.Sends), Receives: EventIDs(s.Receives), Notices: caveats(o.ServiceNotices(s)), Manual: manual(s.Manual),
	}
}

// Contact says how to reach a team.
type Contact struct {
	Name    string `json:"name"`
	Email   string `json:"email,omitempty"`
	Website string `json:"website,omitempty"`
	Chat    string `json:"chat,omitempty"`
}

func contact(c catalog.Contact) Contact {
	return Contact{Name: c.Name, Email: c.Email, Website: c.URL, Chat: c.Chat}
}

// Owner is the team that owns something.
type Owner struct {
	ID string `json:"id"`
	Contact
	// From names the source of an owner that x-contract does not state.
	From string `json:"from,omitempty"`
}

func owner(team *catalog.Team, stated *catalog.Fact[catalog.Owner]) *Owner {
	if team == nil {
		return nil
	}
	view := &Owner{ID: team.ID, Contact: contact(team.Contact)}
	if stated != nil {
		view.From = stated.From
	}
	return view
}

// Team owns services and events.
type Team struct {
	ID string `json:"id"`
	Contact
	URL         string   `json:"url"`
	Description string   `json:"description,omitempty"`
	Members     []string `json:"members"`
	Services    []string `json:"services"`
	Events      []string `json:"events"`
}

// Team returns the view of a team.
func (o Options) Team(t *catalog.Team) Team {
	return Team{
		ID: t.ID, Contact: contact(t.Contact), URL: o.url(t.Path()), Description: t.Description,
		Members: t.Members, Services: serviceIDs(t.Services), Events: EventIDs(t.Events),
	}
}

// Domain is a business area. Its services and events are its own, without those of its subdomains.
type Domain struct {
	ID         string   `json:"id"`
	Title      string   `json:"title"`
	URL        string   `json:"url"`
	Summary    string   `json:"summary,omitempty"`
	Owner      *Owner   `json:"owner"`
	Parent     string   `json:"parent,omitempty"`
	Subdomains []string `json:"subdomains"`
	Services   []string `json:"services"`
	Events     []string `json:"events"`
}

// Domain returns the view of a domain.
func (o Options) Domain(d *catalog.Domain) Domain {
	return Domain{
		ID: d.ID, Title: d.Title, URL: o.url(d.Path()), Summary: d.Summary, Owner: owner(d.Owner, nil),
		Parent: domainID(d.Parent), Subdomains: mapSlice(d.Subdomains, domainID),
		Services: serviceIDs(d.Services), Events: EventIDs(d.Events),
	}
}

// Channel is an address, with the events that travel on it.
type Channel struct {
	ID      string   `json:"id"`
	Address string   `json:"address"`
	URL     string   `json:"url"`
	Events  []string `json:"events"`
}

// Channel returns the view of a channel.
func (o Options) Channel(c *catalog.Channel) Channel {
	return Channel{ID: c.ID, Address: c.Address, URL: o.url(c.Path()), Events: EventIDs(c.Events)}
}

// Schema is a schema that is not an event.
type Schema struct {
	ID           string         `json:"id"`
	Name         string         `json:"name"`
	URL          string         `json:"url"`
	File         string         `json:"file"`
	SchemaFormat catalog.Format `json:"schemaFormat"`
	Description  string         `json:"description,omitempty"`
	Whole        *Details       `json:"whole,omitzero"`
	Fields       []Field        `json:"fields"`
	UsedBy       []string       `json:"usedBy"`
	Guess        *Guess         `json:"guess,omitzero"`
}

func (o Options) schema(t *catalog.SharedType) Schema {
	return Schema{
		ID: t.ID, Name: t.Name, URL: o.url(t.Path()), File: t.Schema.Position().File, SchemaFormat: t.Schema.Format(),
		Description: t.Schema.Root().Description, Whole: rootDetails(t.Schema),
		Fields: mapSlice(catalog.Rows(t.Schema, nil).Rows, o.field), UsedBy: EventIDs(t.UsedBy), Guess: guess(t.Guess),
	}
}

// Guide is a guide or a decision record.
type Guide struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	URL   string `json:"url"`
	File  string `json:"file"`
}

func (o Options) guide(g *catalog.Guide) Guide {
	return Guide{ID: g.ID, Title: g.Title, URL: o.url(g.Path()), File: g.Manual.At.File}
}

// EventIDs returns the ids of sorted events, once for all the versions of each.
func EventIDs(events []*catalog.Event) []string {
	return slices.Compact(mapSlice(events, func(e *catalog.Event) string { return e.ID }))
}

func serviceIDs(services []*catalog.Service) []string {
	return mapSlice(services, func(s *catalog.Service) string { return s.ID })
}

func domainID(d *catalog.Domain) string {
	if d == nil {
		return ""
	}
	return d.ID
}
