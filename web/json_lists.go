package web

import (
	"cmp"
	"net/http"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/check/report"
	"eventbook/catalog/check/retire"
	"eventbook/web/api"
	"eventbook/web/filter"
)

// listJSON makes the handler of a paged list.
func listJSON[T, V any](params api.Params, items func(*request) ([]T, error), view func(api.Options, T) V) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		if fault := params.Check(r.echo.QueryString()); fault != "" {
			return nil, httpError{http.StatusBadRequest, fault}
		}
		all, err := items(r)
		if err != nil {
			return nil, err
		}
		options := r.apiOptions()
		list := api.NewList(all, func(item T) V { return view(options, item) }, r.portal.URL(r.path), r.query())
		list.Notices = options.Caveats()
		return jsonResponse(list)
	}
}

func listedEvents(r *request) ([]*catalog.Event, error) {
	events := r.edition.ByName()
	if name := r.query().Get("name"); name != "" {
		events = filter.ByName(filter.Named(r.snapshot, name))
	}
	return filter.Events(events, r.query(), r.portal.Today).Events, nil
}

func listedServices(r *request) ([]*catalog.Service, error) {
	services, _ := filter.Services(r.snapshot.Services, r.query())
	return filter.Matching(services, r.query(), filter.ServiceWords), nil
}

func listedTeams(r *request) ([]*catalog.Team, error) {
	return filter.Matching(r.snapshot.Teams, r.query(), filter.TeamWords), nil
}

func listedDomains(r *request) ([]*catalog.Domain, error) {
	return filter.Matching(r.snapshot.Domains, r.query(), filter.DomainWords), nil
}

func listedChannels(r *request) ([]*catalog.Channel, error) {
	return filter.Matching(r.snapshot.Channels, r.query(), filter.ChannelWords), nil
}

func listedFindings(r *request) ([]*lint.Finding, error) {
	report, err := r.report(r.context())
	if err != nil {
		return nil, err
	}
	return filter.Findings(report, r.query()).Findings, nil
}

func findingJSON(o api.Options, f *lint.Finding) report.Finding { return o.Finding(f.Finding) }

func listedDeprecations(r *request) ([]*retire.Plan, error) {
	query, err := r.followRenames()
	if err != nil {
		return nil, err
	}
	// An answer that is given before the history is read is not cached.
	all, _ := r.plans(unknownWait)
	plans, _ := filter.Plans(all, filter.Scope(r.snapshot, query))
	return retire.ByStage(plans, r.portal.Today), nil
}

// itemJSON makes the handler of one item of a list, whose id may be in any spelling.
func itemJSON[T comparable, V any](noun string, find func(*catalog.Snapshot, string) T, view func(api.Options, T) V) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		var none T
		id := cmp.Or(r.param("id"), r.param("*"))
		found := findByAnySpelling(id, func(id string) T { return find(r.snapshot, id) })
		if found == none {
			return nil, notFound("There is no %s %s.", noun, id)
		}
		return jsonResponse(view(r.apiOptions(), found))
	}
}

// serviceJSON also follows a rename that only git knows of, as the service's page does.
func serviceJSON(r *request) (*response, error) {
	service, err := r.serviceOrSuccessor(r.param("id"))
	if err != nil {
		return nil, err
	}
	return jsonResponse(r.apiOptions().Service(service))
}

// serviceByIDOrAlias also knows a service by its former ids.
func serviceByIDOrAlias(snapshot *catalog.Snapshot, id string) *catalog.Service {
	return cmp.Or(snapshot.Service(id), snapshot.ServiceAliases[id])
}

func descriptionJSON(r *request) (*response, error) {
	return jsonResponse(api.Describe(r.apiOptions()))
}
