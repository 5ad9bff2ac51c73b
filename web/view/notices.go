package view

import (
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
)

// noticeGroup is the part of a page of notices that falls under one heading.
type noticeGroup struct {
	ID, Title string
	Total     int
	Notices   catalog.Notices
}

// DeprecationsPage lists the events and fields that are going away, the soonest first.
func (p *Portal) DeprecationsPage(notices catalog.Notices, query url.Values) Page {
	coming, undated, past := notices.Split(p.Today)
	pager := NewPager(len(notices), pageSize, query)
	groups := []noticeGroup{
		{"coming", "Retiring", len(coming), coming},
		{"undated", "No date set", len(undated), undated},
		{"retired", "Past their last day", len(past), past},
	}
	// The three groups are paged as one list.
	from, to := pager.From-1, pager.To
	for i, group := range groups {
		groups[i].Notices = group.Notices[min(max(from, 0), group.Total):min(max(to, 0), group.Total)]
		from, to = from-group.Total, to-group.Total
	}
	groups = slices.DeleteFunc(groups, func(g noticeGroup) bool { return len(g.Notices) == 0 })
	return Page{Title: "Deprecations", Side: p.BrowseNav(), Body: p.deprecations(groups, pager)}
}

func noticePath(n catalog.Notice) string {
	if n.Field.Row == nil {
		return EventPath(n.Event)
	}
	return EventPath(n.Event) + "#" + n.Field.Anchor()
}

// successor returns what replaces the subject of a notice. Its path is empty
// when the catalog has no such thing.
func (p *Portal) successor(n catalog.Notice) Link {
	name := n.ReplacedBy.Get()
	if row := n.Field.Row; row != nil {
		layout := n.Event.Layout()
		for _, path := range []string{strings.TrimSuffix(row.Path, row.Name) + name, name} {
			if anchor := layout.Locate(path).Anchor(); anchor != "" {
				return Link{name, EventPath(n.Event) + "#" + anchor}
			}
		}
		return Link{Title: name}
	}
	reference, _, _ := strings.Cut(name, "@")
	events := p.Snapshot.Resolve(reference, n.Event.Service)
	if len(events) != 1 {
		return Link{Title: name}
	}
	if events[0].ID == n.Event.ID {
		return Link{"version " + events[0].Version(), events[0].Path()}
	}
	return Link{events[0].Title(), events[0].Path()}
}

// urgency returns the tone in which the days that are left are shown.
func (p *Portal) urgency(sunset catalog.Date) string {
	const soon = 90
	switch days := sunset.DaysAfter(p.Today); {
	case days < 0:
		return "error"
	case days <= soon:
		return "warning"
	}
	return ""
}
