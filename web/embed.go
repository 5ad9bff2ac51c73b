package web

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/view"
	"eventbook/web/view/event/eventpage"
	"eventbook/web/wording"
)

// EmbedOrigin is a site that may frame cards, as a content security policy names it.
type EmbedOrigin string

var originPattern = regexp.MustCompile(`^https?://(\*\.[a-z0-9-]+\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?$`)

// ParseEmbedOrigins reads origins as people write them. They go into a header,
// so nothing but a scheme, a host and a port gets through.
func ParseEmbedOrigins(texts []string) (origins []EmbedOrigin, err error) {
	for _, text := range texts {
		origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(text), "/"))
		if !originPattern.MatchString(origin) {
			return nil, fmt.Errorf("%q must look like https://wiki.example.com or https://*.example.com, with no path", text)
		}
		origins = append(origins, EmbedOrigin(origin))
	}
	return origins, nil
}

// eventCard gives a card, the only kind of page that may be framed. It has nothing to click but links.
func eventCard(r *request, event *catalog.Event) (*response, error) {
	card, err := eventpage.Card(r.context(), r.portal, eventview.New(r.summary(event), eventview.Details{}), r.query().Get("theme"))
	if err != nil {
		return nil, err
	}
	return r.cardResponse(card), nil
}

// signInCard answers a frame whose reader is not signed in. No provider lets its
// sign-in be framed, so a redirect would leave the frame blank.
func (r *request) signInCard() (*response, error) {
	card, err := eventpage.ClosedCard(r.context(), r.portal)
	if err != nil {
		return nil, err
	}
	return r.cardResponse(card).withStatus(http.StatusUnauthorized).noStore(), nil
}

// inCardFrame reports whether a browser asks for a card on behalf of another page.
func (r *request) inCardFrame() bool {
	return r.echo.Request().Header.Get("Sec-Fetch-Dest") == "iframe" && r.route.client == frame
}

func (r *request) cardResponse(card []byte) *response {
	policy := []string{"default-src 'none'; base-uri 'none'; form-action 'none'; img-src 'self'; style-src 'self'; frame-ancestors 'self'"}
	for _, origin := range r.server.EmbedOrigins {
		policy = append(policy, string(origin))
	}
	res := newResponse("text/html; charset=utf-8", card)
	res.header.Set("Content-Security-Policy", strings.Join(policy, " "))
	return res
}

func eventBadge(r *request, event *catalog.Event) (*response, error) {
	return newResponse("image/svg+xml", eventpage.Badge(new(r.summary(event)))), nil
}

// failedEmbed answers for the card or the badge of a name that leads to no one event.
// An ordinary error page would show in a wiki as a blank frame or a broken image.
func (r *request) failedEmbed(suffix, name string, err error) (*response, error) {
	failure, isHTTP := errors.AsType[httpError](err)
	if !isHTTP {
		return nil, err
	}
	if failure.status == http.StatusNotFound && r.edition.Starting() {
		failure = httpError{http.StatusServiceUnavailable, "This may be in a source that is still being fetched."}
	}
	notices := r.portal.Catalog().Notices()
	if suffix == view.EmbedSuffix {
		card, err := eventpage.FailedCard(r.context(), r.portal, wording.Join(" ", failure.message, notices.String()))
		return r.cardResponse(card).withStatus(failure.status), err
	}
	reason := "not found"
	switch {
	case failure.status == http.StatusMultipleChoices:
		reason = "ambiguous"
	case failure.status != http.StatusNotFound:
		reason = "loading"
	case notices.Find(eventview.NoticeMissingSource) != nil:
		reason = "unknown · source missing"
	case notices.Find(eventview.NoticeUnreadable) != nil:
		reason = "unknown · file unreadable"
	}
	return newResponse("image/svg+xml", eventpage.FailedBadge(name, reason)).withStatus(failure.status), nil
}
