package web

import (
	"time"

	"eventbook/web/api"
)

func statusPage(r *request) (*response, error) {
	return r.page(r.portal.StatusPage(r.server.site.Sources(), time.Now()))
}

// statusJSON needs no edition, so that it can say what a slow start is waiting for.
func statusJSON(r *request) (*response, error) {
	edition := r.server.site.Current()
	return jsonOf(api.NewStatus(edition != nil && edition.Ready(), r.server.site.Sources(), time.Now()))
}
