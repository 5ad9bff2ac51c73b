// Package web serves the portal: its pages, its JSON and its assets.
//
// A handler takes a request, which holds one edition of the catalog, and
// returns a whole response or an error. The server alone writes to the client,
// so policy headers, compression, caching and the error page are the same for
// every route.
package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"eventbook/catalog"
	"eventbook/static"
	"eventbook/web/auth"
	"eventbook/web/external"
	"eventbook/web/live"
)

// Options configure the portal. The zero value serves it at the root of any host.
type Options struct {
	// BaseURL is where users reach the portal. A proxy may pass its path on or strip it.
	BaseURL *url.URL
	// Guard says who may read. Without one, everyone may.
	Guard *auth.Guard
	// LiveReload makes open pages refresh themselves when the catalog changes.
	LiveReload bool
	// EmbedOrigins are the sites that may show an event's card in a frame.
	EmbedOrigins []EmbedOrigin
	// Running, unless nil, says what a schema registry and Prometheus know.
	Running *external.Monitor
	// WebhookSecret is what a forge proves itself with. Without one, webhooks are off.
	WebhookSecret string
	// Today defaults to catalog.Today.
	Today func() catalog.Date
	// Logger defaults to slog.Default.
	Logger *slog.Logger
	// LogRequests writes a line for each request.
	LogRequests bool
}

type server struct {
	Options
	site   *live.Site
	assets *static.Assets
	cache  *cache
	// origin is the scheme and host of BaseURL, and root its path with no final
	// slash. Both are empty without one.
	origin, root string

	patterns patterns
	queues   workQueues
	metrics  *metrics
}

// New returns the portal for a site.
func New(site *live.Site, options Options) http.Handler {
	s := &server{Options: options, site: site, assets: static.Load(), cache: newCache(maxCacheBytes)}
	s.patterns, s.queues, s.metrics = patterns{}, newWorkQueues(), newMetrics(site)
	s.Logger = cmp.Or(s.Logger, slog.Default())
	if s.Today == nil {
		s.Today = catalog.Today
	}
	if base := s.BaseURL; base != nil {
		s.root = strings.TrimRight(base.EscapedPath(), "/")
		if base.Host != "" {
			s.origin = base.Scheme + "://" + base.Host
		}
	}

	e := echo.New()
	e.HTTPErrorHandler = s.routingFailed
	e.Use(s.observe, s.guard, s.limit)
	// Routes answer with and without the prefix. The bare ones come last, so
	// that they win where a prefix such as /events makes two patterns the same.
	if s.root != "" {
		s.register(e, s.root)
	}
	s.register(e, "")
	return router{e}
}

type router struct{ *echo.Echo }

func (e router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Echo routes on the escaped path only when it is set. With it always
	// set, every parameter is unescaped exactly once.
	r.URL.RawPath = r.URL.EscapedPath()
	e.Echo.ServeHTTP(w, r)
}

// register adds every route below a prefix.
func (s *server) register(e *echo.Echo, prefix string) {
	s.patterns.record(e, prefix)
	group := e.Group(strings.ReplaceAll(prefix, ":", `\:`))
	depth := strings.Count(prefix, "/")
	s.mount(group, depth, serverRoutes(), nil)
	s.mount(group, depth, catalogRoutes(), openWorktree)
	if s.Guard.Mode() == auth.OIDC {
		s.mount(group, depth, signInRoutes(), nil)
	}
	if s.Guard.Restricted() {
		s.mount(group, depth, accountRoutes(), openWorktree)
	}
	s.mountPreviews(group, depth)
	if prefix != "" {
		group.Match(readMethods(), "", func(c echo.Context) error {
			return c.Redirect(http.StatusFound, prefix+"/")
		})
	}
	if s.LiveReload {
		group.GET(reloadPath, s.serveLiveReload)
	}
}

// mount adds routes to a group whose prefix has depth segments. Open, unless
// it is nil, chooses the edition that they show.
func (s *server) mount(group *echo.Group, depth int, routes []route, open func(*request) error) {
	for _, route := range routes {
		handle := func(c echo.Context) error {
			s.newRequest(c, depth).answer(route, open).write(c)
			return nil
		}
		group.Match(route.methods(), route.path, handle)
		// Left to the catch-all, a trailing slash could be redirected from the wrong mount.
		if strings.Contains(route.path, ":") && !strings.HasSuffix(route.path, "*") {
			group.Match(route.methods(), route.path+"/", handle)
		}
	}
}
