package web

import (
	"net/http"
	"path"

	"eventbook/catalog"
)

// eventSchema serves the payload's schema as one self-contained file.
func eventSchema(_ *request, event *catalog.Event) (*response, error) {
	if event.Message.Payload == nil {
		return nil, notFound("%s has no payload schema.", event.Title())
	}
	download, err := event.Message.Payload.Bundle()
	if err != nil {
		return nil, problem{http.StatusUnprocessableEntity, "The schema cannot be made into one file: " + err.Error()}
	}
	return attachment(path.Base(event.ID)+download.Extension, download.MediaType, download.Content), nil
}
