package browse

import (
	"net/url"

	"github.com/a-h/templ"

	"eventbook/catalog/check/glossary"
	"eventbook/web/filter"
	"eventbook/web/view"
)

// FieldsPage lists the names of fields, the most shared first.
func FieldsPage(p *view.Portal, g *glossary.Glossary, query url.Values) view.Page {
	terms, disputed := g.Terms, filter.Keep(g.Terms, (*glossary.Term).TypesDisagree)
	choice := p.Toggle(query, "types", "disagree", "Disagree", len(disputed))
	if choice.Chosen {
		terms = disputed
	}
	list := directory[*glossary.Term]{
		"Fields", "field", "The names that payloads and headers use, in any spelling, the most shared first.", terms, view.PageSize,
		func(t *glossary.Term) []string { return t.Spellings },
		func(p *view.Portal, terms []*glossary.Term) templ.Component { return termTable(p, terms, choice) },
	}
	if p.AsksForWholeList(query) {
		facet := filter.Facet{Key: "types", Title: "Types", Choices: []filter.Choice{{Value: "disagree", Label: choice.Label}}}
		// The browser has no use for the notice that leads to this filter.
		choice.Count = 0
		return list.wholeList(p, filter.SwitchIndex(terms, list.Words, facet, (*glossary.Term).TypesDisagree))
	}
	return list.page(p, query, view.FacetMenu{Title: "Types", Options: []view.FacetOption{choice}})
}

// FieldPage lists the events that carry a field: all, or those in which it has the query's type.
func FieldPage(p *view.Portal, term *glossary.Term, query url.Values) view.Page {
	events, types := term.Events, view.FacetMenu{Title: "Type"}
	for _, shape := range view.First(term.Types, view.MaxRows) {
		choice := p.Toggle(query, "type", shape.Name, shape.Name, len(shape.Events))
		if types.Options = append(types.Options, choice); choice.Chosen {
			events = shape.Events
		}
	}
	events, pager := view.Paginate(events, view.PageSize, query)
	return view.Page{Title: term.Name(), Body: termBody(p, term, types, events, pager)}
}
