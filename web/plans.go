package web

import (
	"errors"
	"slices"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/retire"
	"eventbook/catalog/history"
	"eventbook/web/filter"
)

// plans returns the deprecations, also with the subscribers that have not followed a rename.
// If the history does not come in time, it returns what the files show, and errHistoryPending.
func (r *request) plans(timeout time.Duration) ([]*retire.Plan, error) {
	plans := r.edition.Plans()
	if len(plans) == 0 || !slices.ContainsFunc(r.snapshot.Events, change.IsUnsent) {
		return plans, nil
	}
	archive, err := r.archive(timeout)
	if !errors.Is(err, errHistoryPending) {
		err = nil
	}
	plans, stragglers := slices.Clone(plans), map[string][]catalog.Party{}
	for i, plan := range plans {
		event := plan.Event.Latest()
		if _, known := stragglers[event.ID]; !known {
			stragglers[event.ID] = filter.Stragglers(r.snapshot, event, r.changelog(archive, event.ID))
		}
		plans[i] = plan.WithSubscribers(stragglers[event.ID])
	}
	return plans, err
}

// changelog returns an event's, with what is not committed. It is empty if the archive is nil.
func (r *request) changelog(archive *history.Archive, id string) history.Changelog {
	if archive == nil {
		return nil
	}
	if past, err := r.edition.WorktreeHistory(r.context()); err == nil {
		if timeline, err := past.Timeline(r.context(), id); err == nil {
			return timeline.Entries
		}
	}
	return nil
}
