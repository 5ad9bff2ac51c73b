// Package item lists what can be found in a snapshot, and says which texts
// each thing is found by, how much they count and where on its page they are.
package item

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// Kind is what sort of thing an item is.
type Kind string

// The kinds. The first three are those of catalog.MessageKind.
const (
	Event   Kind = "event"
	Command Kind = "command"
	Query   Kind = "query"
	Service Kind = "service"
	Team    Kind = "team"
	Domain  Kind = "domain"
	Channel Kind = "channel"
	Guide   Kind = "guide"
	Flow    Kind = "flow"
	Schema  Kind = "schema"
)

// Item is one thing with a page.
type Item struct {
	Kind Kind
	// Superseded marks an older version of an event. It is found only by its
	// fingerprint or its own channel, and its ID ends in @version.
	Superseded bool
	ID, Title  string
	// Subject is the part of the snapshot: a *catalog.Event, a *catalog.Service and so on.
	Subject interface{ Path() string }
}

// List returns the items of a snapshot, in the order in which equal hits are shown.
func List(s *catalog.Snapshot) []Item {
	items := make([]Item, 0, len(s.Events)+len(s.Services)+len(s.Channels)+len(s.Teams)+len(s.Domains)+len(s.Guides)+len(s.Flows)+len(s.Types))
	for _, e := range s.Events {
		items = append(items, Item{Kind: Kind(e.Message.Kind), ID: e.ID, Title: e.Title(), Subject: e})
		for _, old := range e.Versions {
			if old != e {
				items = append(items, Item{Kind(old.Message.Kind), true, old.ID + "@" + old.Version(), old.Title(), old})
			}
		}
	}
	for _, v := range s.Services {
		items = append(items, Item{Kind: Service, ID: v.ID, Title: v.Title, Subject: v})
	}
	for _, f := range s.Flows {
		items = append(items, Item{Kind: Flow, ID: f.ID, Title: f.Title, Subject: f})
	}
	for _, g := range s.Guides {
		items = append(items, Item{Kind: Guide, ID: g.ID, Title: g.Title, Subject: g})
	}
	for _, t := range s.Teams {
		items = append(items, Item{Kind: Team, ID: t.ID, Title: t.Name, Subject: t})
	}
	for _, d := range s.Domains {
		items = append(items, Item{Kind: Domain, ID: d.ID, Title: d.Title, Subject: d})
	}
	for _, t := range s.Types {
		items = append(items, Item{Kind: Schema, ID: t.ID, Title: t.Name, Subject: t})
	}
	for _, c := range s.Channels {
		items = append(items, Item{Kind: Channel, ID: c.ID, Title: c.Address, Subject: c})
	}
	return items
}

// Event returns the item's event, command or query, or nil.
func (it *Item) Event() *catalog.Event {
	event, _ := it.Subject.(*catalog.Event)
	return event
}

// Name returns an event's name, and the title of anything else.
func (it *Item) Name() string {
	if event := it.Event(); event != nil {
		return event.Name()
	}
	return it.Title
}

// Path returns the path of the item's page.
func (it *Item) Path() string {
	if it.Superseded {
		return it.Event().VersionPath()
	}
	return it.Subject.Path()
}

// Contract returns the contract that gives the item a status, or nil.
func (it *Item) Contract() *catalog.Contract {
	switch subject := it.Subject.(type) {
	case *catalog.Event:
		return &subject.Contract
	case *catalog.Service:
		return &subject.Contract
	}
	return nil
}

// Status returns the item's status on a day, or "" for a kind that has none.
func (it *Item) Status(today catalog.Date) catalog.Status {
	if contract := it.Contract(); contract != nil {
		return contract.StatusOn(today)
	}
	return ""
}

// Context returns a few words that tell the item from its namesakes.
func (it *Item) Context() string {
	switch subject := it.Subject.(type) {
	case *catalog.Event:
		return it.eventContext(subject)
	case *catalog.Service:
		return cmp.Or(subject.Owner, &catalog.Team{}).Name
	case *catalog.Channel:
		return catalog.Count(len(subject.Events), "event")
	case *catalog.Team:
		return catalog.Count(len(subject.Events), "event")
	case *catalog.Domain:
		services := catalog.Count(len(subject.AllServices()), "service")
		if subject.Parent != nil {
			return "in " + subject.Parent.Title + " · " + services
		}
		return services
	case *catalog.Guide, *catalog.SharedType:
		return it.ID[:max(strings.LastIndex(it.ID, "/"), 0)]
	}
	return ""
}

func (it *Item) eventContext(e *catalog.Event) string {
	if it.Superseded {
		return e.Service.Title + ", version " + e.Version()
	}
	if !slices.ContainsFunc(e.Service.Events, func(other *catalog.Event) bool { return other != e && other.Title() == it.Title }) {
		return e.Service.Title
	}
	if len(e.Channels) > 0 && e.Channels[0].Channel != nil {
		return e.Service.Title + ", " + e.Channels[0].Channel.Address
	}
	return e.Service.Title + ", " + e.Message.At.File
}
