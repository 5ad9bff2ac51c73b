package web

import (
	"errors"

	"eventbook/catalog/history"
	"eventbook/web/filter"
	"eventbook/web/live"
	"eventbook/web/view/history/historypage"
)

// recentChanges is archive for a page that can begin with the latest commits.
func (r *request) recentChanges() (*history.Archive, error) {
	timeout := settledWait
	if r.edition.PartialArchive() != nil {
		timeout = 0
	}
	archive, err := r.archive(timeout)
	if recent := r.edition.PartialArchive(); errors.Is(err, errHistoryPending) && recent != nil {
		return recent, nil
	}
	return archive, err
}

func changesPage(r *request) (*response, error) {
	archive, err := r.recentChanges()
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
