package web

import (
	"math"
	"net/http"
	"strconv"
	"strings"

	"eventbook/catalog/check/glossary"
	"eventbook/search"
	"eventbook/web/api"
	"eventbook/web/view"
	"eventbook/web/view/browse"
)

// search answers a query, for which it fills in the text and the day.
func (r *request) search(query search.Query) (search.Result, error) {
	index, err := r.edition.Index(r.context())
	if err != nil {
		return search.Result{}, err
	}
	query.Text, query.Today = r.query().Get("q"), r.portal.Today
	result, err := index.Search(r.context(), query)
	if err == nil && (result.Total == 0 || result.Partial || len(result.Corrections) > 0) {
		if old := r.byOldFingerprint(query); old.Total > 0 {
			return old, nil
		}
	}
	return result, err
}

// fieldAskedFor returns the name of the event's field that the query spells, or "".
func (r *request) fieldAskedFor(result search.Result) string {
	text := strings.TrimPrefix(strings.TrimSpace(r.query().Get("q")), "field:")
	key := glossary.Key(text)
	if key == "" || result.Total == 0 || strings.ContainsAny(text, `:"`) {
		return ""
	}
	named := func(hits []search.Hit) string {
		for _, hit := range hits {
			if hit.Event != nil && glossary.Key(hit.Field) == key {
				return hit.Field
			}
		}
		return ""
	}
	if name := named(result.Hits); name != "" || strings.Contains(text, " ") {
		return name
	}
	// Events that have the word in their name may fill the page, so ask for the
	// field alone. Should that search fail, only the offer is missing.
	const enoughHits = 3
	index, err := r.edition.Index(r.context())
	if err != nil {
		return ""
	}
	carriers, _ := index.Search(r.context(), search.Query{Text: "field:" + text, Today: r.portal.Today, Limit: enoughHits})
	return named(carriers.Hits)
}

func searchPage(r *request) (*response, error) {
	if r.portal.Static {
		// The browser fills in the hits.
		return r.page(browse.SearchPage(r.portal, "", "", search.Result{}, view.Pager{}))
	}
	const size = search.DefaultLimit
	// The total is not known until the search has run.
	asked := view.NewPager(math.MaxInt32/2, size, r.query())
	result, err := r.searchWithSchemaIDs(search.Query{Offset: asked.From - 1, Limit: size, Facets: true})
	pager := view.NewPager(result.Total, size, r.query())
	if err == nil && pager.Number != asked.Number {
		result, err = r.searchWithSchemaIDs(search.Query{Offset: pager.From - 1, Limit: size, Facets: true})
	}
	if err != nil {
		return nil, err
	}
	return r.page(browse.SearchPage(r.portal, strings.TrimSpace(r.query().Get("q")), r.fieldAskedFor(result), result, pager))
}

func searchJSON(r *request) (*response, error) {
	offset, err := r.intParam("offset")
	if err != nil {
		return nil, err
	}
	limit, err := r.intParam("limit")
	if err != nil {
		return nil, err
	}
	result, err := r.searchWithSchemaIDs(search.Query{Offset: offset, Limit: limit})
	if err != nil {
		return nil, err
	}
	return jsonResponse(api.NewSearch(result, r.fieldAskedFor(result), r.apiOptions()))
}

// intParam returns a parameter of the query, or 0 when it is absent.
func (r *request) intParam(name string) (int, error) {
	text := r.query().Get(name)
	n, err := strconv.ParseUint(text, 10, 30)
	if err != nil && text != "" {
		return 0, httpError{http.StatusBadRequest, "The parameter " + name + " must be a whole number from 0 to a billion."}
	}
	return int(n), nil
}
