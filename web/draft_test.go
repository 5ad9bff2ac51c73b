package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/webtest"
)

const draftCatalog = `
-- eventbook.yaml --
exclude: [internal]
conventions: {field: camelCase}
defaults: {retention: 9 days}
teams: {desk: {name: Front Desk, email: desk@example.com, description: ConfigSecret}}
-- loans/asyncapi.yaml --
` + loansDocument + `
-- loans/ReservationCancelled.md --
---
meaning: The title is free again.
---
-- shared/money.json --
{"title": "Money", "type": "object", "properties": {"minorUnits": {"type": "integer"}, "currency": {"type": "string"}}}
-- internal/plan.json --
{"type": "object", "description": "ExcludedSecret", "properties": {"a": {"type": "string"}}}
-- deploy/values.yaml --
description: UnusedSecret
-- deploy/partly.yaml --
reason: {type: string}
other: {type: string, description: PartlySecret}
`

const loansDocument = `asyncapi: 2.6.0
info: {title: Loans, version: 1.0.0, x-contract: {owner: desk}}
channels:
  loans:
    subscribe:
      message:
        name: ReservationCancelled
        payload:
          type: object
          properties:
            reservationId: {type: string}
            fee: {$ref: ../shared/money.json}
  reasons:
    subscribe:
      message: {name: ReasonGiven, payload: {type: object, properties: {reason: {$ref: '../deploy/partly.yaml#/reason'}}}}
`

func kioskDraft(fields string) string {
	return `asyncapi: 2.6.0
info: {title: Kiosk, version: 1.0.0, contact: {name: Kiosk people}}
channels:
  kiosk:
    subscribe:
      message:
        name: ReservationCanceled
        summary: <b>Called</b> off<script>alert(1)</script>.
        payload: {type: object, properties: {` + fields + `}}
  opened:
    subscribe:
      message: {name: KioskOpened, payload: {type: object, properties: {door: {type: string}}}}
`
}

func pasteDraft(portal *webtest.Portal, text, file string) *webtest.Response {
	form := url.Values{"draft": {text}, "file": {file}}
	return portal.Do(http.MethodPost, "/draft", form.Encode(), "Content-Type: application/x-www-form-urlencoded")
}

func TestADraftGetsItsReviewAndItsPage(t *testing.T) {
	portal := webtest.Serve(t, draftCatalog, web.Options{})
	draft := strings.ReplaceAll(kioskDraft("reservation_id: {type: integer}, fee: {$ref: ../shared/money.json}"), "\n", "\r\n")
	page := pasteDraft(portal, "\ufeff"+draft, "")
	page.Has(".outcome", "3 points to discuss")
	page.Has("#proposed", "is like ReservationCancelled", "Front Desk", "is an integer here, but a string", "Name it reservationId")
	page.Has("#questions", "What is certain once it is published")
	page.Lacks("main script")
	page.Has("#draft-page #promises", "9 days", "defaults in eventbook.yaml")
	if cache := page.Header.Get("Cache-Control"); !strings.Contains(cache, "no-store") {
		t.Errorf("Cache-Control is %q", cache)
	}
	for _, link := range page.Attrs("main a[href^='/']", "href") {
		path, _, _ := strings.Cut(link, "#")
		portal.Page(path)
	}
	if res := portal.Get("/events/kiosk/kiosk-opened"); res.Status != http.StatusNotFound {
		t.Errorf("the draft's event answers %d", res.Status)
	}
}

func TestADraftReachesOnlyFilesThatTheCatalogServes(t *testing.T) {
	portal := webtest.Serve(t, draftCatalog, web.Options{})
	answer := func(file string) string {
		page := pasteDraft(portal, kioskDraft("a: {$ref: '../"+file+"'}"), "")
		return strings.NewReplacer("in eventbook.yaml", "", file, "FILE").Replace(page.Text("main"))
	}
	if !strings.Contains(answer("shared/money.json"), "Money") {
		t.Error("a shared type is not reached")
	}
	missing := answer("deploy/absent.yaml")
	for _, file := range []string{"internal/plan.json", "deploy/values.yaml", "deploy/partly.yaml", "eventbook.yaml"} {
		if got := answer(file); got != missing {
			t.Errorf("%s is not answered as a missing file is:\n%s\nwant:\n%s", file, got, missing)
		}
	}
}

