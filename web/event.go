package web

import (
	"errors"
	"net/url"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/support/parallel"
	"eventbook/web/eventview"
	"eventbook/web/live"
	"eventbook/web/view"
	"eventbook/web/view/event/eventpage"
	"eventbook/web/view/history/historypage"
)

// withEvent makes a handler for an event's URL, or for the one that ends in
// suffix. Any other spelling of the URL redirects, or offers the choice.
func withEvent(suffix string, handle func(*request, *catalog.Event) (*response, error)) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		service, reference := r.param("service"), r.param("event")
		name, version, versioned := strings.Cut(reference, "@")
		tail := suffix
		if versioned {
			tail = "@" + url.PathEscape(version) + suffix
		}
		// These can say that they do not show the state that was asked for. A schema cannot.
		embedded := suffix == view.EmbedSuffix || suffix == view.BadgeSuffix
		resolve := r.resolveEvent
		if embedded || suffix == "" || suffix == view.MarkdownSuffix {
			resolve = r.resolveNearestEvent
		}
		found, err := resolve(service, reference)
		if err != nil && embedded {
			return r.failedEmbed(suffix, reference, err)
		}
		if moved, ok := errors.AsType[sharedTypeError](err); ok {
			return r.followToType(moved, suffix, versioned)
		}
		if several, ok := errors.AsType[ambiguousNameError](err); ok {
			return r.page(eventpage.ChoicePage(r.portal, name, several.events, r.query()))
		}
		switch missing, noSuch := errors.AsType[unknownVersionError](err); {
		case noSuch:
			return r.page(historypage.NoVersionPage(r.portal, missing.timeline, version))
		case err != nil:
			return nil, err
		case found.ID != service+"/"+name:
			return r.redirect(found.Path() + tail)
		}
		r.resolved = found
		return handle(r, found.Event)
	}
}

// followToType leads the page and the schema of a former event to those of its shared type.
// A type has no versions or pins, so a schema that is asked for by one is refused.
func (r *request) followToType(moved sharedTypeError, suffix string, versioned bool) (*response, error) {
	switch {
	case suffix == "":
		return r.redirect(moved.shared.Path())
	case suffix == "/schema" && !versioned:
		return r.redirect(moved.shared.Path() + "?download")
	}
	return nil, moved
}

func eventPage(r *request, event *catalog.Event) (*response, error) {
	r.portal.Embeddable = len(r.server.EmbedOrigins) > 0 || r.portal.Static
	known, err := r.eventView(event)
	if err != nil {
		return nil, err
	}
	return r.page(eventpage.Page(r.portal, known))
}

// eventView collects all that is known of an event, for its page and its Markdown.
func (r *request) eventView(event *catalog.Event) (*eventview.View, error) {
	at := event.Message.At
	origin := r.edition.Origin(at.File, at.Line)
	past := r.historyView(event)
	if event.Historical != nil {
		origin = live.Origin{Commit: past.State.Entry.State}
	}
	earlier, err := past.EarlierPayloads(r.context(), event, 1)
	if err != nil {
		return nil, err
	}
	known := eventview.Details{
		Flows:  r.edition.Appearances()[event.ID],
		Commit: origin.Commit, EditURL: origin.EditURL, Query: r.query(),
	}
	// These two are half of the time of a first view, and neither needs the other.
	parallel.Do(
		func() {
			set := r.examplesAndFixtures(event, earlier)
			known.CheckedExamples, known.Fixtures, known.FixturesErr = set.examples, set.pack, set.err
		},
		func() { known.Review = r.eventReview(event) },
	)
	return eventview.New(eventview.Summarize(r.portal.Catalog(), event, past), known), nil
}

// eventReview returns an event's findings and its checklist.
func (r *request) eventReview(event *catalog.Event) lint.Review {
	type reviewKey struct{ event *catalog.Event }
	return shared(r, reviewKey{event}, func() lint.Review { return r.portal.Running.Review(r.snapshot, event, r.portal.Today) })
}

// summary returns how the event that the path names stands today. It waits for no history.
func (r *request) summary(event *catalog.Event) eventview.Summary {
	return eventview.Summarize(r.portal.Catalog(), event, r.resolved.past())
}
