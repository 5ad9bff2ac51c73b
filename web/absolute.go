package web

// absoluteURL returns the whole URL of an escaped path such as Event.Path, for
// answers that are read away from the portal.
func (r *request) absoluteURL(path string) string { return r.origin() + r.portal.URL(path) }

// origin returns the scheme and host of --base-url. Without one it repeats
// those of the request. Any client can choose them, so they are a part of the
// cache's key, and an answer goes only to those who chose the same.
func (r *request) origin() string {
	if r.server.origin != "" || r.server.exporting {
		return r.portal.Origin
	}
	if r.echo.Scheme() == "https" {
		return "https://" + r.echo.Request().Host
	}
	return "http://" + r.echo.Request().Host
}
