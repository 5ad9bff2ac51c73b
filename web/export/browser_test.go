package export_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-rod/rod/lib/input"

	"eventbook/cmd/bench/synthetic"
	"eventbook/contracts"
	"eventbook/web"
	"eventbook/web/export"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// open serves an export, and opens its home page.
func (e exported) open() (tab *webtest.Tab, root string) {
	e.t.Helper()
	root = e.serve()
	tab = chromium.Open(e.t, root+"/")
	tab.AssetPath("fetched/minisearch.js")
	return tab, root
}

// textsOf returns the texts of some elements, without white space, which differs between templates and scripts.
func textsOf(tab *webtest.Tab, selector string) (texts []string) {
	for _, text := range tab.MustEval(`(selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent)`, selector).Arr() {
		texts = append(texts, text.Str())
	}
	return withoutSpace(texts)
}

func withoutSpace(texts []string) []string {
	for i, text := range texts {
		texts[i] = strings.Join(strings.Fields(text), "")
	}
	return texts
}

const filtered = `!document.documentElement.classList.contains("filtering")`

func TestAReaderFindsTheirWayBehindNginx(t *testing.T) {
	tab, root := write(t, loadFS(t, contracts.FS()), export.Options{}).open()
	tab.Keyboard.MustType(input.Slash)
	tab.MustInsertText("operator badge")
	tab.Until(`document.querySelector("#palette-hits a")`)
	tab.Keyboard.MustType(input.Enter)
	tab.Until(`location.href === "` + root + `/events/depot/parcel-scanned/#field-operatorBadge" && document.querySelector(":target")`)

	for from, to := range map[string]string{
		"/e/parcel-scanned#fields":                  "/events/depot/parcel-scanned/#fields",
		"/events/depot/parcel-scanned@2.1.0#fields": "/events/depot/parcel-scanned/#fields",
		"/deprecations?event=depot/parcel-weighed":  "/deprecations/event=depot!2Fparcel-weighed/",
	} {
		tab.MustNavigate(root + from)
		tab.Until(`location.href === "` + root + to + `" && document.querySelector("h1")`)
	}

	tab.Visit(root + "/search?q=shipmnet")
	tab.Until(`document.querySelector(".hits mark") && document.querySelector(".notice").textContent.includes("“shipment”")`)
	tab.CheckAccessibility()

	tab.Visit(root + "/events")
	tab.MustElement("form.toolbar [name=q]").MustInput("parcel").MustType(input.Enter)
	tab.Until(`location.search.includes("q=parcel") && document.readyState === "complete" && ` + filtered)
	tab.MustElementR(".options a", "Deprecated").MustClick()
	tab.Until(`document.querySelector(".chip") && ` + filtered)
	tab.CheckAccessibility()
	tab.MustElementR("main .title", "weighed").MustClick()
	tab.Until(`location.pathname.endsWith("/team/events/events/depot/parcel-weighed/")`)

	tab.AllowError("404")
	tab.Visit(root + "/deprecations/?team=fleet&owner=depot")
	tab.Until(`document.querySelector(".notice")?.textContent.includes("nothing here is filtered")`)
}

const waived = `asyncapi: 3.0.0
info: {title: Oven, version: 1.0.0}
channels:
  bread:
    messages:
      LoafBaked: {payload: {type: object}}
      LoafBurnt: {payload: {type: object}, x-contract: {waive: [{rule: no-meaning, reason: Everybody knows.}]}}
`

