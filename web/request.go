package web

import (
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"eventbook/catalog"
	"eventbook/catalog/check/retire"
	"eventbook/web/external"
	"eventbook/web/live"
	"eventbook/web/view"
)

// request is all that a handler may look at.
type request struct {
	server *server
	echo   echo.Context
	route  *mountedRoute
	// ctx ends when the client leaves, or when the handler has taken too long.
	ctx context.Context
	// body is set on the routes that have a bodyLimit.
	body []byte
	// path is the escaped path below the mount, as in "/events/depot/parcel-scanned".
	path string
	// edition and snapshot are read once, so that no answer mixes two. They are
	// nil for server routes.
	edition  *live.Edition
	snapshot *catalog.Snapshot
	// portal builds links and holds the day.
	portal *view.Portal
	// uncached keeps this one answer out of the cache, on a route that is cached.
	uncached bool
	// resolved is the event that the path names, on the routes of an event.
	resolved *resolvedEvent
}

func (s *server) newRequest(c echo.Context) *request {
	route := s.routeOf(c)
	path := trimSegments(c.Request().URL.RawPath, strings.Count(route.root, "/")+strings.Count(route.section, "/"))
	portal := &view.Portal{
		Origin: s.origin, Root: s.root, Base: s.root, Path: path,
		Today: s.Today(), Assets: s.assets,
	}
	if s.LiveReload {
		portal.ReloadURL = s.root + reloadPath
	}
	if s.Guard.Restricted() {
		portal.AccountURL = s.root + accountPath
	}
	return &request{server: s, echo: c, route: route, ctx: c.Request().Context(), path: path, portal: portal}
}

// openWorktree opens the edition of the work tree.
func openWorktree(r *request) error {
	edition := r.server.site.Current()
	if edition == nil {
		return errLoading
	}
	r.setEdition(edition)
	r.portal.Running = r.server.Running.State(edition.Snapshot)
	return nil
}

// setEdition sets the edition that the request is answered from.
func (r *request) setEdition(edition *live.Edition) {
	r.edition, r.snapshot, r.portal.Snapshot = edition, edition.Snapshot, edition.Snapshot
	r.portal.Git, r.portal.Sources = edition.HasHistory(), edition.Sources()
	r.portal.Plans = func() []*retire.Plan {
		// A page does not wait for the history, and is not cached without it.
		plans, _ := r.plans(0)
		return plans
	}
	// What is running belongs to the work tree alone.
	r.portal.Running = external.State{}
}

func (r *request) context() context.Context { return r.ctx }

// withTimeout bounds a wait. An export waits as long as it takes, so that its pages never depend on speed.
func (r *request) withTimeout(timeout time.Duration) (context.Context, context.CancelFunc) {
	if r.server.exporting {
		return r.ctx, func() {}
	}
	if timeout > 0 {
		timeout = max(timeout, r.server.MinWait)
	}
	return context.WithTimeout(r.ctx, timeout)
}

// param returns a path parameter, unescaped. The wildcard's name is "*".
func (r *request) param(name string) string {
	// The server has refused any path that does not unescape.
	value, _ := url.PathUnescape(r.echo.Param(name))
	return value
}

// query returns the URL's parameters.
func (r *request) query() url.Values { return r.echo.QueryParams() }
