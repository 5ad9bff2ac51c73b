package web

import "net/http"

// route is one line of a route table.
type route struct {
	// path is an echo pattern.
	path   string
	handle func(*request) (*response, error)
	// fresh keeps answers out of the cache. It is for those that depend on more
	// than the URL, the edition and the day, or that are seldom asked for twice.
	fresh bool
	// method is empty for GET and HEAD. No other method's answer is cached.
	method string
}

// catalogRoutes show one edition. They build every link through the request's
// portal, so that the table can be mounted again for another edition.
func catalogRoutes() []route {
	return []route{
		{path: "/events/:service/:event", handle: withEvent("", eventPage)},
		{path: "/events/:service/:event/schema", handle: withEvent("/schema", eventSchema)},
		{path: "/*", handle: unknownPath, fresh: true},
	}
}

// serverRoutes need no edition, and answer while the first one is loading.
func serverRoutes() []route {
	return []route{
		{path: "/assets/:name", handle: asset},
		{path: "/healthz", handle: health, fresh: true},
		{path: "/readyz", handle: readiness, fresh: true},
	}
}

func (r route) methods() []string {
	if r.method != "" {
		return []string{r.method}
	}
	return readMethods()
}

func (r route) cached() bool { return !r.fresh && r.method == "" }

func readMethods() []string { return []string{http.MethodGet, http.MethodHead} }
