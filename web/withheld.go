package web

import (
	"net/http"

	"eventbook/catalog"
)

// openCatalog is openWorktree for the routes that show the catalog.
func openCatalog(r *request) error {
	if err := openWorktree(r); err != nil {
		return err
	}
	return r.refuseWithheldRoot(http.StatusServiceUnavailable)
}

// refuseWithheldRoot fails if nothing was read because the root's exclusions are
// unknown. An empty list or a 404 would say that the events are gone.
func (r *request) refuseWithheldRoot(status int) error {
	for _, cause := range r.edition.Withheld() {
		if catalog.SourceOf(cause.File) == "" {
			// The message is the whole page, and a notice above it would only repeat it.
			bare := *r.snapshot
			bare.Unreadable = nil
			r.portal.Snapshot = &bare
			return withheldError(status, cause)
		}
	}
	return nil
}

func withheldError(status int, cause catalog.Finding) httpError {
	return httpError{status, cause.Located()}
}
