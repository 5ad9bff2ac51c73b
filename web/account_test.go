package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestSubscribingToAFilteredCalendar(t *testing.T) {
	portal := serveGuarded(t, nil)
	cookie := portal.signIn(t)
	buttons := portal.Get("/portal/teams/desk", cookie).Attrs(".subscription a.copy", "href")
	if len(buttons) == 0 {
		t.Fatal("the team's page does not lead to the account page")
	}
	link := portal.Get(buttons[0], cookie).Texts("#subscriptions code")[0]
	res := portal.Get(strings.TrimPrefix(link, portal.URL))
	_, token, _ := strings.Cut(link, "token=")
	if !strings.Contains(link, ".ics?team=desk&") || !strings.HasPrefix(res.Body, "BEGIN:VCALENDAR") || strings.Contains(res.Body, token[:30]) {
		t.Errorf("%s answers %d: %s", link, res.Status, res.Body)
	}
	for _, feed := range []string{"https://example.org/deprecations.ics", "@example.org/", "/api/v1/catalog"} {
		if links := portal.Get("/portal/account?feed="+url.QueryEscape(feed), cookie).Texts("#subscriptions code"); len(links) != 4 {
			t.Errorf("a token is added to %s: %q", feed, links)
		}
	}
}

func TestFeedTokenOpensBadgesAndNoPage(t *testing.T) {
	portal := serveGuarded(t, nil)
	token, _ := portal.tokens(portal.signIn(t))
	if res, body := newVisitor(t).open(portal.URL + "/portal/events/lending/book-issued/badge.svg" + token); res.StatusCode != http.StatusOK || !strings.Contains(body, "<svg") {
		t.Errorf("the badge of a renamed event: status %d at %s", res.StatusCode, res.Request.URL.Path)
	}
	for _, path := range []string{bookLent + "@9.9.9", "/events/loans/book-len"} {
		if res := portal.Get("/portal" + path + "/badge.svg" + token); res.Status != http.StatusNotFound || strings.Contains(res.Body, "<html") {
			t.Errorf("%s: status %d: %.200s", path, res.Status, res.Body)
		}
	}
}

func TestTheAccountPageHasTheLinkForBackstage(t *testing.T) {
	portal := serveGuarded(t, nil)
	link := portal.Get("/portal/account", portal.signIn(t)).Texts("#subscriptions code")[2]
	if res := portal.Get(strings.TrimPrefix(link, portal.URL)); !strings.Contains(res.Body, "kind: Component") {
		t.Errorf("%s answers %d: %.200s", link, res.Status, res.Body)
	}
}
