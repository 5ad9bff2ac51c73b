package web

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"eventbook/web/api"
	"eventbook/web/view"
	"eventbook/web/view/event/eventpage"
)

// eventURLPattern parts the path of an event's page into its edition and the rest.
var eventURLPattern = regexp.MustCompile(`^((?:/at/[^/]+)?)(?i:/events)(/[^/]+/[^/]+)/?$`)

// shortLinkPattern matches the path of a short link, in any edition.
var shortLinkPattern = regexp.MustCompile(`^(?:/at/[^/]+)?/e/.`)

// oEmbed describes an event's URL as oembed.com specifies.
func oEmbed(r *request) (*response, error) {
	if format := r.query().Get("format"); format != "" && format != "json" {
		return nil, httpError{http.StatusNotImplemented, "The only format is json."}
	}
	width, err := r.boundedSize("maxwidth", eventpage.CardWidth)
	if err != nil {
		return nil, err
	}
	height, err := r.boundedSize("maxheight", eventpage.CardHeight)
	if err != nil {
		return nil, err
	}
	page, event, err := r.eventAtURL(r.query().Get("url"))
	if err != nil {
		return nil, err
	}
	answer := api.OEmbed{Version: "1.0", Type: "link", Title: event.Title, ProviderName: r.portal.Title(), ProviderURL: r.absoluteURL("/")}
	if event.Owner != nil {
		answer.AuthorName = event.Owner.Name
	}
	// With no site allowed to frame the card, a frame would only stay blank.
	if len(r.server.EmbedOrigins) > 0 {
		answer.Type, answer.Width, answer.Height = "rich", width, height
		answer.HTML = fmt.Sprintf(`<iframe src="%s" width="%d" height="%d" title="%s" loading="lazy" style="border:0"></iframe>`,
			html.EscapeString(r.origin()+page+view.EmbedSuffix), width, height, html.EscapeString(event.Title))
	}
	return jsonResponse(answer)
}

// boundedSize returns a size, or the smaller one that a parameter asks for.
func (r *request) boundedSize(name string, size int) (int, error) {
	most, err := r.intParam(name)
	if most > 0 {
		size = min(size, most)
	}
	return size, err
}

// eventAtURL returns the path and the event of one of the portal's own URLs.
// Nothing is ever fetched: any other URL is simply not found.
func (r *request) eventAtURL(text string) (page string, event api.EventSummary, err error) {
	if text == "" {
		return "", event, httpError{http.StatusBadRequest, "The parameter url must be the address of an event."}
	}
	unknown := notFound("The parameter url is not the address of an event in this portal.")
	target, err := url.Parse(text)
	if err != nil || target.Scheme+target.Host != "" && !strings.EqualFold(target.Scheme+"://"+target.Host, r.origin()) {
		return "", event, unknown
	}
	path, below := strings.CutPrefix(target.EscapedPath(), r.portal.Root)
	if below && shortLinkPattern.MatchString(path) {
		redirect := r.internalTransport()(r.context(), http.MethodGet, strings.TrimRight(target.EscapedPath(), "/"), nil)
		path = strings.TrimPrefix(redirect.Header().Get("Location"), r.portal.Root)
	}
	parts := eventURLPattern.FindStringSubmatch(path)
	if !below || parts == nil {
		return "", event, unknown
	}
	edition := r.portal.Root + parts[1]
	status, body := r.internalClient()(r.context(), http.MethodGet, edition+"/api/v1/events"+parts[2], nil)
	if status != http.StatusOK {
		return "", event, unknown
	}
	err = json.Unmarshal(body, &event, api.Lenient())
	return edition + "/events" + parts[2], event, err
}
