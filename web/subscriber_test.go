package web_test

import (
	"archive/zip"
	"net/url"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"eventbook/web/webtest"
)

// A subscriber finds the event with a field, learns how to read it, gets its
// fixtures and subscribes to its retirement date.
func TestSubscriberJourney(t *testing.T) {
	portal := webtest.Sample(t)
	for name, way := range map[string]struct {
		width int
		use   func(*webtest.Tab, string)
		// toSections opens the list of a page's sections.
		toSections string
	}{
		"by keyboard": {1440, (*webtest.Tab).Press, ".to-contents"},
		"on a phone":  {390, (*webtest.Tab).Tap, ".contents-button"},
	} {
		t.Run(name, func(t *testing.T) {
			tab := chromium.Open(t, portal.URL)
			tab.MustSetViewport(way.width, 844, 1, false)
			arrive := func(path string) {
				tab.Until(`document.readyState === "complete" && location.pathname === "` + path + `"`)
				tab.CheckWidth()
			}
			tab.TabTo(".hero input")
			tab.MustInsertText("weighingId")
			tab.Keyboard.MustType(input.Enter)
			tab.Until(`document.readyState === "complete" && location.search === "?q=weighingId"`)
			way.use(tab, ".across-events a")
			arrive("/fields/weighing-id")
			way.use(tab, ".carriers .title")
			arrive("/events/depot/parcel-weighed")

			top := tab.MustElement(".event").MustText()
			for _, fact := range []string{"kafka.example.com:9093", "depot.weights.v1", "Have the same weighingId", "In order for each parcelId"} {
				if !strings.Contains(top, fact) {
					t.Errorf("the page does not say %q", fact)
				}
			}
			way.use(tab, way.toSections)
			way.use(tab, `.contents [href="#build"]`)
			tab.Until(`location.hash === "#build" && !document.querySelector(":popover-open")`)
			fixtures := portal.Page(*tab.MustElement(`#build [href$="/fixtures"]`).MustAttribute("href")).Body
			if pack, err := zip.NewReader(strings.NewReader(fixtures), int64(len(fixtures))); err != nil || len(pack.File) < 8 {
				t.Errorf("the fixtures are no full pack: %v", err)
			}

			tab.Visit(portal.URL + "/events/depot/parcel-weighed")
			tab.MustEval(`() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }`)
			way.use(tab, ".notice [data-subscription]")
			tab.Until(`window.copied`)
			copied := tab.MustEval(`() => window.copied`).Str()
			if want := portal.URL + "/deprecations.ics?event=" + url.QueryEscape("depot/parcel-weighed"); copied != want {
				t.Fatalf("the address is %s, want %s", copied, want)
			}
			if calendar := portal.Page(strings.TrimPrefix(copied, portal.URL)).Body; strings.Count(calendar, "DTSTART;VALUE=DATE:20270630") != 1 {
				t.Errorf("the calendar is %s", calendar)
			}
			tab.CheckAccessibility()
		})
	}
}
