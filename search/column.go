package search

import (
	"eventbook/catalog"
	"eventbook/search/facet"
	"eventbook/search/item"
)

// The names of the filters. All but field are also facets.
const (
	byKind    = "kind"
	byStatus  = "status"
	byOwner   = "owner"
	byDomain  = "domain"
	byService = "service"
	byFormat  = "format"
	byTag     = "tag"
	byField   = "field"
)

// filterNames lists the filters, in the order in which their facets are shown.
func filterNames() []string {
	return []string{byKind, byStatus, byOwner, byDomain, byService, byFormat, byTag, byField}
}

// newColumns returns every column but that of the status, which depends on the day.
// They are made anew for each Index, which takes less time than finding out what changed.
func newColumns(items []item.Item) []*facet.Column {
	var columns []*facet.Column
	named := func(name string) *facet.Column {
		columns = append(columns, facet.NewColumn(name, len(items)))
		return columns[len(columns)-1]
	}
	kind, owner, domain, service, format, tag := named(byKind), named(byOwner), named(byDomain), named(byService), named(byFormat), named(byTag)
	for i := range items {
		kind.Add(string(items[i].Kind), string(items[i].Kind))
		t := items[i].Facets()
		if t.Owner != nil {
			owner.Add(t.Owner.ID, t.Owner.Name)
		}
		if t.Domain != nil {
			domain.Add(t.Domain.ID, t.Domain.Title)
		}
		if t.Service != nil {
			service.Add(t.Service.ID, t.Service.Title)
		}
		for _, party := range t.Publishers {
			service.Add(party.Service.ID, party.Service.Title)
		}
		format.Add(string(t.Format), t.Format.Title())
		for _, name := range t.Tags {
			tag.Add(name, name)
		}
		for _, c := range columns {
			c.EndItem()
		}
	}
	return columns
}

// dayColumn is the column of the statuses on one day.
type dayColumn struct {
	day catalog.Date
	*facet.Column
}

func (ix *Index) statusColumn(day catalog.Date) *facet.Column {
	if last := ix.statuses.Load(); last != nil && last.day == day {
		return last.Column
	}
	c := facet.NewColumn(byStatus, len(ix.items))
	for i := range ix.items {
		status := string(ix.items[i].Status(day))
		c.Add(status, status)
		c.EndItem()
	}
	ix.statuses.Store(&dayColumn{day, c})
	return c
}

func (s *search) statusOf(i int32) catalog.Status {
	for _, index := range s.status.Of(i) {
		return catalog.Status(s.status.Values[index].ID)
	}
	return ""
}

// column returns the column of a facet, or nil.
func (s *search) column(name string) *facet.Column {
	if name == byStatus {
		return s.status
	}
	for _, c := range s.columns {
		if c.Name == name {
			return c
		}
	}
	return nil
}
