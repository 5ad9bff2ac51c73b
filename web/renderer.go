package web

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"runtime"
	"sync"

	"github.com/labstack/echo/v4"

	"eventbook/catalog/support/memo"
	"eventbook/static"
	"eventbook/web/live"
)

// sharedResultsPerCore bounds what shared keeps.
const sharedResultsPerCore = 8

// Renderer gives the portal's answers to an export. It runs the server's own routes
// without a network, a guard, a cache or a time limit. It is safe for concurrent use.
type Renderer struct {
	server *server
	echo   *echo.Echo
}

// Links says how the links of one answer are written. See view.Portal.
type Links struct {
	Origin, Base string
	// Link, unless nil, makes each link from an escaped path.
	Link func(path string) string
}

// Rendered is one answer of a Renderer.
type Rendered struct {
	Status int
	Header http.Header
	// Body is empty for an answer that is too large to hold. WriteBody writes either kind.
	Body       []byte
	compressed []byte
}

// NewRenderer returns the renderer of a site that has been loaded.
func NewRenderer(site *live.Site, assets *static.Assets, options Options) *Renderer {
	s := &server{Options: options, site: site, assets: assets, routes: map[routeKey]*mountedRoute{}}
	s.exporting, s.sharedWork = true, memo.NewCache[any, any](sharedResultsPerCore*runtime.GOMAXPROCS(0), nil)
	e := echo.New()
	s.mount(e, mountPoint{}, serverRoutes())
	s.mount(e, mountPoint{open: openCatalog}, catalogRoutes())
	return &Renderer{server: s, echo: e}
}

// Pattern returns the pattern of the route that answers an escaped path, such as
// "/teams/:id", or "" if that route needs a server.
func (x *Renderer) Pattern(path string) string {
	c := x.echo.AcquireContext()
	defer x.echo.ReleaseContext(c)
	c.Reset(&http.Request{Method: http.MethodGet}, nil)
	x.echo.Router().Find(http.MethodGet, path, c)
	if route := x.server.routeOf(c); !route.needsServer() {
		return route.path
	}
	return ""
}

// Render answers a path with its query. A refusal is an answer, and only a failure is an error.
func (x *Renderer) Render(ctx context.Context, target string, links Links) (*Rendered, error) {
	address, err := url.ParseRequestURI(target)
	if err != nil {
		return nil, err
	}
	address.RawPath = address.EscapedPath()
	c := x.echo.NewContext((&http.Request{Method: http.MethodGet, URL: address}).WithContext(ctx), nil)
	x.echo.Router().Find(http.MethodGet, address.RawPath, c)
	r := x.server.newRequest(c)
	r.portal.Static, r.portal.Origin, r.portal.Base, r.portal.ExportLink = true, links.Origin, links.Base, links.Link

	var res *response
	if r.route.open != nil {
		err = r.route.open(r)
	}
	if err == nil {
		res, err = r.runHandler()
	}
	if err != nil {
		if res = r.handleError(err); res.status >= http.StatusInternalServerError {
			return nil, fmt.Errorf("%s: %w", target, err)
		}
	}
	if res.plainLength > 0 {
		return &Rendered{Status: res.status, Header: res.header, compressed: res.body}, nil
	}
	return &Rendered{Status: res.status, Header: res.header, Body: res.body}, nil
}

// WriteBody writes the answer's content.
func (r *Rendered) WriteBody(w io.Writer) error {
	if r.compressed != nil {
		return inflate(w, r.compressed)
	}
	_, err := w.Write(r.Body)
	return err
}

// RenderMissing returns the page for an address that leads nowhere.
func (x *Renderer) RenderMissing(ctx context.Context) (*Rendered, error) {
	// A name with no letters is like no event's, so the page suggests none.
	return x.Render(ctx, "/-", Links{})
}

// shared returns what compute gives. An export keeps that for a while, since it asks for all the forms
// of an event, or all the pages of a list, in a row. Its edition and its day never change, so a key
// need only cover the rest. Each use has a key of its own type.
func shared[V any](r *request, key any, compute func() V) V {
	if !r.server.exporting {
		return compute()
	}
	value, err := r.server.sharedWork.Get(context.WithoutCancel(r.context()), key, func() (any, error) { return compute(), nil })
	if err != nil {
		// That is compute's own panic, which runHandler turns into an error again.
		panic(err)
	}
	return value.(V)
}

// sharedResult is shared for work that can fail.
func sharedResult[V any](r *request, key any, compute func() (V, error)) (V, error) {
	return shared(r, key, func() func() (V, error) { return sync.OnceValues(compute) })()
}

// queryWithout returns the encoded query without some parameters, as a key for shared.
func (r *request) queryWithout(keys ...string) string {
	query := maps.Clone(r.query())
	for _, key := range keys {
		query.Del(key)
	}
	return query.Encode()
}
