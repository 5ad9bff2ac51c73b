package web_test

import (
	"archive/zip"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

const (
	tripLeft = "/events/ferries/trip-left"
	ferries  = `
-- eventbook.yaml --
teams: {deck: {name: Deck}}
-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Ferries, version: 1.0.0, x-contract: {owner: deck}}
channels:
  quay:
    address: quay
    messages:
      TripLeft:
        x-contract:
          meaning: The ferry has cast off.
          identity: [ref]
          eventTime: leftAt
          waive: {rule: no-example, reason: Trips are <b>confidential</b>.}
        payload: {type: object, required: [ref], properties: {ref: {type: string, pattern: '^R[0-9]+$', description: Names the trip.}}}
      HornBlown: {summary: A horn was blown.}
operations:
  send: {action: send, channel: {$ref: '#/channels/quay'}}
`
)

func TestReviewIsOnEveryPage(t *testing.T) {
	portal := webtest.Serve(t, ferries, web.Options{})
	event := portal.Page(tripLeft)
	event.Has(".title-row .badge.error", "1 error")
	event.Has("#check-unknown-field[open]", "leftAt")
	event.Has("#check-no-retention", "asyncapi.yaml", "retention:")
	event.Has("#findings .waived", "Trips are <b>confidential</b>.")
	event.Has("#build", "A malformed identity", "nothing about replay")
	portal.Page("/events/ferries/horn-blown").Has("#readiness", "Not ready: it needs a payload that can be read and a meaning")
	portal.Page("/events/ferries/horn-blown").Lacks("#build form")

	for _, path := range []string{"/teams/deck", "/services/ferries"} {
		portal.Page(path).Has("#scorecard", "0 of 2 events ready", "1 error", "1 waived")
	}
	for query, want := range map[string]int{
		"severity=error&team=deck": 1, "severity=waived": 1, "rule=no-example": 0, "rule=Unknown-Field&service=ferries": 1, "team=nobody": 0,
	} {
		if got := portal.Page("/findings?" + query).Find(".findings li").Length(); got != want {
			t.Errorf("%s: %d findings, want %d", query, got, want)
		}
	}
	portal.Page("/findings?rule=unknown-field").Has(".rules", "names a field that the event does not have")

	portal.Save("asyncapi.yaml", strings.Replace(strings.Split(ferries, "-- asyncapi.yaml --\n")[1], "eventTime: leftAt", "", 1))
	if _, err := portal.Site.Current().Report(t.Context(), webtest.Today); err != nil {
		t.Fatal(err)
	}
	portal.Page("/teams/deck").Has("#scorecard", "1 of 2 events ready")
}

func TestPostedPayloads(t *testing.T) {
	const api, lines = "/api/v1" + tripLeft, `{"ref":"R1"}` + "\n" + `{"ref":"secret"}` + "\nsecret"
	portal := webtest.Serve(t, ferries, web.Options{})
	for _, c := range []struct {
		path, body string
		status     int
		want       string
	}{
		{api, `{"ref":"R1"}`, http.StatusOK, `"valid":true`},
		{api + "@1.0.0", lines, http.StatusOK, `"line":2,"path":"ref","rule":"pattern"`},
		{api, "\n", http.StatusBadRequest, "nopayload"},
		{api, strings.Repeat(" ", 8<<20+1), http.StatusRequestEntityTooLarge, "8MiB"},
		{api + "@2", "{}", http.StatusNotFound, "noversion"},
		{"/api/v1/events/ferries/horn-blown", "{}", http.StatusUnprocessableEntity, "nopayloadschema"},
		{tripLeft, "payload=" + url.QueryEscape(lines), http.StatusOK, "2of3payloadsfailed"},
		{tripLeft, "payload=%secret", http.StatusBadRequest, "nopayload"},
	} {
		res := portal.Do(http.MethodPost, c.path+"/validate", c.body)
		body := strings.Join(strings.Fields(res.Body), "")
		if res.Status != c.status || !strings.Contains(body, c.want) || strings.Contains(body, "secret") {
			t.Errorf("%s: status %d, want %d with %s: %s", c.path, res.Status, c.status, c.want, res.Body)
		}
		if res.Status == http.StatusOK && res.Header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s may be cached", c.path)
		}
	}
	portal.Get(tripLeft + "/validate").RedirectsTo(tripLeft)
}

func TestDownloadsForBuilding(t *testing.T) {
	portal := webtest.Serve(t, ferries, web.Options{})
	body := portal.Page(tripLeft + "/fixtures").Body
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	if err != nil || archive.File[1].Name != "trip-left-fixtures/manifest.json" {
		t.Fatalf("got %v, %v", archive, err)
	}
	if res := portal.Get("/events/ferries/horn-blown/fixtures"); res.Status != http.StatusUnprocessableEntity {
		t.Errorf("fixtures without a schema: status %d", res.Status)
	}
	if res := portal.Page("/editor/x-contract.schema.json"); !strings.Contains(res.Body, `"publishedWhen"`) {
		t.Errorf("the editor's schema is %s", res.Body)
	}
}

func TestPasteBox(t *testing.T) {
	portal := webtest.Serve(t, ferries, web.Options{BaseURL: &url.URL{Path: "/portal/"}})
	tab := chromium.Open(t, portal.URL+"/portal"+tripLeft)
	tab.MustElement(".paste textarea").MustInput(`{"ref": "wrong"}`)
	tab.MustElement(".paste button").MustClick()
	tab.Until(`document.querySelector(".paste .faults")?.textContent.includes("pattern")`)
	tab.CheckAccessibility()

	tab.MustElement(".paste textarea").MustSelectAllText().MustInput(`{"ref": "R7"}`)
	tab.Until(`!document.querySelector(".paste .payload-verdict")`)
	tab.MustElement(".paste button").MustClick()
	tab.Until(`document.querySelector(".paste .notice.valid")`)

	// This is what a browser does without the script.
	tab.LeaveBy(`document.querySelector(".paste").submit()`)
	tab.Until(`location.pathname.endsWith("/validate") && document.querySelector(".payload-verdict .valid")`)
	tab.Visit(portal.URL + "/portal/teams/deck")
	tab.CheckAccessibility()
}
