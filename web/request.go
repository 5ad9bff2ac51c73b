package web

import (
	"context"
	"net/url"
	"strings"
	"weak"

	"github.com/labstack/echo/v4"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
	"eventbook/web/external"
	"eventbook/web/live"
	"eventbook/web/view"
)

// request is all that a handler may look at.
type request struct {
	server *server
	echo   echo.Context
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

func (s *server) newRequest(c echo.Context, depth int) *request {
	path := trimSegments(c.Request().URL.RawPath, depth)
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
	return &request{server: s, echo: c, path: path, portal: portal}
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
	r.portal.Plans = edition.Plans
	// What is running belongs to the work tree alone.
	r.portal.Running = external.State{}
}

func (r *request) context() context.Context { return r.echo.Request().Context() }

// param returns a path parameter, unescaped. The wildcard's name is "*".
func (r *request) param(name string) string {
	// The server has refused any path that does not unescape.
	value, _ := url.PathUnescape(r.echo.Param(name))
	return value
}

// query returns the URL's parameters.
func (r *request) query() url.Values { return r.echo.QueryParams() }

// answer returns the response to send, from the cache if it is there.
func (r *request) answer(route route, open func(*request) error) *response {
	req := r.echo.Request()
	gzip := acceptsGzip(req.Header.Get("Accept-Encoding"))
	if open != nil {
		if err := open(r); err != nil {
			return r.handleError(err).finish(gzip)
		}
	}
	key := cacheKey{weak.Make(r.edition), r.portal.Today, r.portal.Running.CacheKey(), r.origin(), r.portal.Base, r.path, req.URL.RawQuery, gzip}
	if r.edition == nil {
		// An asset is compressed once, whatever the day and the query.
		key = cacheKey{path: r.path, gzip: gzip}
	}
	if route.cached() {
		if res := r.server.cache.get(key); res != nil {
			return res
		}
	}
	res, err := r.run(route)
	if err != nil {
		res = r.handleError(err)
	}
	res.finish(gzip)
	if route.cached() && !r.uncached && res.cacheable() {
		r.server.cache.put(key, res)
	}
	return res
}

// run calls the route's handler, and turns a panic into an error.
func (r *request) run(route route) (res *response, err error) {
	if r.path != "/" && strings.HasSuffix(r.path, "/") {
		return r.redirect(strings.TrimRight(r.path, "/"))
	}
	err = parallel.CatchPanic(func() error {
		res, err = route.handle(r)
		return err
	})
	return res, err
}
