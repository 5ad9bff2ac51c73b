package web

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/web/api"
)

func (r *request) apiOptions() api.Options {
	return api.Options{URL: r.portal.URL, Catalog: r.portal.Catalog()}
}

func catalogJSON(r *request) (*response, error) {
	report, err := r.edition.Report(r.context(), r.portal.Today)
	if err != nil {
		return nil, err
	}
	options := r.apiOptions()
	options.Findings = lint.WithoutContext(report.Findings)
	return compressedResponse("application/json", func(w io.Writer) error {
		return api.WriteCatalog(cancellableWriter{r.context(), w}, r.snapshot, options)
	})
}

func eventJSON(r *request, event *catalog.Event) (*response, error) {
	return jsonResponse(api.NewRunningEvent(r.summary(event), &r.portal.Running, r.apiOptions()))
}

// withEventJSON makes a handler that answers under any name that the event's page
// has. A program learns the right one from the id, and need not follow a redirect.
func withEventJSON(handle func(*request, *catalog.Event) (*response, error)) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		found, err := r.resolveEvent(r.param("service"), r.param("event"))
		if err == nil {
			r.resolved = found
			return handle(r, found.Event)
		}
		p, told := errors.AsType[httpError](err)
		if !told || p.status >= http.StatusInternalServerError {
			return nil, err
		}
		return r.jsonError(p.status, p.message, r.candidates(err))
	}
}

// candidates lists what may have been meant by a name that leads to no one event.
func (r *request) candidates(err error) (names []string) {
	if several, ok := errors.AsType[ambiguousNameError](err); ok {
		return api.EventIDs(several.events)
	}
	if missing, ok := errors.AsType[unknownVersionError](err); ok {
		for _, state := range missing.timeline.Versions {
			names = append(names, missing.timeline.ID+"@"+state.Version)
		}
		return names
	}
	name, _, _ := strings.Cut(r.param("event"), "@")
	return api.EventIDs(r.snapshot.SimilarEvents(name))
}

func (r *request) jsonError(status int, message string, candidates []string) (*response, error) {
	res, err := jsonResponse(api.Error{Error: message, Candidates: candidates, Notices: r.apiOptions().Caveats()})
	if err != nil {
		return nil, err
	}
	return res.withStatus(status), nil
}
