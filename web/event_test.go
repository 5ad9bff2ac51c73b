package web_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"eventbook/catalog"
	"eventbook/web"
	"eventbook/web/webtest"
)

//go:embed testdata/library.txtar
var library string

const bookLent = "/events/loans/book-lent"

func TestEventPage(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	pages := map[string][][]string{
		bookLent: {
			{".page-head", "Book lent", "2.0.0", "active", "A reader took a book home.", "The book has left the building."},
			{".glance", "Front desk", "#front-desk", "loans.{branch}", "{branch}.example.com:9093", "kafka", "1 subscriber"},
			{`.glance a[href="mailto:desk@example.com"]`},
			{"#promises", "After the scan is stored.", "72 hours (from", "Not stated: delivery, replay, compatibility."},
			{`#promises a[href="#field-loanId"]`, "loanId"},
			{"#promises span.field-name", "nowhere"},
			{"#fields .section-head", "JSON Schema", "version 2.0.0", "closed"},
			{"#field-loanId", "string", "always", "max length 12", "identity"},
			{"#field-lentAt", "date-time", "nullable", "optional", "event time"},
			{"#field-term", "short One week.", "default long"},
			{`#field-reader\.email.in1`, "personal data"},
			{`#field-reader\.fax`, "16 January 2027 (1 day left). Use email."},
			{`#field-reader\.fax a[href="#field-reader.email"]`},
			{`.alternative + #field-deposit\.amount--2`, "string"},
			{"#fields .alternative", "Alternative 1 of 2", "Alternative 2 of 2"},
			{"#field-renews", "Recursive"},
			{"#envelope #header-trace"},
			{`#envelope dd a[href="#header-trace"]`},
			{"#example-1", "Good", "Matches the schema"},
			{"#example-2:not([open])", "Bad", "Fails the schema"},
			{"#example-2 .violations", "loanId"},
			{".picture", "Loans", "Book lent", "Reminders"},
			{"#parties table", "Plans a reminder.", "Versions ^2", "Consumer group reminders"},
			{`#parties a[href="#field-reader.email"]`},
			{"#connection", "Where the book was lent.", "partitions 6", "north south", "scramSha256", "Ask the desk"},
			{"#manual", "borrows an atlas", "Books leave and come back.", "Not stated in the manual: business process flows, edge"},
			{"#source", "loans/asyncapi.yaml:18", "2.0.0 (from", "loans/loan.schema.json"},
			{`#source a[href="https://git.example.com/library/edit/main/loans/asyncapi.yaml#L18"]`},
			{".side [aria-current]", "Book lent"},
		},
		bookLent + "@1.0.0": {
			{".notice", "This is an old version"},
			{`.notice a[href="` + bookLent + `"]`, "2.0.0"},
			{".picker [aria-current]", "1.0.0"},
			{"#field-card"},
			{`#build a[href="` + bookLent + `@1.0.0/schema"]`},
		},
		"/events/loans/book-stamped": {
			{".notice", "Deprecated since 1 January 2027. Retires after 25 January 2027 (10 days left). Replaced by Book lent 2.0.0."},
			{"#fields", "string", "a single value", "max length 8"},
			{"#examples", "Generated example"},
		},
		"/events/loans/book-found":  {{"#example-1 pre", `Found "behind" a shelf`}},
		"/events/loans/book-mended": {{"#fields", "Protobuf"}, {"#field-glue", "string no. 4", "oneof how"}},
		"/events/loans/book-lost": {
			{`#fields #field-data\.shelf.in0`},
			{"#envelope", "CloudEvents 1.0", "library.book-lost"},
			{"#envelope #field-specversion"},
			{"#envelope #field-data"},
		},
		catalog.PagePath("events", "loans/本が返却された"): {{"h1", "本が返却された"}, {"#fields", "The payload is not stated."}},
		"/events/reminders/fine-paid": {
			{".page-head", "No known publisher", "Not stated: meaning, owner, server."},
			{`#field-sum a[href="https://schemas.example.com/money.json"]`},
			{"#findings li", "schemas.example.com"},
		},
		"/events/doors/tell": {
			{".glance", "Caretakers (from"},
			{"#promises", "Answers are not kept.", "Sent once the latch has closed."},
			{"#connection", "Present a client certificate."},
			{`#parties .remark a[href="/events/doors/ask"]`},
		},
		"/events/doors/ask": {{"#parties", "It is answered by Tell", "Answers within a second."}},
	}
	for path, checks := range pages {
		page := portal.Page(path)
		for _, check := range checks {
			page.Has(check[0], check[1:]...)
		}
		page.Lacks("main script, main [style]")
		checkAnchors(t, path, page)
	}
}

