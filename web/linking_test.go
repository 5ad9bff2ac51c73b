package web_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/api"
	"eventbook/web/webtest"
)

func TestEmbedOriginsAreChecked(t *testing.T) {
	got, err := web.ParseEmbedOrigins([]string{"HTTPS://Wiki.example.com/", "http://wiki:8090", "https://*.example.com"})
	if want := []web.EmbedOrigin{"https://wiki.example.com", "http://wiki:8090", "https://*.example.com"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []string{"", "*", "https://*", "https://*.com", "wiki.example.com", "https://example.com/wiki", "https://a.example.com; script-src *", "https://me@example.com", "data:"} {
		if _, err := web.ParseEmbedOrigins([]string{bad}); err == nil {
			t.Errorf("%q is taken for an origin", bad)
		}
	}
}

func TestOnlyTheCardMayBeFramed(t *testing.T) {
	for ancestors, origins := range map[string][]web.EmbedOrigin{"'self'": nil, "'self' https://wiki.example.com": {"https://wiki.example.com"}} {
		portal := webtest.Serve(t, library, web.Options{EmbedOrigins: origins})
		for path, want := range map[string]string{bookLent + "/embed": ancestors, bookLent: "'none'", bookLent + "/badge.svg": "'none'"} {
			policy := portal.Page(path).Header.Get("Content-Security-Policy")
			if !slices.Contains(strings.Split(policy, "; "), "frame-ancestors "+want) {
				t.Errorf("%s has the policy %s", path, policy)
			}
		}
	}
}

func TestCard(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	card := portal.Page(bookLent + "/embed?theme=dark")
	card.Has("[data-theme=dark] main", "Book lent", "2.0.0", "active", "Front desk", "loans.{branch}")
	card.Lacks("script, a:not([target=_blank])")
	if got := card.Texts(".card-fields code"); !slices.Equal(got, []string{"loanId", "lentAt", "term", "reader", "deposit", "renews"}) {
		t.Errorf("the fields are %q", got)
	}
	portal.Page("/events/loans/book-lost/embed").Has(`a[href="/events/loans/book-lost#field-data.shelf"]`, "shelf")
	portal.Page("/events/loans/book-stamped/embed").Has(".notice", "25 January 2027", "Replaced by Book lent")
	portal.Page(bookLent+"@1.0.0/embed").Has(`a[href="`+bookLent+`@1.0.0#field-card"]`, "card")
	portal.Page("/events/loans/book-stamped/badge.svg").Has("text", "BookStamped", "2.0.0 · deprecated")
}

func TestShortLinks(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	for _, name := range []string{"BookLent", "book_lent", "BOOKLENT", "Book%20lent", "loans/book-lent", "book-issued"} {
		portal.Get("/e/" + name).RedirectsTo(bookLent)
	}
	portal.Get("/e/booklent@1.0.0.md").RedirectsTo(bookLent + "@1.0.0.md")
	portal.Get("/e/library.book-lost").RedirectsTo("/events/loans/book-lost")
	portal.Page("/e/shut").Has("main", "doors/front", "doors/back")
	if res := portal.Get("/e/BookLend"); res.Status != http.StatusNotFound || res.Find(`main a[href="`+bookLent+`"]`).Length() == 0 {
		t.Errorf("a typo has status %d and no suggestion", res.Status)
	}
}

func TestEveryPageSurvivesCaseAndASlash(t *testing.T) {
	portal := webtest.Sample(t)
	kinds := map[string]bool{}
	for path := range portal.Crawl("/") {
		section, _, _ := strings.Cut(path[1:], "/")
		kind := section + strings.Repeat("/", strings.Count(path, "/"))
		if strings.ContainsAny(path, "?@") || kinds[kind] || section == "" || section == "assets" || section == "files" || portal.Get(path).Status != http.StatusOK {
			continue
		}
		kinds[kind] = true
		at := strings.ToUpper(path) + "/"
		for range 10 {
			if to := portal.Get(at).Header.Get("Location"); to != "" {
				at = to
			}
		}
		// JSON and the page of a field answer under any spelling, without a redirect.
		if !strings.EqualFold(at, path) || section != "api" && section != "fields" && at != path || portal.Get(at).Status != http.StatusOK {
			t.Errorf("%s in capitals ends at %s", path, at)
		}
	}
	for _, suffix := range []string{".md", "/embed", "/badge.svg"} {
		const path = "/events/booking/shipment-booked"
		portal.Get(path + strings.ToUpper(suffix)).RedirectsTo(path + suffix)
		portal.Get(path + suffix + "/").RedirectsTo(path + suffix)
	}
}

func TestPreviews(t *testing.T) {
	const root = "https://portal.example.com/docs"
	base, _ := url.Parse(root)
	portal := webtest.Serve(t, library, web.Options{BaseURL: base, EmbedOrigins: []web.EmbedOrigin{"https://wiki.example.com"}})
	page := portal.Page("/docs" + bookLent)
	page.Has(`link[rel=canonical][href="` + root + bookLent + `"]`)
	want := []string{"website", "Town library", "Book lent", "A reader took a book home.", root + bookLent}
	if got := page.Attrs(`meta[property^="og:"]`, "content"); !slices.Equal(got, want) {
		t.Errorf("OpenGraph says %q", got)
	}

	discovered := page.Attrs(`link[type="application/json+oembed"]`, "href")[0]
	var answer api.OEmbed
	if err := json.Unmarshal([]byte(portal.Page(strings.TrimPrefix(discovered, "https://portal.example.com")+"&maxwidth=500&maxheight=900").Body), &answer); err != nil {
		t.Fatal(err)
	}
	if answer.Version != "1.0" || answer.Type != "rich" || answer.Title != "Book lent" || answer.AuthorName != "Front desk" ||
		answer.Width != 500 || answer.Height != 360 || !strings.Contains(answer.HTML, `<iframe src="`+root+bookLent+`/embed" width="500"`) {
		t.Errorf("oEmbed says %+v", answer)
	}
	for query, status := range map[string]int{
		"url=" + root + bookLent + "@1.0.0%23fields":          http.StatusOK,
		"url=" + root + bookLent + "&format=xml":              http.StatusNotImplemented,
		"url=" + root + bookLent + "&maxwidth=wide":           http.StatusBadRequest,
		"url=https://elsewhere.example.com/docs" + bookLent:   http.StatusNotFound,
		"url=https://portal.example.com/elsewhere" + bookLent: http.StatusNotFound,
		"url=" + root + "/e/BookLent":                         http.StatusOK,
		"url=" + root + "/e/book-lent@1.0.0":                  http.StatusOK,
		"url=" + root + "/Events/Loans/BookLent/":             http.StatusOK,
		"url=" + root + "/e/Nothing":                          http.StatusNotFound,
		"url=" + root + "/events/loans/nothing":               http.StatusNotFound,
		"":                                                    http.StatusBadRequest,
	} {
		if got := portal.Get("/docs/oembed?" + query).Status; got != status {
			t.Errorf("%s: status %d, want %d", query, got, status)
		}
	}
}

func TestLinksNeverHoldAnotherClientsHost(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	discovered := "/oembed?format=json&url=" + url.QueryEscape(bookLent)
	for _, path := range []string{bookLent, bookLent + ".md", bookLent + "/embed", "/services/loans.md", "/llms.txt", discovered} {
		forged := httptest.NewRecorder()
		portal.Handler.ServeHTTP(forged, httptest.NewRequest(http.MethodGet, "http://localhost:4242"+path, nil))
		if forged.Code != http.StatusOK || strings.Contains(portal.Page(path).Body, "localhost:4242") {
			t.Errorf("%s: status %d, or the first client's host is shown to the second", path, forged.Code)
		}
	}
	portal.Page(bookLent).Has(`link[href="` + discovered + `"]`)
	portal.Page(discovered).Has("body", `"type": "link"`)
}

func TestANumberThatANamesakeHadLeadsToTheChoice(t *testing.T) {
	t.Parallel()
	document := func(address string) string {
		return "-- " + address + ".yaml --\nasyncapi: 2.6.0\ninfo: {title: Weir, version: '1'}\n" +
			"channels: {" + address + ": {subscribe: {message: {name: Opened, summary: " + address + "}}}}\n"
	}
	portal := webtest.Serve(t, document("north")+document("south"), web.Options{})
	portal.Page("/events/weir/opened-3").Has("main", "north", "south")
	if got := portal.Get("/events/weir/closed-3").Status; got != http.StatusNotFound {
		t.Errorf("a name that nothing has answers %d", got)
	}
	copied := document("north") + strings.Replace(document("north"), "north.yaml", "dist/north.yaml", 1)
	webtest.Serve(t, copied, web.Options{}).Get("/events/weir/opened-2").RedirectsTo("/events/weir/opened")

	types := webtest.Serve(t, `-- Opened.avsc --
{"type": "record", "name": "weir.Opened", "fields": [{"name": "gate", "type": "weir.Gate"}]}
-- Gate.avsc --
{"type": "record", "name": "weir.Gate", "fields": [{"name": "id", "type": "string"}]}
`, web.Options{})
	types.Get("/events/weir/gate-2").RedirectsTo(types.Site.Current().Snapshot.Types[0].Path())
}
