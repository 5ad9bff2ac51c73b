package web

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"eventbook/web/auth"
	"eventbook/web/view/account"
)

const (
	accountPath  = "/account"
	calendarPath = "/deprecations.ics"
	atomPath     = "/changes.atom"
)

func accountRoutes() []route {
	return []route{
		{path: accountPath, handle: accountPage, noCache: true, access: personOnly},
		{path: accountPath, handle: accountPage, method: http.MethodPost, access: personOnly},
	}
}

// accountPage is the one page that knows who is asking. A POST adds a new API
// token, which is too powerful to be on the screen unasked.
func accountPage(r *request) (*response, error) {
	guard, person := r.server.Guard, r.echo.Get(callerKey).(auth.Caller)
	shown := account.Person{Name: person.Name, OffersAPITokens: guard.OffersAPITokens(), APIURL: r.absoluteURL("/api/v1/catalog")}
	if guard.Mode() == auth.OIDC {
		shown.SignOutURL = r.portal.URL(signOutPath)
	}
	feed, err := guard.FeedToken(person)
	if err != nil {
		return nil, err
	}
	if feed.Text != "" {
		shown.FeedQuery = url.Values{auth.FeedParameter: {feed.Text}}.Encode()
		shown.CalendarURL, shown.AtomURL = r.feedURLWithToken(calendarPath, feed), r.feedURLWithToken(atomPath, feed)
		shown.BackstageURL = r.absoluteURL(backstagePath) + "?" + shown.FeedQuery
		shown.ChosenURL = r.feedURLWithToken(r.query().Get("feed"), feed)
		shown.FeedExpires = feed.Expires.UTC().Format(time.DateOnly)
	}
	if r.echo.Request().Method == http.MethodPost {
		token, err := guard.APIToken(person)
		if err != nil {
			return nil, err
		}
		shown.APIToken, shown.APIExpires = token.Text, token.Expires.UTC().Format(time.DateOnly)
	}
	res, err := r.page(account.Page(r.portal, shown))
	if err != nil {
		return nil, err
	}
	return res.withCookies(), nil
}

// feedURLWithToken adds a token to the path and query of a feed. It returns "" for
// anything else, since the link comes from the URL and so from anyone.
func (r *request) feedURLWithToken(link string, token auth.Token) string {
	path, filter, _ := strings.Cut(link, "?")
	query, err := url.ParseQuery(filter)
	if err != nil || path != calendarPath && path != atomPath {
		return ""
	}
	query.Set(auth.FeedParameter, token.Text)
	return r.absoluteURL(path) + "?" + query.Encode()
}
