package web

import (
	"time"

	"eventbook/catalog/check/report"
	"eventbook/web/api"
	"eventbook/web/view/status/externalpage"
)

func statusPage(r *request) (*response, error) {
	return r.page(externalpage.StatusPage(r.portal, r.server.site.Sources(), r.edition.Inventory(), r.query(), time.Now()))
}

// statusJSON needs no edition, so that it can say what a slow start is waiting for.
func statusJSON(r *request) (*response, error) {
	edition := r.server.site.Current()
	status := api.NewStatus(edition != nil && edition.Ready(), r.server.site.Sources(), time.Now())
	if edition != nil {
		status.Files = report.NewFiles(new(edition.Inventory()))
	}
	return jsonResponse(status)
}
