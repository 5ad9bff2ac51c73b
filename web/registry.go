package web

import (
	"fmt"
	"strconv"
	"strings"

	"eventbook/catalog/support/paging"
	"eventbook/search"
	"eventbook/web/api"
	"eventbook/web/eventview"
)

// withRegistry makes a handler that needs a registry, which no preview has.
func withRegistry(handle func(*request) (*response, error)) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		switch {
		case r.portal.Running.Registry != nil:
			return handle(r)
		case r.portal.Base != r.portal.Root:
			return nil, notFound("Only the current catalog is held against a schema registry.")
		}
		return nil, notFound("No schema registry is set. Start the portal with --registry to compare contracts with one.")
	}
}

func registryJSON(r *request) (*response, error) {
	return jsonResponse(api.NewRegistry(&r.portal.Running, r.apiOptions()))
}

// searchWithSchemaIDs is search, with the events of a schema id, typed as 42 or id:42, before the other hits.
func (r *request) searchWithSchemaIDs(query search.Query) (search.Result, error) {
	digits, only := strings.CutPrefix(strings.ToLower(strings.TrimSpace(r.query().Get("q"))), "id:")
	id, err := strconv.Atoi(strings.TrimSpace(digits))
	if err != nil || r.portal.Running.Registry == nil {
		return r.search(query)
	}
	hits, offset := r.schemaHits(id), query.Offset
	var result search.Result
	if query.Offset = max(0, offset-len(hits)); !only {
		if result, err = r.search(query); err != nil || len(hits) == 0 {
			return result, err
		}
	}
	// What only resembles the number is no longer worth showing.
	if result.Partial || len(result.Corrections) > 0 {
		result = search.Result{}
	}
	result.Total += len(hits)
	result.Hits, _ = paging.Cut(append(hits, result.Hits...), min(offset, len(hits)), query.PageSize())
	return result, nil
}

func (r *request) schemaHits(id int) (hits []search.Hit) {
	for _, holder := range r.portal.Running.Report().UsersOfSchema(id) {
		event := holder.Event
		hits = append(hits, search.Hit{
			Kind: search.Kind(event.Message.Kind), ID: event.ID, Title: event.Title(), Event: event, Status: event.Status(r.portal.Today),
			Path: eventview.PathOf(event) + "#registry", Context: event.Service.Title, Where: "schema registry",
			Snippet: []search.Fragment{
				{Text: "Schema id "}, {Text: strconv.Itoa(id), Match: true},
				{Text: fmt.Sprintf(" is version %d of the subject %s.", holder.Version.Number, holder.Name)},
			},
		})
	}
	return hits
}
