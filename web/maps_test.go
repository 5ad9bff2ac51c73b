package web_test

import (
	"encoding/xml"
	"net/url"
	"os"
	"strings"
	"testing"

	"eventbook/catalog/check/glossary"
	"eventbook/cmd/bench/synthetic"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/servicemap"
	"eventbook/web/webtest"
)

func bakery(t *testing.T, options web.Options) *webtest.Portal {
	t.Helper()
	archive, err := os.ReadFile("testdata/bakery.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return webtest.Serve(t, string(archive), options)
}

func TestMapsFlowsAndFields(t *testing.T) {
	portal := bakery(t, web.Options{})
	for _, c := range []struct{ path, selector, text string }{
		{"/map", ".picture li", `Oven <"hot"> & co → Shop: LoafBaked`},
		{"/map", `.wire-label a[href="/events/oven/loaf-baked"]`, "LoafBaked"},
		{"/map", "#connections tbody tr:only-child", "LoafBaked"},
		{"/domains/kitchen", `.outside a[href="/services/shop"]`, "Shop"},
		{"/services/oven", ".spot.deprecated title", "LoafBurnt, deprecated"},
		{"/services/oven", ".picture li", "LoafBaked → Shop"},
		{"/events/shop/loaf-sold", ".spot.rest", "No known subscriber"},
		{"/flows/a-day", ".picture li", "Someone looks → LoafBurnt: it is black"},
		{"/flows/a-day", ".picture li", "LoafBurnt → LoafBaked"},
		{"/flows/a-day", ".spot.message title", "LoafSold, from Shop"},
		{"/flows/a-day", ".spot.error.last title", "LoafEaten, not in the catalog"},
		{"/flows/a-day", "#findings", "LoafEaten"},
		{"/events/oven/loaf-baked", `#flows [data-label="before"]`, "LoafBurnt"},
		{"/events/oven/loaf-baked", `#flows [data-label="after"]`, "LoafSold (it is golden)"},
		{"/events/oven/loaf-baked", `tr:has(a[href="/fields/batch-id"]) th`, "batchId"},
		{"/fields?types=disagree", "tbody tr:only-child .title", "batchId"},
		{"/fields/batch_id", ".lead", "A field of 3 events. Also spelled: BATCH-ID, batch_id."},
		{"/fields/batchid", ".notice", "Its types disagree."},
		{"/fields/batch-id", `tr:has(a[href$="#field-batch.batchId"]) td:last-child`, "Shop"},
		{"/fields/batch-id?type=integer", "tbody tr:only-child", "LoafSold"},
		{"/personal-data", "tbody .badge", "forever 72 hours"},
		{"/personal-data?owner=bakers", "tbody tr:only-child", "baker"},
	} {
		portal.Page(c.path).Has(c.selector, c.text)
	}
	portal.Page("/fields/at").Lacks(".notice")
	bakery(t, web.Options{BaseURL: &url.URL{Path: "/in/here/"}}).Crawl("/in/here/")
}

func TestFieldPagesKeepTheSubscribersOfOldVersions(t *testing.T) {
	const old = `tr:has(a[href="/events/booking/shipment-booked@1.3.0"]) td:last-child`
	portal := webtest.Sample(t)
	portal.Page("/fields/shipmentId").Has(old, "Billing")
	portal.Page("/personal-data").Has(old, "Billing")
}

func TestDrawingsDownloadWithAbsoluteLinks(t *testing.T) {
	portal := bakery(t, web.Options{BaseURL: &url.URL{Scheme: "https", Host: "example.com", Path: "/book/"}})
	for _, path := range []string{"/map.svg", "/services/oven/map.svg", "/events/oven/loaf-baked/map.svg", "/flows/a-day/map.svg"} {
		var svg struct {
			Style string `xml:"style"`
			Links []struct {
				Href string `xml:"href,attr"`
			} `xml:"g>a"`
		}
		if err := xml.Unmarshal([]byte(portal.Get(path).Body), &svg); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if !strings.Contains(svg.Style, "light-dark(") || len(svg.Links) < 2 || !strings.HasPrefix(svg.Links[0].Href, "https://example.com/book/") {
			t.Errorf("%s has %d bytes of style and the links %v", path, len(svg.Style), svg.Links)
		}
	}
}

func TestEveryServiceIsFoundOnBoundedMaps(t *testing.T) {
	portal := webtest.Start(t, live.Options{FS: crowded(320)}, web.Options{})
	services := 0
	for queue := []string{"/map"}; len(queue) > 0; queue = queue[1:] {
		if strings.HasPrefix(queue[0], "/services/") {
			services++
			continue
		}
		members := portal.Page(queue[0]).Attrs(".spot:not(.outside, .rest) a", "href")
		if len(members) > 24 {
			t.Fatalf("%s has %d boxes", queue[0], len(members))
		}
		queue = append(queue, members...)
	}
	if services != 321 {
		t.Errorf("the maps lead to %d services", services)
	}
	portal.Page("/services/hub").Has(`.rest a[href="/events?publisher=hub"]`, "314 more events")
}

func TestMapsInABrowser(t *testing.T) {
	portal := webtest.Sample(t)
	tab := chromium.Open(t, portal.URL+"/map")
	tab.MustEval(`() => document.querySelector(".spot a").focus()`)
	tab.Until(`[...document.querySelectorAll(".lit")].filter((wire) => getComputedStyle(wire).visibility === "visible").length === 1`)
	for _, path := range []string{"/map", "/services/depot", "/flows/from-booking-to-invoice", "/fields/parcelId", "/personal-data"} {
		tab.MustSetViewport(1440, 900, 1, false)
		tab.Visit(portal.URL + path)
		tab.CheckAccessibility()
		tab.Until(`[...document.querySelectorAll(".drawing text")].every((text) =>
			text.getBoundingClientRect().right <= text.parentNode.querySelector("rect").getBoundingClientRect().right)`)
		tab.MustSetViewport(390, 844, 1, false)
		tab.Until(`document.documentElement.scrollWidth <= 390`)
	}
}

func BenchmarkMapsAndFields(b *testing.B) {
	snapshot := webtest.Start(b, live.Options{FS: synthetic.Catalog(10000, 1)}, web.Options{}).Site.Current().Snapshot
	b.Run("glossary", func(b *testing.B) {
		for b.Loop() {
			glossary.Of(snapshot)
		}
	})
	b.Run("traffic", func(b *testing.B) {
		for b.Loop() {
			servicemap.WholeCatalog(snapshot).Map(snapshot)
		}
	})
}