func TestADraftOfAnExistingServiceIsComparedWithIt(t *testing.T) {
	portal := webtest.Serve(t, draftCatalog, web.Options{})
	same, _, _ := strings.Cut(loansDocument, "  reasons:")
	pasteDraft(portal, same, "").Has(".draft-review", "Read in place of loans/asyncapi.yaml", "proposes no new or changed event")

	page := pasteDraft(portal, strings.Replace(same, "reservationId", "holdId", 1), "")
	page.Has(".outcome", "would break an existing event")
	page.Has("#changes", "reservationId")
	page.Has("#draft-page", "The title is free again.")
}

func TestADraftInEachFormat(t *testing.T) {
	portal := webtest.Serve(t, draftCatalog, web.Options{})
	for format, draft := range map[string]string{
		"JSON Schema": `{"title": "ReservationCanceled", "type": "object", "properties": {"reservationId": {"type": "integer"}}}`,
		"Avro":        `{"type": "record", "name": "ReservationCanceled", "fields": [{"name": "reservationId", "type": "long"}]}`,
		"Protobuf":    "syntax = \"proto3\";\nmessage ReservationCanceled { int64 reservationId = 1; }",
	} {
		page := pasteDraft(portal, draft, "")
		page.Has("#proposed", "is like ReservationCancelled", "is an integer here")
		page.Has("#draft-page #fields", format, "reservationId")
	}
}

func TestADraftThatCannotBeReviewedSaysWhy(t *testing.T) {
	portal := webtest.Serve(t, draftCatalog, web.Options{})
	pasteDraft(portal, "asyncapi: 3.0.0\ninfo:\n  title: [\n", "").Has("main", "The draft cannot be read", "draft/draft.yaml:")
	pasteDraft(portal, "Dear architect,", "").Has("main", "The draft defines no event")
	pasteDraft(portal, " ", "").Has(".notice", "There is no draft")
	refused := pasteDraft(portal, loansDocument, "../outside.yaml")
	refused.Has(".notice", "must lie in the catalog")
	refused.Has("textarea", "ReservationCancelled")
}

func TestAnArchitectPastesAndPrintsADraft(t *testing.T) {
	portal := webtest.Serve(t, draftCatalog, web.Options{})
	tab := chromium.Open(t, portal.URL+"/draft")
	tab.CheckAccessibility()
	tab.MustElement("textarea").MustInput(kioskDraft("reservationId: {type: integer}"))
	tab.Press("#draft-form button")
	tab.Until(`document.readyState === "complete" && document.querySelector(".draft-title")?.textContent.includes("KioskOpened")`)
	tab.Tap(".draft-label button[aria-pressed=false]")
	tab.Until(`document.readyState === "complete" && document.querySelector(".draft-title")?.textContent.includes("ReservationCanceled")`)
	tab.CheckAccessibility()
	tab.CheckWidth()
	checkPaper(t, tab.Printed(), []string{"is like ReservationCancelled", "Open questions", "door", "reservationId"}, []string{"Edit the draft", "Print"})
}

func TestAComparisonReviewsWhatIsProposed(t *testing.T) {
	repo := gittest.New(t, draftCatalog)
	repo.Git("checkout", "-qb", "kiosk")
	repo.Write("-- kiosk/asyncapi.yaml --\n" + kioskDraft("reservationId: {type: integer}"))
	repo.Commit("Add the kiosk")
	repo.Git("checkout", "-q", "main")
	portal := serveRepository(t, repo.Dir)

	page := portal.Page("/compare?base=main&head=kiosk")
	page.Has(".outcome", "Nothing breaks, but the design has 2 warnings")
	page.Has(".proposal", "Kiosk people", "9 days", "reservationId", "Example, made from the schema")
	page.Has("#questions", "How does a subscriber recognise a repeat?")
	for _, link := range page.Attrs(".proposal a[href^='/']", "href") {
		portal.Page(link)
	}
}
