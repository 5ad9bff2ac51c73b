package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// route is one line of a route table. It holds all that the server knows about
// an address, so nothing else needs to look at the text of a path.
//
// The zero value of each field is the safe one: a page that needs a sign-in,
// takes no body and waits in no queue.
type route struct {
	// path is an echo pattern.
	path string
	// method is empty for GET and HEAD. No other method's answer is cached.
	method string
	handle func(*request) (*response, error)
	// stream replaces handle for a route that writes to the connection itself.
	stream echo.HandlerFunc

	access access
	client client
	queue  queue
	body   bodyLimit
	// noCache keeps answers out of the cache. It is for those that depend on more
	// than the URL, the edition and the day, or that are seldom asked for twice.
	noCache bool
	// exported has an export write a route in spite of noCache.
	exported bool
	// quiet logs requests at debug level only. It is for probes and scrapes.
	quiet bool
}

// client is who asks for a route, which decides the form of a refusal.
// The zero value is a browser, which gets error pages and is sent to sign in.
type client int

const (
	// program gets errors as JSON, and a 401 in place of a sign-in.
	program client = iota + 1
	// frame is a browser that may be showing the page within another site's.
	frame
)

func (r *route) methods() []string {
	if r.method != "" {
		return []string{r.method}
	}
	return []string{http.MethodGet, http.MethodHead}
}

func (r *route) cached() bool { return !r.noCache && r.method == "" }

// needsServer reports whether an export must leave the route out. What cannot be cached cannot be a file either.
func (r *route) needsServer() bool { return r.handle == nil || !r.cached() && !r.exported }

// mountPoint is where a table of routes is served.
type mountPoint struct {
	// root is the path of the base URL, or "". Section is a pattern below it, or "".
	root, section string
	// open, unless it is nil, chooses the edition that the routes show.
	open func(*request) error
}

// mountedRoute is a route at its mount point.
type mountedRoute struct {
	route
	mountPoint
}

// label names the route in logs and metrics.
func (m *mountedRoute) label() string { return m.section + m.path }

// routeKey finds a route by what the router matched. An empty method finds any route of the pattern.
type routeKey struct{ method, pattern string }

// mount adds routes to the router.
func (s *server) mount(e *echo.Echo, at mountPoint, routes []route) {
	prefix := strings.ReplaceAll(at.root, ":", `\:`) + at.section
	for _, r := range routes {
		patterns := []string{prefix + r.path}
		// Left to the catch-all, a trailing slash could be redirected from the wrong mount.
		if strings.Contains(r.path, ":") && !strings.HasSuffix(r.path, "*") {
			patterns = append(patterns, prefix+r.path+"/")
		}
		handler := r.stream
		if handler == nil {
			handler = s.respond
		}
		mounted := &mountedRoute{r, at}
		for _, pattern := range patterns {
			for _, added := range e.Match(r.methods(), pattern, handler) {
				s.routes[routeKey{added.Method, added.Path}] = mounted
				s.routes[routeKey{"", added.Path}] = mounted
			}
		}
	}
}

// routeOf returns the route that a request matched. For a method that its
// address does not answer, that is a route of the same address.
func (s *server) routeOf(c echo.Context) *mountedRoute {
	for _, method := range []string{c.Request().Method, ""} {
		if found := s.routes[routeKey{method, c.Path()}]; found != nil {
			return found
		}
	}
	return &mountedRoute{}
}

// trimSegments returns a path without its first segments.
func trimSegments(path string, segments int) string {
	for range segments {
		next := strings.IndexByte(path[1:], '/')
		if next < 0 {
			return "/"
		}
		path = path[1+next:]
	}
	return path
}
