package web

import (
	"net/http"

	"eventbook/web/backstage"
	"eventbook/web/eventview"
)

const backstagePath = "/backstage/catalog-info.yaml"

func backstageEntities(r *request) (*response, error) {
	entities, err := r.backstageCatalog().Entities()
	if err != nil {
		return nil, err
	}
	return r.entityFile(entities)
}

// backstageGroups is a file of its own, since Backstage refuses a whole file with a kind that its rules do not allow.
func backstageGroups(r *request) (*response, error) {
	return r.entityFile(r.backstageCatalog().Groups())
}

func (r *request) backstageCatalog() backstage.Catalog {
	return backstage.Catalog{Snapshot: r.snapshot, Today: r.portal.Today, URL: r.absoluteURL}
}

func (r *request) entityFile(entities []backstage.Entity) (*response, error) {
	// Backstage keeps its entities when a fetch fails, and drops those that a file no longer has.
	if missing := r.portal.Catalog().Notices().Find(eventview.NoticeMissingSource); missing != nil {
		return nil, httpError{http.StatusServiceUnavailable, missing.Text.String()}
	}
	file, err := backstage.Marshal(entities)
	return newResponse(backstage.MediaType, file), err
}
