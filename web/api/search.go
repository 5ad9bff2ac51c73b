package api

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/glossary"
	"eventbook/search"
)

// Search is one page of hits, best first.
type Search struct {
	Total int   `json:"total"`
	Hits  []Hit `json:"hits"`
	// Field is set when the text is the name of a field of some event.
	Field *FieldPage `json:"field,omitzero"`
	// Corrections lists the words that were read as typos.
	Corrections []Correction `json:"corrections,omitempty"`
	// Partial reports that nothing has all the words, and Cut that the text was too long.
	Partial bool `json:"partial,omitzero"`
	Cut     bool `json:"cut,omitzero"`
	// Notices says what is out of date or may be lacking.
	Notices []Caveat `json:"notices,omitempty"`
}

// FieldPage is the page that lists the events which carry a field.
type FieldPage struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

// Hit is one thing found. Snippet is plain text, and Fragments is the same
// text, split at the matches.
type Hit struct {
	Kind      search.Kind    `json:"kind"`
	ID        string         `json:"id"`
	Title     string         `json:"title"`
	URL       string         `json:"url"`
	Snippet   string         `json:"snippet"`
	Fragments []Fragment     `json:"fragments"`
	Context   string         `json:"context"`
	Where     string         `json:"where"`
	Status    catalog.Status `json:"status,omitempty"`
}

// Fragment is a piece of a snippet.
type Fragment struct {
	Text  string `json:"text"`
	Match bool   `json:"match"`
}

// Correction is a word that is not in the catalog, and the one taken for it.
type Correction struct {
	Typed string `json:"typed"`
	Used  string `json:"used"`
}

// NewSearch returns the view of a search's result. Field is the name of the field that its text spells, or "".
func NewSearch(result search.Result, field string, o Options) Search {
	view := Search{
		Notices: o.Caveats(), Total: result.Total, Hits: mapSlice(result.Hits, o.hit), Partial: result.Partial, Cut: result.Cut,
		Corrections: mapSlice(result.Corrections, func(c search.Correction) Correction { return Correction(c) }),
	}
	if field != "" {
		view.Field = &FieldPage{Name: field, URL: o.url(glossary.Path(field))}
	}
	return view
}

func (o Options) hit(h search.Hit) Hit {
	return Hit{
		Kind: h.Kind, ID: h.ID, Title: h.Title, URL: o.url(h.Path), Context: h.Context, Where: h.Where, Status: h.Status,
		Snippet:   strings.Join(mapSlice(h.Snippet, func(f search.Fragment) string { return f.Text }), ""),
		Fragments: mapSlice(h.Snippet, func(f search.Fragment) Fragment { return Fragment(f) }),
	}
}