func TestListsFilterAsTheServerDoes(t *testing.T) {
	generated := synthetic.Catalog(120, 1)
	for name, c := range map[string]struct {
		source live.Options
		lists  []string
	}{
		"sample": {live.Options{FS: contracts.FS()}, []string{
			"/events?status=deprecated", "/events?owner=depot&format=avro", "/events?q=parcelScan&sort=owner", "/events?publisher=depot&subscriber=billing",
			"/events?owner=nobody", "/services?owner=depot", "/teams?q=fin", "/channels?q=depot.", "/findings?team=depot",
		}},
		"waived":    {live.Options{FS: fstest.MapFS{"asyncapi.yaml": {Data: []byte(waived)}}}, []string{"/findings?severity=waived", "/findings?rule=no-meaning"}},
		"generated": {live.Options{FS: generated}, []string{"/events?page=2", "/events?sort=service&page=3", "/findings?severity=info&page=2", "/findings?rule=no-identity&page=2", "/fields?q=id", "/fields?types=disagree"}},
	} {
		t.Run(name, func(t *testing.T) {
			portal := webtest.Start(t, c.source, web.Options{})
			tab, root := write(t, loadFS(t, c.source.FS), export.Options{}).open()
			for _, list := range c.lists {
				tab.Visit(root + list)
				tab.Until(filtered)
				served := portal.Page(list)
				for _, part := range []string{"main tbody tr, main .cards li, main .findings li", "main .chip", "main .pager", ".nearby .options li"} {
					if got, want := textsOf(tab, part), withoutSpace(served.Texts(part)); !slices.Equal(got, want) {
						t.Errorf("%s shows for %q\n%q, and the server\n%q", list, part, got, want)
					}
				}
			}
		})
	}
}

func TestListsPageWithoutJavaScript(t *testing.T) {
	tab, root := write(t, loadFS(t, synthetic.Catalog(60, 1)), export.Options{}).open()
	tab.DisableJavaScript()
	tab.Visit(root + "/events")
	tab.Visit(tab.MustEval(`() => document.querySelector("[rel=next]").href`).Str())
	if got := textsOf(tab, ".pager span"); !slices.Equal(got, []string{"51–60of60"}) {
		t.Errorf("the second page shows %q", got)
	}
}

func TestGoldenQueriesHaveTheirAnswerInTheFirstThree(t *testing.T) {
	golden, err := os.ReadFile("../../search/testdata/golden.txt")
	if err != nil {
		t.Fatal(err)
	}
	tab, root := write(t, loadFS(t, contracts.FS()), export.Options{}).open()
	var queries, answered int
	for line := range strings.Lines(string(golden)) {
		query, answers, ok := strings.Cut(strings.TrimSpace(line), " => ")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		var found []string
		for _, hit := range tab.MustEval(`async (query) => (await searchWithoutServer(query, 3)).hits`, query).Arr() {
			page, _, _ := strings.Cut(hit.Get("url").Str(), "#")
			if id, isEvent := strings.CutPrefix(page, root+"/events/"); isEvent {
				found = append(found, strings.TrimSuffix(id, "/"))
			} else {
				found = append(found, hit.Get("kind").Str()+" "+hit.Get("title").Str())
			}
		}
		queries++
		if slices.ContainsFunc(strings.Split(answers, ", "), func(answer string) bool { return slices.Contains(found, answer) }) {
			answered++
		} else {
			t.Logf("%q does not find %s among %q", query, answers, found)
		}
	}
	t.Logf("%d of %d queries are answered", answered, queries)
	if queries == 0 || answered*10 < queries*9 {
		t.Error("want nine in ten")
	}
}

func TestTheFirstQueryLoadsLittle(t *testing.T) {
	const maxBytes = 300_000
	site := loadFS(t, synthetic.Catalog(1000, 1))
	tab, root := write(t, site, export.Options{}).open()
	name := site.Current().Snapshot.Events[500].Name()
	for _, query := range []string{name, name[:1], name[:3], name[:4] + "x" + name[5:], "which event tells me that the payment of an order was cancelled by a customer"} {
		tab.Visit(root + "/")
		result := tab.MustEval(`async (query) => {
			const { hits } = await searchWithoutServer(query, 12);
			const loaded = performance.getEntriesByType("resource").filter(({ name }) => /search|export/.test(name));
			return { hits: hits.length, bytes: loaded.reduce((sum, file) => sum + file.decodedBodySize, 0) };
		}`, query)
		hits, bytes := result.Get("hits").Int(), result.Get("bytes").Int()
		t.Logf("%q loads %d bytes for %d hits", query, bytes, hits)
		if hits == 0 || bytes == 0 || bytes > maxBytes {
			t.Errorf("%q: want hits within %d bytes, uncompressed", query, maxBytes)
		}
	}
}
