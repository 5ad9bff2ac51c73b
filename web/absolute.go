package web

// absolute returns the whole URL of an escaped path such as Event.Path, for
// answers that are read away from the portal.
func (r *request) absolute(path string) string { return r.origin() + r.portal.URL(path) }

// origin returns the scheme and host of --base-url. Without one it repeats
// those of the request. Any client can choose them, so the answer then goes to
// that client alone.
func (r *request) origin() string {
	if r.server.origin != "" {
		return r.server.origin
	}
	r.uncached = true
	scheme := "http://"
	if r.echo.Scheme() == "https" {
		scheme = "https://"
	}
	return scheme + r.echo.Request().Host
}
