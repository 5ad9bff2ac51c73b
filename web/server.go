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
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"eventbook/catalog"
	"eventbook/catalog/support/memo"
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
	// MinWait lengthens each wait for history or findings that is shorter, so that no test depends on speed.
	MinWait time.Duration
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

	routes  map[routeKey]*mountedRoute
	queues  map[queue]*workQueue
	metrics *metrics
	// uploadedBytes is the size of the request bodies that are in memory.
	uploadedBytes atomic.Int64

	// exporting is set for the server of a Renderer, and only that has sharedWork.
	exporting  bool
	sharedWork *memo.Cache[any, any]
}

// New returns the portal for a site.
func New(site *live.Site, options Options) http.Handler {
	s := &server{Options: options, site: site, assets: static.Load(), cache: newCache(maxCacheBytes)}
	s.routes, s.queues, s.metrics = map[routeKey]*mountedRoute{}, newWorkQueues(), newMetrics(site)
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
	e.Use(s.observe, s.guard)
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

// register adds every route below a root, which is the base URL's path or "".
func (s *server) register(e *echo.Echo, root string) {
	noEdition, worktree := mountPoint{root: root}, mountPoint{root: root, open: openWorktree}
	s.mount(e, noEdition, serverRoutes())
	s.mount(e, noEdition, oauthDiscoveryRoutes())
	s.mount(e, mountPoint{root: root, open: openCatalog}, catalogRoutes())
	if s.Guard.Mode() == auth.OIDC {
		s.mount(e, noEdition, signInRoutes())
	}
	if s.Guard.Restricted() {
		s.mount(e, worktree, accountRoutes())
	}
	// A preview's own home page comes second, and so takes the address with a final slash.
	s.mount(e, worktree, []route{{path: previewPattern, handle: previewHome, noCache: true}})
	s.mount(e, mountPoint{root: root, section: previewPattern, open: openRef}, previewRoutes())
	if root != "" {
		addSlash := func(c echo.Context) error { return c.Redirect(http.StatusFound, root+"/") }
		s.mount(e, noEdition, []route{{path: "", stream: addSlash}})
	}
	if s.LiveReload {
		s.mount(e, noEdition, []route{{path: reloadPath, method: http.MethodGet, stream: s.serveLiveReload, client: program}})
	}
}
