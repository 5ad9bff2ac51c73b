package search_test

import (
	"context"
	_ "embed"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/schema/avro"
	"eventbook/search"
)

//go:embed testdata/shop.txtar
var shop string

const today = "2027-01-01"

func build(t testing.TB, snapshot *catalog.Snapshot, previous *search.Index) *search.Index {
	t.Helper()
	ix, err := search.Build(t.Context(), snapshot, previous)
	if err != nil {
		t.Fatal(err)
	}
	return ix
}

func shopIndex(t testing.TB) *search.Index { return build(t, loadtest.Snapshot(t, shop), nil) }

func ask(t testing.TB, ix *search.Index, q search.Query) search.Result {
	t.Helper()
	if q.Today == "" {
		q.Today = today
	}
	result, err := ix.Search(t.Context(), q)
	if err != nil {
		t.Fatalf("%q: %v", q.Text, err)
	}
	return result
}

func find(t testing.TB, ix *search.Index, text string) search.Result {
	t.Helper()
	return ask(t, ix, search.Query{Text: text, Facets: true})
}

func titles(result search.Result) []string {
	var all []string
	for _, hit := range result.Hits {
		all = append(all, hit.Title)
	}
	return all
}

// marked writes a snippet with its matches in brackets.
func marked(snippet []search.Fragment) string {
	var text strings.Builder
	for _, fragment := range snippet {
		if fragment.Match {
			fragment.Text = "[" + fragment.Text + "]"
		}
		text.WriteString(fragment.Text)
	}
	return text.String()
}

func TestHitOpensWhereItMatches(t *testing.T) {
	const placed = "/events/till/order-placed"
	ix := shopIndex(t)
	for _, c := range []struct{ query, path, where, snippet string }{
		{"OrderPlaced", placed, "", "A customer bought something."},
		{"every basket", placed, "", "Sent for [every] [basket], see the rules."},
		{"sku", placed + "#field-lines.sku", "field lines[].sku", "[sku] – The article as the catalogue lists it."},
		{"article", placed + "#field-lines.sku", "field lines[].sku", "sku – The [article] as the catalogue lists it."},
		{"field:sku", placed + "#field-lines.sku", "field lines[].sku", "sku – The article as the catalogue lists it."},
		{"gift token", placed + "#field-tender", "field tender", "tender – voucher: A [gift] [token]."},
		{"franchise", placed + "#header-x-tenant", "header x-tenant", "x-tenant – The [franchise]."},
		{"drawer", placed + "#promises", "promises", "After the [drawer] closes."},
		{"com.example.order.placed.v1", placed + "#envelope", "envelope", "[com.example.order.placed.v1]"},
		{"zx-4471", placed + "#examples", "example", `{"orderId":"first [ZX-4471]"}`},
		{"forklift", placed + "#parties", "subscriber Yard", "Reserves a [forklift]."},
		{"receipt", placed + "#manual-edge-cases", "section Edge cases", "A power cut may print the [receipt] twice."},
		{"spooler", "/services/till#manual-architecture", "section Architecture", "The tills share one [spooler]."},
		{"preterite", "/docs/naming#manual-tenses", "section Tenses", "Use the [preterite]."},
		{"yard.weights.v1", "/events/yard/weighed@1.0.0", "channel", "[yard.weights.v1]"},
		{"till/order-placed", placed, "id", "[till]/[order-placed]"},
		{"deprecated", "/events/till/state-changed", "", "[Deprecation]: sunset on 2030-06-30"},
		{"delivery number", "/events/yard/gate-pass-e#field-Delivery_Number__c", "field Delivery_Number__c", "[Delivery_Number]__c"},
	} {
		result := find(t, ix, c.query)
		if result.Total == 0 {
			t.Errorf("%q finds nothing", c.query)
			continue
		}
		hit := result.Hits[0]
		if diff := cmp.Diff([]string{c.path, c.where, c.snippet}, []string{hit.Path, hit.Where, marked(hit.Snippet)}); diff != "" {
			t.Errorf("%q: %s", c.query, diff)
		}
	}
}

func TestFirstHit(t *testing.T) {
	ix := shopIndex(t)
	for title, queries := range map[string][]string{
		"OrderPlaced":    {"order placed", "ORDER_PLACED", "orderplaced", "OrderPl", "placing orders", "OrderPlcaed", "Orderlaced", "buy"},
		"OrderCancelled": {"canc", "cancellation", "canceled", "abnadoned", "pay", "what if somebody abandons their basket halfway?"},
		"DropOff":        {"DropOff", "drop off"},
		"Dropoff":        {"Dropoff"},
		"MaßeGeprüft":    {"maße", "masse", "GEPRUFT", "gepru\u0308ft", "geprueft", "ｍａｓｓｅ"},
		"配達失敗":           {"失敗", "配達失敗"},
		"Gate_Pass__e":   {"gate pass", "g", "deliveryNumber", "deliverynumber", "Delivery_Number__c"},
		"Till Systems":   {"till systems"},
		"Retail":         {"retail"},
	} {
		for _, query := range queries {
			if got := titles(find(t, ix, query)); len(got) == 0 || got[0] != title {
				t.Errorf("%q finds %q, want %s first", query, got, title)
			}
		}
	}
}

