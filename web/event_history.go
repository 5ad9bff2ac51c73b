package web

import (
	"errors"
	"net/url"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/web/api"
	"eventbook/web/eventview"
	"eventbook/web/live"
	"eventbook/web/view/history/historypage"
)

// historyView returns what an event's page shows of its history. The page does not fail with it.
func (r *request) historyView(event *catalog.Event) eventview.Past {
	past := r.resolved.past()
	if past.EventHistory != nil {
		return past
	}
	var err error
	if past.EventHistory, err = r.eventHistoryIfQuick(event.ID); err != nil {
		past.EventHistory, past.Reading = &live.EventHistory{Timeline: history.TimelineOf(event)}, errors.Is(err, errHistoryPending)
		if past.Failed = !past.Reading; past.Failed && r.context().Err() == nil {
			r.server.Logger.Error("cannot read an event's history", "event", event.ID, "error", err)
		}
	}
	past.State, _, _ = past.Find(event.Version())
	return past
}

// fullEventHistory returns an event's history with its matrix.
func (r *request) fullEventHistory(id string) (*live.EventHistory, error) {
	full, err := r.eventHistory(id, longWait)
	if err != nil {
		return nil, err
	}
	type matrixKey struct{ id string }
	return sharedResult(r, matrixKey{id}, func() (*live.EventHistory, error) { return full.WithMatrix(r.context()) })
}

func historyPage(r *request, event *catalog.Event) (*response, error) {
	full, err := r.fullEventHistory(event.ID)
	if err != nil {
		return nil, err
	}
	return r.page(historypage.HistoryPage(r.portal, event, full, r.query()))
}

func historyJSON(r *request, event *catalog.Event) (*response, error) {
	full, err := r.fullEventHistory(event.ID)
	if err != nil {
		return nil, err
	}
	offset, err := r.intParam("offset")
	if err != nil {
		return nil, err
	}
	return jsonResponse(api.NewHistory(full.Timeline, full.Grid, offset, r.apiOptions()))
}

// formerService answers the address of a service that the snapshot lacks.
func formerService(r *request, id string) (*response, error) {
	service, err := findInHistory(r, "service "+id, func(past *history.WorktreeHistory) *catalog.Service {
		return past.ServiceSuccessor(catalog.Slug(id))
	})
	if err == nil {
		return r.redirect(service.Path())
	}
	// A service that is gone for good has its changes, which lead to its events' last contracts.
	id = catalog.Slug(id)
	if archive, _ := r.archive(0); archive != nil && slices.ContainsFunc(archive.Entries, func(e *history.Entry) bool { return e.Service == id }) {
		r.echo.Request().URL.RawQuery = url.Values{"service": {id}}.Encode()
		return r.redirect("/changes")
	}
	if shared := r.snapshot.TypeForServiceID(id); shared != nil && isNotFound(err) {
		return r.redirect(shared.Path())
	}
	return nil, err
}
