package web_test

import (
	"net/url"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestBrowsing(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{BaseURL: &url.URL{Path: "/portal/"}})
	tab := chromium.Open(t, portal.URL+"/portal/events/loans/book-stamped")
	tab.CheckAccessibility()

	tab.MustElement(".notice a").MustClick()
	tab.Until(`document.readyState === "complete" && location.pathname === "/portal` + bookLent + `"`)
	tab.MustElement(`#promises a[href="#field-lentAt"]`).MustClick()
	tab.Until(`document.querySelector("tr:target")?.id === "field-lentAt"`)
	tab.Until(`document.querySelector(":target").getBoundingClientRect().top > document.querySelector(".top").offsetHeight`)
	tab.CheckAccessibility()

	tab.MustEval(`() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }`)
	tab.MustElement("#example-1 [data-copy]").MustClick()
	tab.Until(`JSON.parse(window.copied).loanId === "L1"`)

	tab.MustEval(`() => scrollTo(0, 0)`)
	tab.MustElement(".picker summary").MustClick()
	tab.MustElement(`.picker a[href$="@1.0.0"]`).MustClick()
	tab.Until(`document.readyState === "complete" && document.getElementById("field-card")`)

	tab.MustElement("[data-theme-toggle]").MustClick()
	tab.Visit(portal.URL + "/portal" + bookLent)
	tab.Until(`getComputedStyle(document.documentElement).colorScheme === "dark"`)
}

func TestDiagramIsDrawnInBothThemes(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	tab := chromium.Open(t, portal.URL+"/events/doors/ask")
	tab.AssetPath("fetched/mermaid.min.js")
	const fill = `getComputedStyle(document.querySelector(".mermaid svg .node rect")).fill`
	tab.Until(`document.querySelector(".mermaid svg")?.textContent.includes("Visitor")`)
	light := tab.MustEval("() => " + fill).Str()
	tab.SetColourScheme("dark")
	tab.Until(fill + ` !== "` + light + `"`)
	tab.CheckAccessibility()
}

func TestFirstScreenAndPhone(t *testing.T) {
	portal := webtest.Sample(t)
	tab := chromium.Open(t, "about:blank")
	for _, path := range []string{"/events/depot/parcel-weighed", "/events/booking/shipment-booked@1.3.0"} {
		tab.MustSetViewport(1440, 900, 1, false)
		tab.Visit(portal.URL + path)
		if bottom := tab.MustEval(`async () => await document.fonts.ready && document.querySelector("#fields tbody tr:nth-child(2)").getBoundingClientRect().bottom`).Int(); bottom > 900 {
			t.Errorf("%s: the second field ends at %d px", path, bottom)
		}
		tab.MustSetViewport(390, 844, 1, false)
		tab.CheckWidth()
	}
	tab.MustElement(".top .menu").MustClick()
	tab.Until(`document.querySelector(".side [aria-current]").checkVisibility()`)
}
