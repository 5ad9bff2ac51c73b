package web

import (
	"net/http"
	"path"

	"eventbook/catalog"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/payload/fixture"
	"eventbook/web/subscriber"
	"eventbook/web/view/event/eventpage"
)

// buildPage shows the steps from an event to a tested subscriber.
func buildPage(r *request, event *catalog.Event) (*response, error) {
	// The steps must know the same cases as the pack that they download.
	earlier, err := r.versionsForFixtures(event)
	if err != nil {
		return nil, err
	}
	pack, packErr := fixture.Build(event, example.Of(event), earlier)
	portal := subscriber.Portal{EventURL: r.absoluteURL(event.PinnedPath()), NeedsToken: r.portal.AccountURL != ""}
	return r.page(eventpage.BuildPage(r.portal, subscriber.NewGuide(event, pack, packErr, portal, r.query())))
}

// generatorSchema serves the payload's schema in the form that generators of types take.
func generatorSchema(_ *request, event *catalog.Event) (*response, error) {
	if event.Message.Payload == nil {
		return nil, notFound("%s has no payload schema.", event.Title())
	}
	download, err := subscriber.GeneratorSchema(event.Message.Payload)
	if err != nil {
		return nil, httpError{http.StatusUnprocessableEntity, "The schema cannot be made into one file: " + err.Error()}
	}
	return attachment(path.Base(event.ID)+download.Extension, download.MediaType, download.Content), nil
}
