package web_test

import (
	_ "embed"
	"encoding/xml"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"eventbook/web"
	"eventbook/web/webtest"
)

//go:embed testdata/awkward.txtar
var awkward string

const (
	sold      = "/events/till-one-i/sold"
	soldTitle = "A \"b\", <script>c</script> | `d` # [e](f) &amp; \\*g* \ufffd #"
)

// rendered gets a Markdown text and turns it into HTML, raw HTML included.
func rendered(t *testing.T, portal *webtest.Portal, path string) *webtest.Response {
	t.Helper()
	res := portal.Page(path)
	var out strings.Builder
	reader := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := reader.Convert([]byte(res.Body), &out); err != nil {
		t.Fatal(err)
	}
	res.Body = out.String()
	return res
}

func TestEventAsMarkdown(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	text := rendered(t, portal, bookLent+".md")
	text.Has("h1", "Book lent")
	text.Has("body", "A reader took a book home.", "The book has left the building.", "Version: 2.0.0", "Front desk, desk@example.com",
		"Published: After the scan is stored.", "Retention: 72 hours (from", "Not stated: delivery, replay, compatibility.",
		"loanId (string, always, identity)", "Limits: max length 12", "lentAt (string, date-time, nullable, optional, event time)",
		"Value short: One week.", `Default: "long"`, "reader.email (string, optional, personal data)", "Last day: 2027-01-16 Replaced by: email",
		"deposit.amount (string, optional, in alternative 2)", "Recursive", "Correlation id: $message.header#/trace", "trace (string",
		"Fails the schema.", "Subscriber: Reminders", "Plans a reminder.", "Uses: reader.email", "Channel: loans.{branch}", "partitions: 6",
		"Security: scramSha256", "A reader borrows an atlas.", "Books leave and come back.", "loans/loan.schema.json")
	text.Has("h4", "Domain context")
	for _, link := range text.Attrs("a[href^=http]", "href") {
		portal.Page(strings.TrimPrefix(link, portal.URL))
	}
	rendered(t, portal, bookLent+"@1.0.0.md").Has("body", "card (string", "This is an old version; the latest is 2.0.0")
	rendered(t, portal, "/events/loans/book-stamped.md").Has("body", "Status: deprecated", "Last day: 2027-01-25", "Replaced by: Book lent", "single value")
	portal.Get("/events/lending/BookLent@1.0.0.md").RedirectsTo(bookLent + "@1.0.0.md")
	portal.Get("/services/Lending.md").RedirectsTo("/services/loans.md")
	if got := portal.Page(bookLent + ".md").Header.Get("Content-Type"); got != "text/markdown; charset=utf-8" {
		t.Errorf("the type is %s", got)
	}
}

func TestMarkdownEscapesNames(t *testing.T) {
	portal := webtest.Serve(t, awkward, web.Options{})
	text := rendered(t, portal, sold+".md")
	if got := text.Texts("h1"); !slices.Equal(got, []string{soldTitle}) {
		t.Errorf("the titles are %q", got)
	}
	text.Has("li", "Crew | <u>_x_</u>", "Till *one* <i>", `1.0 "<b>"`)
	text.Has("code", "sales|`x`<y>", "`a|b` <em>", "^[`|]+<$", "\"note\": \"```\"")
	text.Has("h3", "<h1>```")
	text.Has("li > h3", "Title")
	text.Has("em", "sold")
	text.Has("body > h2", "Source")

	index, service, card := rendered(t, portal, "/llms.txt"), rendered(t, portal, "/services/till-one-i.md"), portal.Page(sold+"/embed")
	index.Has("h1", "Odd <b>shop</b> & [sons](x)")
	index.Has("li a", soldTitle)
	service.Has("body > ul a", soldTitle)
	card.Has("main", "<script>c</script>", "Crew | <u>_x_</u>", "sales|`x`<y>", "`a|b` <em>")
	for _, res := range []*webtest.Response{text, index, service, card} {
		res.Lacks("script, b, i, u, table, code em")
	}

	var badge struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(portal.Page(sold+"/badge.svg").Body), &badge); err != nil {
		t.Fatal(err)
	}
	if want := []string{soldTitle[:48] + "…", `1.0 "<b>" · active`}; !slices.Equal(badge.Texts, want) {
		t.Errorf("the badge reads %q, want %q", badge.Texts, want)
	}
}

func TestLLMsText(t *testing.T) {
	many := "-- many.yaml --\nasyncapi: 3.0.0\ninfo: {title: Many, version: '1'}\nchannels:\n  all:\n    address: all\n    messages:\n"
	for i := range 300 {
		many += fmt.Sprintf("      M%d: {name: M%[1]d}\n", i)
	}
	many += "operations: {send: {action: send, channel: {$ref: '#/channels/all'}}}\n"
	for section, archive := range map[string]string{"Events": library, "Services": library + many} {
		portal := webtest.Serve(t, archive, web.Options{})
		index := rendered(t, portal, "/llms.txt")
		index.Has("h1 + blockquote", "Event contracts")
		if got := index.Texts("h2"); !slices.Equal(got, []string{section, "Optional"}) {
			t.Errorf("the sections are %q, want %s first", got, section)
		}
		for _, link := range index.Attrs(`a[href$=".md"]`, "href") {
			if res := portal.Get(strings.TrimPrefix(link, portal.URL)); res.Status != http.StatusOK || !strings.HasPrefix(res.Body, "# ") {
				t.Errorf("%s answers %d", link, res.Status)
			}
		}
		rendered(t, portal, "/services/reminders.md").Has(`a[href$="/events/loans/book-lent.md"]`, "Book lent")
	}
}