// checkAnchors checks that ids are unique, and that each link within the page leads to one.
func checkAnchors(t *testing.T, path string, page *webtest.Response) {
	t.Helper()
	ids := map[string]bool{}
	for _, id := range page.Attrs("[id]", "id") {
		if ids[id] {
			t.Errorf("%s: two elements have the id %q", path, id)
		}
		ids[id] = true
	}
	for _, href := range page.Attrs(`a[href^="#"]`, "href") {
		if !ids[href[1:]] {
			t.Errorf("%s: %s leads nowhere", path, href)
		}
	}
}

func TestEveryEventOfTheSample(t *testing.T) {
	portal := webtest.Sample(t)
	sections := []string{"promises", "fields", "envelope", "examples", "parties", "connection", "manual", "history", "build", "readiness", "findings", "source"}
	for _, latest := range portal.Site.Current().Snapshot.Events {
		for _, event := range latest.Versions {
			page := portal.Page(event.VersionPath())
			// A bare schema has no server to connect to.
			isBare := event.Message.FileFormat.Kind == catalog.BareDefinition
			want := slices.DeleteFunc(slices.Clone(sections), func(id string) bool { return isBare && id == "connection" })
			if got := page.Attrs("article > section:not(#flows)", "id"); !slices.Equal(got, want) {
				t.Errorf("%s has the sections %v", event.ID, got)
			}
			checkAnchors(t, event.ID, page)
			portal.Page(event.VersionPath() + "/schema")
		}
	}
}

func TestOtherSpellingsOfAnEventURL(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	for from, to := range map[string]string{
		"/events/loans/book-issued":              bookLent,
		"/events/lending/book-lent":              bookLent,
		"/events/reminders/book-lent":            bookLent,
		"/events/LOANS/bOOk-Lent":                bookLent,
		"/events/Loans/BookLent?page=2":          bookLent + "?page=2",
		"/Events/loans/book-lent":                bookLent,
		bookLent + "/":                           bookLent,
		"/events/loans/book-issued@1.0.0/schema": bookLent + "@1.0.0/schema",
		"//example.com/":                         "/example.com",
	} {
		portal.Get(from).RedirectsTo(to)
	}
	for _, path := range []string{"/events/loans/nothing", "/events/book/lent", bookLent + "@9", bookLent + "/more", "/events/doors/ask/schema"} {
		if got := portal.Get(path).Status; got != http.StatusNotFound {
			t.Errorf("%s: status %d, want 404", path, got)
		}
	}
	portal.Get(bookLent+"@9").Has("main", "2.0.0", "1.0.0")

	choice := portal.Page("/events/doors/shut")
	choice.Has("main", "2 events", "doors/front", "doors/back")
	for _, link := range choice.Attrs("main a.title", "href") {
		portal.Page(link).Has("#fields")
	}
}

func TestSchemaDownload(t *testing.T) {
	res := webtest.Serve(t, library, web.Options{}).Page(bookLent + "/schema")
	if got := res.Header.Get("Content-Disposition"); got != "attachment; filename=book-lent.schema.json" {
		t.Errorf("Content-Disposition is %q", got)
	}
	if !json.Valid([]byte(res.Body)) || !strings.Contains(res.Body, `"loanId"`) {
		t.Errorf("the download is not the schema: %s", res.Body)
	}
}

