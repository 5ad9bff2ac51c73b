package search

import (
	"eventbook/catalog"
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

// column holds the values of one facet for every item. Columns are made anew
// for each Index, which takes less time than finding out what changed.
type column struct {
	name   string
	values []columnValue
	// cells holds indexes into values: those of item i end at ends[i].
	cells, ends []int32
	indexes     map[string]int32
}

type columnValue struct{ id, label string }

func newColumn(name string, items int) *column {
	return &column{name: name, ends: make([]int32, 0, items), indexes: map[string]int32{}}
}

// of returns the values of an item.
func (c *column) of(i int32) []int32 {
	if i == 0 {
		return c.cells[:c.ends[0]]
	}
	return c.cells[c.ends[i-1]:c.ends[i]]
}

// add gives the current item a value, and next moves on to the next item.
func (c *column) add(id, label string) {
	if id == "" {
		return
	}
	index, ok := c.indexes[id]
	if !ok {
		index = int32(len(c.values))
		c.indexes[id], c.values = index, append(c.values, columnValue{id, label})
	}
	c.cells = append(c.cells, index)
}

func (c *column) next() { c.ends = append(c.ends, int32(len(c.cells))) }

// newColumns returns every column but that of the status, which depends on the day.
func newColumns(items []item.Item) []*column {
	var columns []*column
	named := func(name string) *column {
		columns = append(columns, newColumn(name, len(items)))
		return columns[len(columns)-1]
	}
	kind, owner, domain, service, format, tag := named(byKind), named(byOwner), named(byDomain), named(byService), named(byFormat), named(byTag)
	for i := range items {
		kind.add(string(items[i].Kind), string(items[i].Kind))
		t := items[i].Facets()
		if t.Owner != nil {
			owner.add(t.Owner.ID, t.Owner.Name)
		}
		if t.Domain != nil {
			domain.add(t.Domain.ID, t.Domain.Title)
		}
		if t.Service != nil {
			service.add(t.Service.ID, t.Service.Title)
		}
		for n, party := range t.Publishers {
			if party.Service != t.Service && (n == 0 || party.Service != t.Publishers[n-1].Service) {
				service.add(party.Service.ID, party.Service.Title)
			}
		}
		format.add(string(t.Format), t.Format.Title())
		for _, name := range t.Tags {
			tag.add(name, name)
		}
		for _, c := range columns {
			c.next()
		}
	}
	return columns
}

// dayColumn is the column of the statuses on one day.
type dayColumn struct {
	day catalog.Date
	*column
}

func (ix *Index) statusColumn(day catalog.Date) *column {
	if last := ix.statuses.Load(); last != nil && last.day == day {
		return last.column
	}
	c := newColumn(byStatus, len(ix.items))
	for i := range ix.items {
		status := string(ix.items[i].Status(day))
		c.add(status, status)
		c.next()
	}
	ix.statuses.Store(&dayColumn{day, c})
	return c
}

func (s *search) statusOf(i int32) catalog.Status {
	for _, index := range s.status.of(i) {
		return catalog.Status(s.status.values[index].id)
	}
	return ""
}

// column returns the column of a facet, or nil.
func (s *search) column(name string) *column {
	if name == byStatus {
		return s.status
	}
	for _, c := range s.columns {
		if c.name == name {
			return c
		}
	}
	return nil
}
