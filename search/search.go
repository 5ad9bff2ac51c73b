package search

import (
	"cmp"
	"context"
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/support/paging"
	"eventbook/search/facet"
	"eventbook/search/item"
	"eventbook/search/store"
)

// The limits of a query. Text past them is left out, and Result.Cut says so.
const (
	// MaxQueryLength counts characters.
	MaxQueryLength = 500
	MaxQueryWords  = 32
	// DefaultLimit is the number of hits for a Limit of 0, and MaxLimit the most.
	DefaultLimit = 20
	MaxLimit     = 100
)

// Query asks for one page of hits.
type Query struct {
	// Text is as typed. Any text is valid, and a blank one finds nothing.
	Text          string
	Offset, Limit int
	// Today decides statuses. It defaults to the current day.
	Today  catalog.Date
	Facets bool
}

// PageSize returns the most hits that the query gets.
func (q Query) PageSize() int { return min(cmp.Or(max(q.Limit, 0), DefaultLimit), MaxLimit) }

// Result is one page of hits, best first.
type Result struct {
	Total  int
	Hits   []Hit
	Facets []Facet
	// Corrections lists the words that were read as typos.
	Corrections []Correction
	// Partial reports that nothing has all the words, so the hits have some.
	Partial bool
	// Cut reports that the text was longer than the limits allow.
	Cut bool
}

// Correction is a word that is not in the catalog, and the one taken for it.
type Correction struct {
	Typed, Used string
}

// Kind is what sort of thing a hit is: "event", "command", "query", "service",
// "team", "domain", "channel", "guide", "flow" or "schema".
type Kind = item.Kind

// Hit is one thing found.
type Hit struct {
	Kind      Kind
	ID, Title string
	// Path is escaped, starts at the portal's root, and ends in the fragment of
	// the field or section that matches.
	Path string
	// Context distinguishes hits that have the same title. For an event it starts with its service's title.
	Context string
	// Status is empty for kinds that have none.
	Status catalog.Status
	// Where names the part that matches, as in "field lines[].sku". It is empty
	// for the name, the summary and the description.
	Where string
	// Field is the name of the field or header that Where names, if it names one.
	Field   string
	Snippet []Fragment
	// Event is set for events, commands and queries.
	Event *catalog.Event
}

// Fragment is a piece of a snippet. Text is plain text, never HTML.
type Fragment struct {
	Text  string
	Match bool
}

// Search answers a query. It fails only when ctx is done or the index is damaged.
func (ix *Index) Search(ctx context.Context, q Query) (Result, error) {
	q.Today = cmp.Or(q.Today, catalog.Today())
	s := &search{Index: ix, ctx: ctx, parsedQuery: parse(q.Text), today: q.Today, status: ix.statusColumn(q.Today)}
	s.queryBuffers = takeBuffers(len(ix.items))
	defer bufferPool.Put(s.queryBuffers)

	filtered := s.filter()
	found := s.match(filtered)
	result := Result{Corrections: s.corrections, Partial: s.partial, Cut: s.cut}
	if q.Facets {
		result.Facets = s.facets(found, filtered)
	}
	ranked := s.rank(filtered.keep(found))
	result.Total = len(ranked)
	page, _ := paging.Cut(ranked, q.Offset, q.PageSize())
	for _, c := range page {
		result.Hits = append(result.Hits, s.hit(c.number()))
	}
	if err := cmp.Or(ctx.Err(), s.err); err != nil {
		return Result{}, fmt.Errorf("searching: %w", err)
	}
	return result, nil
}

// search is the state of one query.
type search struct {
	*Index
	parsedQuery
	ctx    context.Context
	today  catalog.Date
	status *facet.Column
	// err is the first failed lookup. Later ones find nothing.
	err error

	*queryBuffers
	// typos is the matcher that was built last, for the word in typosOf.
	typos   store.TypoMatcher
	typosOf typoKey

	// The remaining fields are set by match.
	corrections []Correction
	partial     bool
	// unknown reports that a word is not in the catalog.
	unknown bool
	highlighter
}