func TestStatusFollowsTheCalendar(t *testing.T) {
	var today atomic.Value
	portal := webtest.Serve(t, library, web.Options{Today: func() catalog.Date { return today.Load().(catalog.Date) }})
	for day, want := range map[catalog.Date][]string{
		"2026-12-31": {"active", "To be deprecated on 1 January 2027.", "25 days left"},
		"2027-01-25": {"deprecated", "last day"},
		"2027-01-26": {"retired", "1 day ago"},
	} {
		today.Store(day)
		page := portal.Page("/events/loans/book-stamped")
		page.Has(".title-row", want[0])
		page.Has(".notice", want[1:]...)
	}
}

func TestEventPageIsBounded(t *testing.T) {
	const channel = "  c%[1]d: {address: a%[1]d, messages: {m: {name: Event%[1]d}}}\n"
	var files strings.Builder
	files.WriteString("-- hub.yaml --\nasyncapi: 3.0.0\ninfo: {title: Hub, version: '1'}\nchannels:\n")
	for i := range 2000 {
		fmt.Fprintf(&files, channel, i)
	}
	files.WriteString("operations:\n  o: {action: send, channel: {$ref: '#/channels/c999'}}\n")
	for i := range 500 {
		fmt.Fprintf(&files, "-- s%[1]d.yaml --\nasyncapi: 3.0.0\ninfo: {title: Reader %[1]d, version: '1'}\nchannels:\n", i)
		fmt.Fprintf(&files, channel+"operations: {o: {action: receive, channel: {$ref: '#/channels/c999'}}}\n", 999)
	}
	portal := webtest.Serve(t, files.String(), web.Options{})
	page := portal.Page("/events/hub/event999")
	page.Has(".picture", "494 more subscribers")
	page.Has(`.pager a[href="?page=2#parties"]`)
	page.Has(".side", "All 1999")
	if len(page.Body) > 50_000 {
		t.Errorf("the page has %d bytes", len(page.Body))
	}
	portal.Page("/events/hub/event999?page=11").Has("#parties", "501–501 of 501")
	portal.Page("/events/hub/event1500").Has(".side [aria-current]", "Event1500")
}

func TestSideBarIsInTheOrderOfItsLabels(t *testing.T) {
	portal := webtest.Serve(t, `-- yard/a.schema.json --
{"title": "Tide turned", "properties": {"id": {"type": "string"}}}
-- yard/b.schema.json --
{"title": "Gate opened", "properties": {"id": {"type": "string"}}}
`, web.Options{})
	portal.Page("/events/yard/a").Has(".side .nav-title + ul li:last-child", "Tide turned")
}

func TestLongDescriptionsAreWholeFurtherDown(t *testing.T) {
	long := strings.Repeat("It is retained. ", 60) + "The end."
	portal := webtest.Serve(t, `-- a.yaml --
asyncapi: 3.0.0
info: {title: A, version: '1', description: "# Heading\n\nService. `+long+`"}
channels: {c: {address: c, description: "Channel. `+long+`", messages: {m: {name: M, description: "Event. `+long+`"}}}}
operations: {o: {action: send, description: "Operation. `+long+`", channel: {$ref: '#/channels/c'}}}
`, web.Options{})
	page := portal.Page("/events/a/m")
	for start, home := range map[string]string{"Event. ": "#manual", "Service. ": "#manual", "Channel. ": "#connection", "Operation. ": "#parties"} {
		page.Has(home, start+long)
	}
	page.Has(".page-head", "Event. It is retained.")
	page.Has("#promises", "The operation It is retained.", "The channel It is retained.", "The service It is retained.")
	if top := page.Text(".page-head, #promises"); strings.Contains(top, "The end.") || strings.Contains(top, "Heading") {
		t.Errorf("the top of the page is not cut: %s", top)
	}
}
