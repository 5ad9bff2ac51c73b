package web

import (
	"strings"

	"github.com/labstack/echo/v4"
)

// pattern is a route as the router knows it. Access, limits and metrics go by
// the pattern that matched and never by the URL, which can be spelt in many ways.
type pattern struct {
	// path is without the prefix of the base URL, which has depth segments.
	path  string
	depth int
}

// patterns holds every route by its whole path.
type patterns map[string]pattern

// record notes the routes that are added from now on, which lie below a prefix.
func (p patterns) record(e *echo.Echo, prefix string) {
	e.OnAddRouteHandler = func(_ string, route echo.Route, _ echo.HandlerFunc, _ []echo.MiddlewareFunc) {
		depth := strings.Count(prefix, "/")
		p[route.Path] = pattern{path: trimSegments(route.Path, depth), depth: depth}
	}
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

// of returns the pattern that a request matched. Its path is empty if none did.
func (p patterns) of(c echo.Context) pattern { return p[c.Path()] }
