package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"eventbook/catalog/history"
	"eventbook/web/api"
	"eventbook/web/view"
)

// httpError is an error that the user is told about. Any other error is logged,
// and the user learns only that something failed.
type httpError struct {
	status  int
	message string
}

func (p httpError) Error() string { return p.message }

// errLoading is the answer until the first edition is published.
var errLoading error = httpError{http.StatusServiceUnavailable, "The catalog is still being read."}

// notFound returns a 404 with a sentence that says what is missing.
func notFound(format string, args ...any) error {
	return httpError{http.StatusNotFound, fmt.Sprintf(format, args...)}
}

// handleError turns an error into the error page, or into JSON for a program.
func (r *request) handleError(err error) *response {
	p, told := errors.AsType[httpError](err)
	switch {
	case told:
	case errors.Is(err, context.DeadlineExceeded):
		p = httpError{http.StatusServiceUnavailable, "This request needs more time than the portal gives to one."}
	case errors.Is(err, history.ErrUnavailable):
		p = httpError{http.StatusServiceUnavailable, "This state cannot be shown now, since " + err.Error() + "."}
	default:
		p = httpError{http.StatusInternalServerError, "Something went wrong while making this page. The server's log has the details."}
		if r.context().Err() == nil {
			r.server.Logger.Error("request failed", "path", r.path, "error", err)
		}
	}
	if p.status == http.StatusNotFound && r.edition != nil && r.edition.Starting() {
		p = httpError{http.StatusServiceUnavailable, "This may be in a source that is still being fetched. Try again in a moment."}
	}
	if p.status == http.StatusNotFound && r.edition != nil && len(r.edition.Withheld()) > 0 {
		p = httpError{http.StatusServiceUnavailable, "This may be in a source that is withheld. " + withheldError(p.status, r.edition.Withheld()[0]).message}
	}
	res, err := r.errorResponse(p)
	if err != nil {
		res = plainText(p.message)
	}
	if p.status == http.StatusServiceUnavailable {
		res.header.Set("Retry-After", "1")
	}
	return res.withStatus(p.status)
}

func (r *request) errorResponse(p httpError) (*response, error) {
	if r.route.client == program {
		return jsonResponse(api.Error{Error: p.message, Notices: r.apiOptions().Caveats()})
	}
	if errors.Is(p, errLoading) {
		return r.pendingPage(view.LoadingPage(r.server.site.Progress()))
	}
	if errors.Is(p, errHistoryPending) {
		return r.pendingPage(view.HistoryPendingPage())
	}
	if p.status == http.StatusNotFound && r.snapshot != nil {
		return r.missingPage(p.message)
	}
	return r.page(view.ErrorPage(p.status, p.message))
}

// routingFailed answers a request that reached no route, such as one with the wrong method.
func (s *server) routingFailed(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	if refusal, ok := errors.AsType[*echo.HTTPError](err); ok {
		err = httpError{refusal.Code, "This address does not answer " + c.Request().Method + " requests."}
	}
	s.newRequest(c).handleError(err).finish(false).write(c)
}

// unknownPath answers a path that no other route matches.
func unknownPath(r *request) (*response, error) {
	// Routes are spelled in lower case. An id may not be, so segments are tried one at a time.
	segments := strings.Split(r.path, "/")
	for i, segment := range segments {
		if lower := strings.ToLower(segment); lower != segment && !strings.ContainsAny(segment, "%@") {
			segments[i] = lower
			return r.redirect(strings.Join(segments, "/"))
		}
	}
	return nil, notFound("There is no page at this address.")
}
