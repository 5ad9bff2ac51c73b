package web

import (
	"errors"

	"eventbook/web/filter"
	"eventbook/web/live"
)

func changesPage(r *request) (*response, error) {
	archive, err := r.archive(settledWait)
	switch {
	case errors.Is(err, live.ErrNoHistory):
		return r.page(r.portal.NoChangesPage())
	case errors.Is(err, errReading):
		res, err := r.page(r.portal.PendingChangesPage())
		if err == nil {
			res.header.Set("Refresh", "2")
		}
		return res, err
	case err != nil:
		return nil, err
	}
	return r.page(r.portal.ChangesPage(filter.NewChanges(r.snapshot, archive, r.query()), r.query()))
}
