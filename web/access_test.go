package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"eventbook/web/auth"
	"eventbook/web/webtest"
)

func TestEveryRouteIsClosed(t *testing.T) {
	public := []string{"/assets/:name", "/healthz", "/readyz", "/webhook", "/.well-known/*", "/mcp/.well-known/*", "/register",
		"/auth/sign-in", "/auth/start", "/auth/callback", "/auth/sign-out", "/auth/signed-out"}
	feeds := []string{"/deprecations.ics", "/changes.atom", "/events/:service/:event/badge.svg",
		"/backstage/catalog-info.yaml", "/backstage/groups.yaml"}

	portal := serveGuarded(t, nil)
	feedToken, bearer := portal.tokens(portal.signIn(t))
	routes := portal.Handler.(interface{ Routes() []*echo.Route }).Routes()
	if len(routes) < 100 {
		t.Fatalf("the router lists only %d routes", len(routes))
	}
	parameter := regexp.MustCompile(`:\w+|\*`)
	for _, route := range routes {
		pattern, path := strings.TrimPrefix(route.Path, "/portal"), parameter.ReplaceAllString(route.Path, "x")
		pattern = strings.TrimSuffix(pattern, "/")
		opens := func(query string, headers ...string) bool {
			res := portal.Do(route.Method, path+query, "", headers...)
			return res.Status != http.StatusUnauthorized && !strings.HasPrefix(res.Header.Get("Location"), portal.URL+"/portal/auth/")
		}
		if slices.Contains(public, pattern) {
			if res := portal.Do(route.Method, path, ""); res.Status == http.StatusUnauthorized || strings.Contains(res.Body, "Town library") {
				t.Errorf("%s %s is closed, or shows the catalog: status %d", route.Method, route.Path, res.Status)
			}
			continue
		}
		if opens("") || opens("", "Authorization: Bearer wrong", "X-Forwarded-User: ops") {
			t.Errorf("%s %s is open to strangers", route.Method, route.Path)
		}
		if got, want := opens(feedToken), slices.Contains(feeds, pattern); got != want {
			t.Errorf("%s %s: a feed token opens it: %v, want %v", route.Method, route.Path, got, want)
		}
		if got, want := opens("", bearer), pattern != "/account"; got != want {
			t.Errorf("%s %s: a bearer token opens it: %v, want %v", route.Method, route.Path, got, want)
		}
	}
}

func TestProgramsGet401AndPagesRedirect(t *testing.T) {
	portal := serveGuarded(t, nil)
	for _, path := range []string{"/api/v1/catalog", "/portal/api/v1/search?q=book", "/portal/api/v2/none", "/portal/metrics", "/portal/live"} {
		res := portal.Get(path, "Accept: text/html")
		if res.Status != http.StatusUnauthorized || res.Header.Get("WWW-Authenticate") == "" || !strings.HasPrefix(res.Body, "{") {
			t.Errorf("%s: status %d, %v: %s", path, res.Status, res.Header, res.Body)
		}
	}
	portal.Get("/portal/events?q=a%26b", "Accept: text/html").RedirectsTo(portal.URL + "/portal/auth/sign-in?next=%2Fevents%3Fq%3Da%2526b")
	portal.Get("/portal").RedirectsTo(portal.URL + "/portal/auth/start?next=%2F")
	for _, path := range []string{"/healthz/../events", "/assets/..%2Fevents", "/assets/x/../../events", "/portal/portal/healthz", "//events"} {
		if res := portal.Get(path); res.Status == http.StatusOK || strings.Contains(res.Body, "Town library") {
			t.Errorf("%s: status %d", path, res.Status)
		}
	}
}

func TestCachedPagesDoNotDependOnTheCaller(t *testing.T) {
	portal := serveGuarded(t, nil)
	cookie := portal.signIn(t)
	account := portal.Get("/portal/account", cookie)
	account.Has("main .lead", "jane.doe@example.com")
	account.Lacks("#api code")
	if got := account.Header.Get("Cache-Control"); got != "no-store" {
		t.Errorf("the account page has Cache-Control %q", got)
	}
	hers, anyones := portal.Get("/portal"+bookLent, cookie), portal.Get("/portal"+bookLent, asProgram)
	hers.Has(`header.top a[href="/portal/account"]`)
	if hers.Body != anyones.Body || strings.Contains(hers.Body, "jane") || hers.Header.Get("Cache-Control") != "private, no-cache" {
		t.Errorf("the page depends on who asks, or is not private: %v", hers.Header)
	}
	if res := portal.Get("/portal"+bookLent, "If-None-Match: "+hers.Header.Get("Etag")); res.Status != http.StatusFound {
		t.Errorf("a stranger's request for the cached page has status %d", res.Status)
	}
}

