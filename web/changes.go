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
		res, err := r.page(past.PendingChangesPage(r.portal))
		if err == nil {
			res.header.Set("Refresh", "2")
		}
		return res, err
	case err != nil:
		return nil, err
	}
	return r.page(past.ChangesPage(r.portal, filter.NewChanges(r.snapshot, archive, r.query()), r.query()))
}
