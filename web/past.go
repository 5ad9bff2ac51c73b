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

// errReading is the answer when history has not come in time.
var errReading error = problem{http.StatusServiceUnavailable, "The history is still being read. Try again in a moment."}

// await waits a while for some history. An answer made without it is not cached.
func await[T any](r *request, timeout time.Duration, read func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(r.context(), timeout)
	defer cancel()
	value, err := read(ctx)
	r.uncached = r.uncached || err != nil && !errors.Is(err, live.ErrNoHistory)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errReading
	}
	return value, err
}

// archive returns the whole catalog's history, errReading or live.ErrNoHistory.
// With no timeout, it returns what is known now.
func (r *request) archive(timeout time.Duration) (*history.Archive, error) {
	return await(r, timeout, r.edition.Archive)
}

// story returns that of an event, or errReading.
func (r *request) story(id string, timeout time.Duration) (*live.Story, error) {
	return await(r, timeout, func(ctx context.Context) (*live.Story, error) { return r.edition.Story(ctx, id) })
}

// storyIfQuick is story for a page that must not be held up by it.
func (r *request) storyIfQuick(id string) (*live.Story, error) {
	switch {
	case r.edition.HistoryRead():
		return r.story(id, settledWait)
	case r.edition.Ready() || r.portal.InPreview():
		return r.story(id, briefWait)
	}
	// Just after a start, search comes first.
	r.uncached = true
	return nil, errReading
}

// remembered looks for something that the snapshot lacks, first in the latest
// commit and then in the whole history. What is not there either is a 404.
func remembered[T comparable](r *request, what string, find func(history.Presents) T) (found T, err error) {
	var none T
	present, err := await(r, unknownWait, r.edition.Present)
	if err == nil && find(present) == none {
		_, err = r.archive(unknownWait)
	}
	switch {
	case err == nil && find(present) != none:
		return find(present), nil
	case errors.Is(err, errReading):
		// A 404 would tell a link checker, or a client with a dataschema, that the link is dead.
		return none, problem{http.StatusServiceUnavailable, "There is no " + what + " now. The history is still being read, so an old link may work in a moment."}
	}
	return none, notFound("There is no %s.", what)
}
