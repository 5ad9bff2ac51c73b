package web

import (
	"strings"
)

// APIRoutes lists the routes below /api/v1, as in "get /teams/:id".
func APIRoutes() (routes []string) {
	for _, route := range append(catalogRoutes(), serverRoutes()...) {
		if path, ok := strings.CutPrefix(route.path, "/api/v1"); ok {
			routes = append(routes, strings.ToLower(route.methods()[0])+" "+path)
		}
	}
	return routes
}