func TestLogsHoldNoSecrets(t *testing.T) {
	portal := serveGuarded(t, nil)
	cookie := portal.signIn(t)
	feed, bearer := portal.tokens(cookie)
	portal.Get("/portal/deprecations.ics" + feed)
	portal.Get("/portal/api/v1/search?q=private-words", bearer)
	portal.Get("/portal/metrics", asProgram)
	log := portal.log.String()
	for _, secret := range []string{feed[len(feed)-20:], bearer[len(bearer)-20:], cookie[len(cookie)-20:], testToken, "private-words", "code=", "state="} {
		if strings.Contains(log, secret) {
			t.Errorf("the log holds %q", secret)
		}
	}
	if !strings.Contains(log, `"path":"/portal/account","route":"/account","status":200`) || !strings.Contains(log, `"user":"jane.doe@example.com"`) {
		t.Errorf("the log does not say who asked for what:\n%s", log)
	}
}

func TestOtherSitesCannotPost(t *testing.T) {
	portal := serveGuarded(t, nil)
	cookie := portal.signIn(t)
	for header, want := range map[string]int{
		"Sec-Fetch-Site: cross-site":        http.StatusForbidden,
		"Sec-Fetch-Site: same-site":         http.StatusForbidden,
		"Origin: https://other.example.com": http.StatusForbidden,
		"Sec-Fetch-Site: same-origin":       http.StatusSeeOther,
		"Origin: " + portal.URL:             http.StatusSeeOther,
	} {
		if got := portal.Do(http.MethodPost, "/portal/auth/sign-out", "", cookie, header).Status; got != want {
			t.Errorf("%s: status %d, want %d", header, got, want)
		}
	}
	if res := portal.Get("/portal/auth/sign-out", cookie); res.Header.Get("Set-Cookie") != "" {
		t.Error("a GET signs out")
	}
}

func TestLoopbackAnswersOnlyToLocalNames(t *testing.T) {
	base := &url.URL{Scheme: "https", Host: "events.example.com"}
	portal := webtest.Serve(t, library, optionsFor(t, auth.Config{BaseURL: base}))
	for host, known := range map[string]bool{
		"localhost:8080": true, "LOCALHOST.": true, "docs.localhost": true, "127.0.0.1:1": true, "[::1]:8080": true, "Events.example.com:443": true,
		"other.example.com": false, "localhost.example.com": false, "127.0.0.1.example.com": false, "notlocalhost": false, "192.0.2.1": false, "": false,
	} {
		for _, path := range []string{bookLent, "/live", "/api/v1/catalog", "/metrics"} {
			req, res := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
			req.Host = host
			portal.Handler.ServeHTTP(res, req)
			if (res.Code != http.StatusForbidden) != known || !known && strings.Contains(res.Body.String(), "Town library") {
				t.Errorf("%s for the host %q: status %d", path, host, res.Code)
			}
		}
	}
}

func TestProxyIsBelievedOnlyFromItsAddress(t *testing.T) {
	config := auth.Config{Mode: auth.Proxy, Proxy: auth.ProxyConfig{Header: "X-User", Trusted: []string{"192.0.2.0/28", "::1"}}}
	portal := webtest.Serve(t, library, optionsFor(t, config))
	for _, c := range []struct {
		peer  string
		names []string
		want  int
	}{
		{"192.0.2.7:1", []string{"depot"}, 200},
		{"[::ffff:192.0.2.7]:1", []string{"depot"}, 200},
		{"[::1]:1", []string{"depot"}, 200},
		{"192.0.2.16:1", []string{"depot"}, 401},
		{"192.0.2.7:1", nil, 401},
		{"192.0.2.7:1", []string{""}, 401},
		{"192.0.2.7:1", []string{"ops", "depot"}, 401},
	} {
		req, res := httptest.NewRequest(http.MethodGet, "/account", nil), httptest.NewRecorder()
		req.RemoteAddr, req.Header = c.peer, http.Header{"X-User": c.names, "X-Forwarded-For": {"192.0.2.7"}}
		portal.Handler.ServeHTTP(res, req)
		if res.Code != c.want || strings.Contains(res.Body.String(), "depot") != (c.want == 200) {
			t.Errorf("%v from %s: status %d, want %d", c.names, c.peer, res.Code, c.want)
		}
	}
}
