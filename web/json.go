package web

import (
	"bytes"
	"net/http"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/lint"
	"eventbook/web/api"
)

func (r *request) apiOptions() api.Options {
	return api.Options{Base: r.portal.Base, Today: r.portal.Today}
}

func catalogJSON(r *request) (*response, error) {
	report, err := r.edition.Report(r.context(), r.portal.Today)
	if err != nil {
		return nil, err
	}
	options := r.apiOptions()
	options.Findings = lint.Plain(report.Findings)
	var body bytes.Buffer
	if err := api.WriteCatalog(&body, r.snapshot, options); err != nil {
		return nil, err
	}
	return content("application/json", body.Bytes()), nil
}

func eventJSON(r *request, event *catalog.Event) (*response, error) {
	return jsonOf(api.NewEvent(event, r.apiOptions()))
}

// withEventJSON makes a handler that answers under any name that the event's page
// has. A program learns the right one from the id, and need not follow a redirect.
func withEventJSON(handle func(*request, *catalog.Event) (*response, error)) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		service := r.param("service")
		name, version, pinned := strings.Cut(r.param("event"), "@")
		found := eventsCalled(r.snapshot, service, name)
		switch {
		case len(found) == 0:
			return refusal(http.StatusNotFound, "There is no event "+service+"/"+name+".", api.EventIDs(r.snapshot.Similar(name)))
		case len(found) > 1:
			return refusal(http.StatusMultipleChoices, "Several events have this name.", api.EventIDs(found))
		case !pinned:
			return handle(r, found[0])
		}
		if event := found[0].AtVersion(version); event != nil {
			return handle(r, event)
		}
		var others []string
		for _, event := range found[0].Versions {
			others = append(others, event.ID+"@"+event.Version())
		}
		return refusal(http.StatusNotFound, found[0].ID+" has no version "+version+".", others)
	}
}

func refusal(status int, message string, candidates []string) (*response, error) {
	res, err := jsonOf(api.Error{Error: message, Candidates: candidates})
	if err != nil {
		return nil, err
	}
	return res.withStatus(status), nil
}
