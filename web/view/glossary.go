package view

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"eventbook/catalog"
	"eventbook/catalog/glossary"
	"eventbook/web/filter"
)

// FieldsPage lists the names of fields, the most shared first.
func (p *Portal) FieldsPage(g *glossary.Glossary, query url.Values) Page {
	terms, disputed := g.Terms, filter.Keep(g.Terms, (*glossary.Term).Disputed)
	choice := p.toggle(query, "types", "disagree", "Disagree", len(disputed))
	if choice.Chosen {
		terms = disputed
	}
	return directory[*glossary.Term]{
		"Fields", "field", "The names that payloads and headers use, in any spelling, the most shared first.", terms, pageSize,
		func(t *glossary.Term) []string { return t.Spellings },
		func(terms []*glossary.Term) templ.Component { return p.termTable(terms, choice) },
	}.page(p, query, menu{Title: "Types", Options: []option{choice}})
}

// toggle returns the option that sets a parameter, or drops it if it is set.
func (p *Portal) toggle(query url.Values, key, value, label string, count int) option {
	chosen := query.Get(key) == value
	if chosen {
		value = ""
	}
	return option{Label: label, Href: p.with(query, key, value), Count: count, Chosen: chosen}
}

// FieldPage lists the events that carry a field: all, or those in which it has the query's type.
func (p *Portal) FieldPage(term *glossary.Term, query url.Values) Page {
	events, types := term.Events, menu{Title: "Type"}
	for _, shape := range first(term.Shapes, mostRows) {
		choice := p.toggle(query, "type", shape.Name, shape.Name, len(shape.Events))
		if types.Options = append(types.Options, choice); choice.Chosen {
			events = shape.Events
		}
	}
	events, pager := Paginate(events, pageSize, query)
	return Page{Title: term.Name(), Side: p.BrowseNav(), Body: p.term(term, types, events, pager)}
}

// PersonalDataPage lists the fields marked as personal data: all, or those of the query's owner.
func (p *Portal) PersonalDataPage(g *glossary.Glossary, query url.Values) Page {
	fields, owners := g.Personal, p.ownerMenu(g.Personal, query)
	if id := query.Get("owner"); id != "" {
		fields = filter.Keep(fields, func(f glossary.Personal) bool { return f.Event.Owner != nil && f.Event.Owner.ID == id })
	}
	fields, pager := Paginate(fields, pageSize, query)
	return Page{Title: "Personal data", Side: p.BrowseNav(), Body: p.personalData(fields, len(g.Personal), owners, pager)}
}

// ownerMenu offers the chosen team, and those with the most personal data.
func (p *Portal) ownerMenu(fields []glossary.Personal, query url.Values) menu {
	counts := map[*catalog.Team]int{}
	for _, field := range fields {
		counts[field.Event.Owner]++
	}
	delete(counts, nil)
	teams := first(slices.SortedFunc(maps.Keys(counts), func(a, b *catalog.Team) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a.ID, b.ID))
	}), mostCards)
	if chosen := p.Snapshot.Team(query.Get("owner")); chosen != nil && !slices.Contains(teams, chosen) {
		teams = append(teams, chosen)
	}
	owners := menu{Title: "Owner"}
	for _, team := range teams {
		owners.Options = append(owners.Options, p.toggle(query, "owner", team.ID, team.Name, counts[team]))
	}
	return owners
}

// keptFor says how long personal data is kept, with the tone of that.
func keptFor(field glossary.Personal) (text, tone string) {
	switch period := field.Event.Contract.Retention.Period; {
	case period.Get() == catalog.Forever:
		return "forever", "error"
	case field.Compacted():
		return "until replaced", "error"
	case period == nil:
		return "not stated", "warning"
	default:
		return catalog.PeriodText(period.Value), ""
	}
}