func TestAllHits(t *testing.T) {
	ix := shopIndex(t)
	for query, want := range map[string][]string{
		"完了":                            {"配達完了"},
		"till.orders.v1":                {"OrderCancelled", "OrderPlaced", "till.orders.v1"},
		"steward kind:event":            {"OrderCancelled", "OrderPlaced"},
		"kiosk":                         {"OrderCancelled", "OrderPlaced", "StateChanged", "Till"},
		`"delivery slot"`:               {"TruckWaiting"},
		`“delivery number”`:             {"Gate_Pass__e"},
		`"delivery slot`:                {"TruckWaiting"},
		`"slot delivery"`:               nil,
		`"deliver slot"`:                nil,
		`"something sent"`:              nil,
		`"slot delivery" trucks`:        nil,
		"hidden":                        nil,
		"orderVelocity":                 nil,
		"zx-4472":                       nil,
		"":                              nil,
		"*":                             nil,
		"owner:":                        nil,
		"owner:nobody":                  nil,
		"format:avro":                   {"Weighed"},
		"FORMAT: Avro":                  {"Weighed"},
		"field:orderId":                 {"OrderCancelled", "OrderPlaced"},
		"field:order_id field:sku":      {"OrderPlaced"},
		"field:lines[].sku":             {"OrderPlaced"},
		"field:x-tenant":                {"OrderPlaced"},
		`field:"delivery number"`:       {"Gate_Pass__e"},
		"field:order":                   nil,
		`tag:"high volume"`:             {"OrderPlaced"},
		`tag:sales -tag:"high volume"`:  {"OrderCancelled"},
		`owner:"Till Systems" kind:ev`:  {"OrderCancelled", "OrderPlaced", "StateChanged"},
		"domain:retail kind:service":    {"Till"},
		"kind:guide kind:domain":        {"Naming things", "Retail"},
		"service:yard state":            {"StateChanged"},
		"service:yard status:retired":   nil,
		"service:yard truck abandoned":  {"TruckWaiting"},
		"colour:red delivery slot wait": {"TruckWaiting"},
	} {
		if got := slices.Sorted(slices.Values(titles(find(t, ix, query)))); !slices.Equal(got, want) {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
}

func TestSpellingsOfAnIdentifierMatchAlike(t *testing.T) {
	ix := shopIndex(t)
	want := outline(find(t, ix, "orderId"))
	if len(want.Hits) != 2 {
		t.Fatalf("orderId finds %v", want.Hits)
	}
	for _, query := range []string{"order_id", "order id", "orderid", "ORDER-ID", "OrderID"} {
		if diff := cmp.Diff(want.Hits, outline(find(t, ix, query)).Hits); diff != "" {
			t.Errorf("%q: %s", query, diff)
		}
	}
}

func TestStatusFollowsTheDay(t *testing.T) {
	ix := shopIndex(t)
	for _, c := range []struct {
		day  catalog.Date
		want string
	}{
		{"2029-12-31", "Till active, Yard active"},
		{"2030-01-01", "Yard active, Till deprecated"},
		{"2030-07-01", "Yard active, Till retired"},
	} {
		var got []string
		for _, hit := range ask(t, ix, search.Query{Text: "StateChanged", Today: c.day, Limit: 2}).Hits {
			got = append(got, hit.Context+" "+string(hit.Status))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("on %s: %q, want %s", c.day, got, c.want)
		}
	}
}

func TestFingerprintFindsItsVersion(t *testing.T) {
	snapshot := loadtest.Snapshot(t, shop)
	ix := build(t, snapshot, nil)
	for i, path := range []string{"/events/yard/weighed#fields", "/events/yard/weighed@1.0.0#fields"} {
		version := snapshot.Event("yard/weighed").Versions[i]
		schema := version.Message.Payload.(*avro.Schema)
		crc, others := schema.Fingerprint(), schema.Fingerprints()
		for _, query := range []string{crc, strings.ToUpper(crc), "0x" + crc, crc[:8], others.Long, others.MD5, others.SHA256} {
			if hits := find(t, ix, query).Hits; len(hits) != 1 || hits[0].Path != path || hits[0].Event != version {
				t.Errorf("%q finds %+v, want %s", query, hits, path)
			}
		}
	}
}

func TestResultReportsCorrections(t *testing.T) {
	ix := shopIndex(t)
	if got := find(t, ix, "forklfit").Corrections; !slices.Equal(got, []search.Correction{{Typed: "forklfit", Used: "forklift"}}) {
		t.Errorf("corrections are %v", got)
	}
	if result := find(t, ix, "forklift zeppelin"); !result.Partial || result.Total != 1 {
		t.Errorf("with a word missing: %+v", result)
	}
	if result := find(t, ix, "forklift"); result.Partial || result.Cut || result.Corrections != nil {
		t.Errorf("a plain query gives %+v", result)
	}
	for _, filler := range []string{strings.Repeat("forklift ", search.MaxQueryWords), strings.Repeat("é", search.MaxQueryLength)} {
		if result := find(t, ix, "forklift "+filler); !result.Cut || result.Total != 1 {
			t.Errorf("a long query gives %+v", result)
		}
	}
}

func TestPages(t *testing.T) {
	ix := shopIndex(t)
	all := titles(find(t, ix, "kind:event"))
	var paged []string
	for offset := 0; offset < len(all); offset += 5 {
		page := ask(t, ix, search.Query{Text: "kind:event", Offset: offset, Limit: 5})
		if paged = append(paged, titles(page)...); page.Total != len(all) {
			t.Errorf("total is %d at offset %d, want %d", page.Total, offset, len(all))
		}
	}
	if len(all) < 10 || !slices.Equal(paged, all) {
		t.Errorf("pages give %q, want %q", paged, all)
	}
	if past := ask(t, ix, search.Query{Text: "kind:event", Offset: math.MaxInt, Limit: math.MaxInt}); past.Hits != nil {
		t.Errorf("past the end: %v", past.Hits)
	}
}

func TestFacets(t *testing.T) {
	got := find(t, shopIndex(t), `order kind:event tag:"high volume"`).Facets
	want := search.Facet{Name: "tag", Values: []search.FacetValue{
		{Value: "sales", Label: "sales", Count: 2, Query: `order kind:event tag:"high volume" tag:sales`},
		{Value: "high volume", Label: "high volume", Count: 1, Active: true, Query: "order kind:event"},
	}}
	if diff := cmp.Diff(want, got[len(got)-1]); diff != "" {
		t.Error(diff)
	}
}

func TestFacetCountIsWhatChoosingItFinds(t *testing.T) {
	ix := shopIndex(t)
	for _, query := range []string{"order", `"delivery`, "till owner:", "field:orderId", "yard", "trucks that abandon the basket", "order truck"} {
		facets := find(t, ix, query).Facets
		if len(facets) == 0 {
			t.Errorf("%q has no facets", query)
		}
		for _, facet := range facets {
			for _, value := range facet.Values {
				if total := find(t, ix, value.Query).Total; total != value.Count {
					t.Errorf("%q finds %d, but %q counted %d", value.Query, total, query, value.Count)
				}
			}
		}
	}
}

func TestLongTextIsCutAroundTheMatch(t *testing.T) {
	padding := strings.Repeat("Über allem liegt Ruhe. ", 40)
	ix := build(t, loadtest.Snapshot(t, "-- docs/long.md --\n# Long\n\nA needle. "+padding+"The needle and the\nthread. "+padding), nil)
	got := marked(find(t, ix, "needle thread").Hits[0].Snippet)
	if !strings.HasPrefix(got, "…") || !strings.HasSuffix(got, "…") || !strings.Contains(got, "The [needle] and the [thread].") || len(got) > 220 {
		t.Errorf("snippet is %q", got)
	}
}

func TestNamesakesOfOneServiceAreToldApart(t *testing.T) {
	ix := build(t, loadtest.Snapshot(t, `-- asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Yard, version: 1.0.0}
channels:
  gates: {subscribe: {message: {name: Opened, payload: {properties: {gate: {type: string}}}}}}
  doors: {subscribe: {message: {name: Opened, payload: {properties: {door: {type: string}}}}}}
`), nil)
	var got []string
	for _, hit := range find(t, ix, "Opened").Hits {
		got = append(got, hit.Context)
	}
	if slices.Sort(got); !slices.Equal(got, []string{"Yard, doors", "Yard, gates"}) {
		t.Errorf("contexts are %q", got)
	}
}

func TestEmptyCatalog(t *testing.T) {
	ix := build(t, &catalog.Snapshot{}, shopIndex(t))
	if result := find(t, ix, "order kind:event"); result.Total != 0 {
		t.Errorf("found %v", result.Hits)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := search.Build(ctx, loadtest.Snapshot(t, shop), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Build gives %v", err)
	}
	if _, err := shopIndex(t).Search(ctx, search.Query{Text: "order"}); !errors.Is(err, context.Canceled) {
		t.Errorf("Search gives %v", err)
	}
}
