package web

import (
	"errors"

	"eventbook/catalog/history"
	"eventbook/web/filter"
	"eventbook/web/live"
	"eventbook/web/view/history/historypage"
)

func changesPage(r *request) (*response, error) {
	archive, err := r.enoughOfArchive(settledWait, anyPart)
	switch {
	case errors.Is(err, live.ErrNoHistory):
		return r.page(historypage.NoChangesPage(r.portal))
	case errors.Is(err, errHistoryPending):
		return r.pendingPage(historypage.PendingChangesPage(r.portal))
	case err != nil:
		return nil, err
	}
	return r.page(historypage.ChangesPage(r.portal, r.changes(archive), r.query()))
}

// changes returns those that pass the query's filters.
func (r *request) changes(archive *history.Archive) *filter.Changes {
	type changesKey string
	return shared(r, changesKey(r.queryWithout("page", "commit")), func() *filter.Changes { return filter.NewChanges(r.snapshot, archive, r.query()) })
}
