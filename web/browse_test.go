package web_test

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func harbour(t *testing.T, options web.Options) *webtest.Portal {
	t.Helper()
	archive, err := os.ReadFile("testdata/harbour.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return webtest.Serve(t, string(archive), options)
}

func TestBrowsePagesShowCatalogContent(t *testing.T) {
	portal := harbour(t, web.Options{})
	channel := portal.Page("/channels?q=dock").Attrs("a.title", "href")[0]
	schema := portal.Page("/schemas").Attrs("a.title", "href")[0]
	for _, c := range []struct{ path, selector, text string }{
		{"/", "h1", "Harbour <Events>"},
		{"/", ".figures", "5 events 2 services 2 domains 2 teams 2 channels 1 shared schema 1 flow 1 guide"},
		{"/", "#retiring tbody tr:first-child", "25 January 2027 10 days left length"},
		{"/deprecations", `#coming a[href="/events/berths/ship-moored#field-feet"]`, "feet in ShipMoored"},
		{"/deprecations", `#coming .successor a[href="/events/berths/ship-moored#field-length"]`, "length"},
		{"/deprecations", `#coming .successor a[href="/events/berths/ship-moored"]`, "ShipMoored"},
		{"/deprecations", "#undated", "ShipSighted"},
		{"/deprecations", "#retired", "1 day ago"},
		{"/services", "tbody tr:first-child", "Berths Assigns berths to ships. Quay crew"},
		{"/services?owner=office", "tbody tr:only-child", "Dues"},
		{"/services/berths", ".overview", "quay@example.com"},
		{"/services/berths", "#servers", "scramSha512"},
		{"/services/berths", `#manual a[href="/docs/tides#manual-spring-tides"]`, "the tides"},
		{"/services/dues", "#subscribes", "A ship is made fast at last."},
		{"/services/dues", "#findings", "colour"},
		{"/teams", ".cards", "Works the cranes. 1 service · 4 events"},
		{"/teams/office", ".overview", "not stated"},
		{"/teams/office", "#subscribes", "ShipMoored"},
		{"/domains/landside", "#events", "DuesCharged"},
		{"/channels?q=dock", "tbody tr:only-child", "kafka 7 days 4"},
		{channel, ".overview", "Publishers Berths Subscribers Dues Retention 7 days"},
		{channel, ".overview", "The letter of the dock."},
		{"/docs/tides", "h2#manual-spring-tides", "Spring tides"},
		{"/services/berths", "#publishes .carriages", "port/{dock}/ships"},
		{"/flows/a-call", `#step-2:has(a[href="/events/dues/dues-charged"])`, "DuesCharged from Dues The flow ends here."},
		{schema, "#field-metres", "number"},
		{schema, "#events", "ShipMoored"},
		{"/findings", ".file-findings h2", "dues/asyncapi.yaml"},
		{"/search?q=bollard", `.hits a[href$="ship-moored#field-serial"]`, "ShipMoored"},
		{"/search?q=bollard&page=9", ".hits mark", "bollard"},
		{"/search?q=ship", `.options[aria-label=Kind]`, "Event"},
		{"/search?q=%3Cscript%3Ezzzz", ".blank", "Nothing matches"},
		{"/events?owner=nobody", ".chip", "Owner: nobody"},
	} {
		portal.Page(c.path).Has(c.selector, c.text)
	}
	portal.Get("/services/moorings").RedirectsTo("/services/berths")
	portal.Get("/teams/Quay").RedirectsTo("/teams/quay")
	portal.Get("/events/berths").RedirectsTo("/services/berths")
	if body := portal.Page(schema + "?download").Body; !strings.Contains(body, `"metres"`) {
		t.Errorf("download: %s", body)
	}
}

func TestEventFilters(t *testing.T) {
	portal := harbour(t, web.Options{})
	for query, want := range map[string]string{
		"":                              "DuesCharged ShipDocked ShipHailed ShipMoored ShipSighted",
		"sort=service&status=active":    "ShipMoored DuesCharged",
		"q=ship_moored":                 "ShipMoored",
		"status=Deprecated":             "ShipDocked ShipSighted",
		"owner=quay&status=retired":     "ShipHailed",
		"format=avro&kind=event&page=7": "DuesCharged",
		"domain=landside&service=dues":  "DuesCharged",
		"tag=arrivals":                  "ShipMoored",
		"subscriber=dues":               "ShipMoored",
		"subscribing-team=office":       "ShipMoored",
		"publisher=dues&tag=arrivals":   "",
	} {
		if got := portal.Page("/events?" + query).Text("main a.title"); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	// A facet counts what choosing each of its values would give.
	counts := portal.Page("/events?status=active&owner=quay").Texts(`.options[aria-label=Status] .count`)
	if !slices.Equal(counts, []string{"2", "1", "1"}) {
		t.Errorf("counts: %v", counts)
	}
}

func TestNotFoundSuggestsEvents(t *testing.T) {
	portal := harbour(t, web.Options{})
	for _, path := range []string{"/events/berths/ship-morred@1", "/shipmoored", "/services/ship-moored"} {
		res := portal.Get(path)
		if res.Status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, res.Status)
		}
		res.Has("#suggestions tbody tr:first-child", "ShipMoored")
	}
	portal.Get("/unrelated").Lacks("#suggestions")
}

func TestEmptyFolderShowsAContractThatWorks(t *testing.T) {
	portal := webtest.Serve(t, "-- asyncapi.yaml --\nasyncapi: 3.0.0\ninfo: [\n", web.Options{})
	home := portal.Page("/")
	home.Has("#findings", "asyncapi.yaml")
	home.Has("#looked-for", "AsyncAPI", "Avro")
	portal.Crawl("/")

	portal.Save("asyncapi.yaml", home.Find("#start code").Last().Text())
	portal.Page("/events/orders/order-placed").Has("#field-orderId", "always")
	if findings := portal.Site.Current().Snapshot.Findings; len(findings) > 0 {
		t.Errorf("findings: %v", findings)
	}
}

func TestOnlyUsedFilesAreServed(t *testing.T) {
	portal := harbour(t, web.Options{})
	for path, mediaType := range map[string]string{"berths/plan.svg": "image/svg+xml", "berths/manual.md": "text/plain; charset=utf-8"} {
		header := portal.Page("/files/" + path).Header
		policy := header.Get("Content-Security-Policy")
		if header.Get("Content-Type") != mediaType || header.Get("X-Content-Type-Options") != "nosniff" ||
			!strings.Contains(policy, "sandbox") || strings.Contains(policy, "script") {
			t.Errorf("%s: %v", path, header)
		}
	}
	for _, path := range []string{"berths/notes.txt", "berths", "docs/../berths/notes.txt", "%2e%2e/staged"} {
		if res := portal.Get("/files/" + path); res.Status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, res.Status)
		}
	}
}
