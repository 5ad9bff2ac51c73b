package web

import (
	"errors"

	"eventbook/web/filter"
	"eventbook/web/live"
	"eventbook/web/view/past"
)

func changesPage(r *request) (*response, error) {
	archive, err := r.archive(settledWait)
	switch {
	case errors.Is(err, live.ErrNoHistory):
		return r.page(past.NoChangesPage(r.portal))
	case errors.Is(err, errReading):
		return r.pendingPage(past.PendingChangesPage(r.portal))
	case err != nil:
		return nil, err
	}
	return r.page(past.ChangesPage(r.portal, filter.NewChanges(r.snapshot, archive, r.query()), r.query()))
}
