package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"eventbook/web"
	"eventbook/web/webtest"
)

// pasted presses a button of the link menu, and returns what a paste then gives.
func pasted(tab *webtest.Tab, form string) (text, html string) {
	tab.MustElement("[data-link=" + form + "]").MustClick()
	tab.Until(`document.querySelector("[data-link=` + form + `].done")`)
	tab.MustEval(`() => {
		window.pasted = null;
		document.querySelector("[data-link].done").classList.remove("done");
		document.addEventListener("paste", ({ clipboardData: d }) => { window.pasted = [d.getData("text/plain"), d.getData("text/html")]; }, { once: true });
	}`)
	if err := (proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyDown, Commands: []string{"paste"}}).Call(tab); err != nil {
		return err.Error(), ""
	}
	tab.Until(`window.pasted`)
	both := tab.MustEval(`() => window.pasted`).Arr()
	return both[0].Str(), both[1].Str()
}

func TestCopyingLinks(t *testing.T) {
	portal := webtest.Serve(t, library+"-- odd/"+strings.SplitN(awkward, "-- odd/", 2)[1], web.Options{})
	latest, pinned := portal.URL+bookLent, portal.URL+portal.Site.Current().Snapshot.Event("loans/book-lent").PinnedPath()
	portal.Page(strings.TrimPrefix(pinned, portal.URL)).Has("h1", "Book lent")
	tab := chromium.Open(t, latest)
	expect := func(form, want string) {
		t.Helper()
		if got, _ := pasted(tab, form); got != want {
			t.Errorf("%s gives %q, want %q", form, got, want)
		}
	}
	tab.MustElement(".link-button").MustClick()
	expect("plain", latest)
	expect("badge", "[![Book lent]("+latest+"/badge.svg)]("+latest+")")
	expect("card", `<iframe src="`+latest+`/embed" width="640" height="360" title="Book lent" frameborder="0"></iframe>`)
	tab.CheckAccessibility()
	tab.Keyboard.MustType(input.Escape)

	// From here on it is as on plain HTTP, and a field's menu is reached by keyboard.
	tab.MustEval(`() => { delete Navigator.prototype.clipboard; document.querySelector("#field-term a").focus(); }`)
	tab.Keyboard.MustType(input.Tab, input.Enter)
	tab.Until(`document.activeElement.dataset.link === "plain"`)
	expect("plain", latest+"#field-term")
	tab.MustElement("label:has([value=pinned])").MustClick()
	expect("markdown", "[Book lent 2.0.0: term]("+pinned+"#field-term)")
	tab.Keyboard.MustType(input.Escape)
	tab.Until(`document.activeElement.matches("#field-term .link-rover")`)

	tab.Visit(portal.URL + sold)
	tab.MustElement("#examples h2").MustHover()
	tab.MustElement("#examples .link-rover").MustClick()
	if _, html := pasted(tab, "rich"); !strings.Contains(html, `<a href="`+portal.URL+sold+`#examples">A "b", &lt;script&gt;c`) {
		t.Errorf("rich text is %s", html)
	}
	if text, _ := pasted(tab, "markdown"); !strings.HasPrefix(text, "[A \"b\", \\<script\\>c\\</script\\> \\| \\`d\\` # \\[e\\](f)") {
		t.Errorf("Markdown is %s", text)
	}

	if got := portal.Page(bookLent).Attrs("#link-menu > p:not(.scripted) a", "href"); !slices.Equal(got, []string{bookLent, strings.TrimPrefix(pinned, portal.URL)}) {
		t.Errorf("without a script the links are %q", got)
	}
}

func TestFramingACard(t *testing.T) {
	var card string
	wiki := func() string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `<!DOCTYPE html><link rel="icon" href="data:,"><iframe src="%s" width="640" height="360"></iframe>`, card)
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	allowed, refused := wiki(), wiki()
	portal := webtest.Serve(t, library, web.Options{EmbedOrigins: []web.EmbedOrigin{web.EmbedOrigin(allowed)}})
	card = portal.URL + "/events/loans/book-stamped/embed"

	tab := chromium.Open(t, allowed)
	if got := tab.MustElement("iframe").MustFrame().MustElement("h1").MustText(); got != "BookStamped" {
		t.Errorf("the frame shows %q", got)
	}
	tab.Visit(card)
	tab.CheckAccessibility()

	tab.VisitForError(refused, "frame-ancestors")
}
