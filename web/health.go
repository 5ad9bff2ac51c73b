package web

import "net/http"

// health says that the process is alive.
func health(*request) (*response, error) { return plainText("ok"), nil }

// readiness says whether pages and search both answer.
func readiness(r *request) (*response, error) {
	switch edition := r.server.site.Current(); {
	case edition == nil:
		return plainText("reading the catalog").withStatus(http.StatusServiceUnavailable), nil
	case edition.Starting():
		return plainText("fetching the sources").withStatus(http.StatusServiceUnavailable), nil
	case !edition.Ready():
		return plainText("building the search index").withStatus(http.StatusServiceUnavailable), nil
	}
	return plainText("ok"), nil
}
