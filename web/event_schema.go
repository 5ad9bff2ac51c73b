package web

import (
	"net/http"
	"path"

	"eventbook/catalog"
)

// eventSchema serves the payload's schema as one self-contained file.
func eventSchema(r *request, event *catalog.Event) (*response, error) {
	if event.Message.Payload == nil {
		return nil, notFound("%s has no payload schema.", event.Title())
	}
	res, err := r.schemaDownload(path.Base(event.ID), event.Message.Payload)
	if err == nil && r.resolved.pinned {
		res.header.Set("Cache-Control", "max-age=31536000, immutable")
	}
	return res, err
}

// schemaDownload returns a schema as a download, whose name gets the format's extension.
func (r *request) schemaDownload(name string, schema catalog.Schema) (*response, error) {
	type bundleKey struct{ schema catalog.Schema }
	download, err := sharedResult(r, bundleKey{schema}, schema.Bundle)
	if err != nil {
		return nil, httpError{http.StatusUnprocessableEntity, "The schema cannot be made into one file: " + err.Error()}
	}
	return attachment(name+download.Extension, download.MediaType, download.Content), nil
}
