package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"eventbook/catalog/history"
	"eventbook/web/live"
)

// How long a request waits for history, which goes on being read afterwards.
const (
	// briefWait is for a page that can do without, and settledWait for such a
	// page once the whole history is read and only old versions are left to load.
	briefWait   = 40 * time.Millisecond
	settledWait = 2 * time.Second
	// unknownWait is for a name that may be an old one, or a slip.
	unknownWait = 5 * time.Second
	// longWait is for an answer that cannot be given without.
	longWait = 25 * time.Second
)

// errHistoryPending is the answer when history has not come in time.
var errHistoryPending error = httpError{http.StatusServiceUnavailable, "The history is still being read. Try again in a moment."}

// awaitHistory waits a while for some history. An answer made without it is not cached.
func awaitHistory[T any](r *request, timeout time.Duration, read func(context.Context) (T, error)) (T, error) {
	ctx, cancel := r.withTimeout(timeout)
	defer cancel()
	value, err := read(ctx)
	r.uncached = r.uncached || err != nil && !errors.Is(err, live.ErrNoHistory)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errHistoryPending
	}
	return value, err
}

// archive returns the whole catalog's history, errHistoryPending or live.ErrNoHistory.
// With no timeout, it returns what is known now.
func (r *request) archive(timeout time.Duration) (*history.Archive, error) {
	return awaitHistory(r, timeout, r.edition.Archive)
}

// enoughOfArchive is archive, except that it returns the latest part of
// the history as soon as that is enough. The answer is then not cached.
func (r *request) enoughOfArchive(timeout time.Duration, isEnough func(*history.Archive) bool) (*history.Archive, error) {
	archive, err := awaitHistory(r, timeout, func(ctx context.Context) (*history.Archive, error) {
		return r.edition.EnoughOfArchive(ctx, isEnough)
	})
	r.uncached = r.uncached || archive != nil && archive.Unread > 0
	return archive, err
}

func anyPart(*history.Archive) bool { return true }

// eventHistory returns that of an event, or errHistoryPending.
func (r *request) eventHistory(id string, timeout time.Duration) (*live.EventHistory, error) {
	return awaitHistory(r, timeout, func(ctx context.Context) (*live.EventHistory, error) { return r.edition.EventHistory(ctx, id) })
}

// eventHistoryIfQuick is eventHistory for a page that must not be held up by it.
func (r *request) eventHistoryIfQuick(id string) (*live.EventHistory, error) {
	switch {
	case r.edition.HistoryRead():
		return r.eventHistory(id, settledWait)
	case r.edition.Ready() || r.portal.InPreview():
		return r.eventHistory(id, briefWait)
	}
	// Just after a start, search comes first.
	r.uncached = true
	return nil, errHistoryPending
}

// findInHistory looks for something that the snapshot lacks, first in the latest
// commit and then in the history, as that is read. What is not there either is a 404.
func findInHistory[T comparable](r *request, what string, find func(*history.WorktreeHistory) T) (found T, err error) {
	var none T
	present, err := awaitHistory(r, unknownWait, r.edition.WorktreeHistory)
	if err == nil && find(present) == none {
		_, err = r.enoughOfArchive(unknownWait, func(*history.Archive) bool { return find(present) != none })
	}
	switch {
	case err == nil && find(present) != none:
		return find(present), nil
	case errors.Is(err, errHistoryPending):
		// A 404 would tell a link checker, or a client with a dataschema, that the link is dead.
		return none, httpError{http.StatusServiceUnavailable, "There is no " + what + " now. The history is still being read, so an old link may work in a moment."}
	}
	return none, notFound("There is no %s.", what)
}
