package web_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// hookSecret is the base64 of hookKey, as GitLab writes a signing token.
const (
	hookKey    = "0123456789abcdef0123456789abcdef"
	hookSecret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="
)

func speaker(file, service, version, action, event, field string) string {
	return fmt.Sprintf(`-- %s --
asyncapi: 3.0.0
info: {title: %s, version: %s}
channels:
  main: {address: invoices, messages: {%[5]s: {payload: {type: object, required: [%[6]s], properties: {%[6]s: {type: string}}}}}}
operations:
  main: {action: %[4]s, channel: {$ref: '#/channels/main'}}
`, file, service, version, action, event, field)
}

// firm is a root that subscribes to the event of one remote source.
type firm struct {
	forge         *gittest.Server
	root, billing *gittest.Repository
	options       live.Options
}

func newFirm(t *testing.T) firm {
	t.Helper()
	f := firm{forge: gittest.Serve(t.TempDir(), t.Cleanup)}
	f.billing = f.forge.Add(t, "billing", speaker("events/asyncapi.yaml", "Billing", "1.0.0", "send", "Issued", "cents")+
		"-- events/eventbook.yaml --\neditUrl: https://git.example.com/billing/{path}\n")
	f.root = f.forge.Add(t, "root", speaker("ledger.yaml", "Ledger", "1.0.0", "receive", "Issued", "cents")+
		"-- eventbook.yaml --\nsources: [{url: '"+f.forge.URL("billing")+"', dir: events, poll: 1h}]\n")
	f.options = live.Options{Dir: f.root.Dir, Sources: source.Options{Cache: t.TempDir()}}
	return f
}

// awaitEdition waits for an edition that is ready and has a property.
func awaitEdition(t *testing.T, site *live.Site, holds func(*live.Edition) bool) {
	t.Helper()
	for {
		changed := site.Changed()
		if edition := site.Current(); edition != nil && !edition.Starting() && holds(edition) {
			if _, err := edition.Archive(t.Context()); err != nil {
				t.Fatal(err)
			}
			return
		}
		<-changed
	}
}

func (f firm) serve(t *testing.T) *webtest.Portal {
	t.Helper()
	portal := webtest.Start(t, f.options, web.Options{WebhookSecret: hookSecret})
	awaitEdition(t, portal.Site, func(*live.Edition) bool { return true })
	return portal
}

func notify(t *testing.T, portal *webtest.Portal, until func(*source.Part) bool) {
	t.Helper()
	if res := portal.Do(http.MethodPost, "/webhook", "{}", "X-Gitlab-Token: "+hookSecret); res.Status != http.StatusAccepted {
		t.Fatalf("status %d", res.Status)
	}
	awaitEdition(t, portal.Site, func(e *live.Edition) bool { return until(e.Sources().Part("billing")) })
}

func TestASourceHasItsOwnHistoryAndPreviews(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.billing.Write(speaker("events/asyncapi.yaml", "Billing", "2.0.0", "send", "Issued", "amount"))
	f.billing.Commit("Name the amount")
	f.billing.Git("checkout", "-q", "-b", "feature/x")
	f.billing.Write(speaker("events/asyncapi.yaml", "Billing", "2.0.0", "send", "Issued", "total"))
	f.billing.Commit("Name the total")
	f.billing.Git("checkout", "-q", "main")
	f.root.Git("checkout", "-q", "-b", "wider")
	f.forge.Add(t, "private", speaker("asyncapi.yaml", "Private", "1.0.0", "send", "Hidden", "id"))
	f.root.Write("-- eventbook.yaml --\nsources: ['" + f.forge.URL("private") + "']\n" + speaker("audit.yaml", "Audit", "1.0.0", "receive", "Issued", "amount"))
	f.root.Commit("Audit")
	f.root.Git("checkout", "-q", "main")
	portal := f.serve(t)

	page := portal.Page("/events/billing/issued")
	page.Has("#source", f.billing.Git("rev-parse", "--short=7", "HEAD"))
	page.Has(`a[href="https://git.example.com/billing/asyncapi.yaml"]`)
	page.Has("#parties", "Ledger")
	portal.Page("/events/billing/issued@1.0.0").Has("#field-cents")
	portal.Page("/events/billing/issued/history").Has("main", "Name the amount")
	archive, _ := portal.Site.Current().Archive(t.Context())
	if len(archive.Entries) != 2 || len(archive.Changelog("billing/issued")) != 2 {
		t.Errorf("%d entries", len(archive.Entries))
	}

	preview := portal.Page("/at/billing:feature~x/events/billing/issued")
	preview.Has("#field-total")
	preview.Has("#parties", "Ledger")
	portal.Page("/at/wider/events/billing/issued").Has("#parties", "Audit")
	portal.Page("/compare?head=billing:feature/x").Has("main", "total", "amount")
	portal.Page("/branches").Has(".refs", "billing:feature/x", "~billing/asyncapi.yaml", "wider")
	for path, status := range map[string]int{
		"/at/wider/events/private/hidden": 404, "/at/private:main/": 404, "/at/billing:nothing/": 404, "/compare?base=main&head=billing:main": 422,
	} {
		if res := portal.Get(path); res.Status != status {
			t.Errorf("%s: status %d, want %d", path, res.Status, status)
		}
	}

	f.billing.Write(speaker("events/asyncapi.yaml", "Invoicing", "2.0.0", "send", "Issued", "amount"))
	renamed := f.billing.Commit("Rename")
	notify(t, portal, func(p *source.Part) bool { return p.Commit == renamed })
	portal.Get("/events/billing/issued").RedirectsTo("/events/invoicing/issued")
}

func TestNamesakesInTwoSourcesKeepTheirHistories(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	abroad := func(version, field string) string {
		return strings.Replace(speaker("abroad.yaml", "Billing", version, "send", "Issued", field), "invoices", "exports", 1)
	}
	f.root.Write(abroad("1.0.0", "dollars"))
	f.root.Commit("Bill abroad")
	f.root.Write(abroad("1.0.0", "yen"))
	f.root.Commit("Bill in yen")
	portal := f.serve(t)

	namesakes := portal.Site.Current().Snapshot.Aliases["billing/issued"]
	if len(namesakes) != 2 {
		t.Fatalf("%d events claim the id", len(namesakes))
	}
	archive, _ := portal.Site.Current().Archive(t.Context())
	for _, event := range namesakes {
		if event.Addresses() == "exports" {
			portal.Page(event.Path()+"/history").Has("main", "Bill abroad", "Bill in yen")
		}
		if got := len(archive.Changelog(event.ID)); got != 2 {
			t.Errorf("%s has %d entries, want its addition, and its edit or its new suffix", event.ID, got)
		}
		portal.Page("/changes").Has(`a[href^="` + event.Path() + `"]`)
	}
}

func TestATypeThatOnlyOtherSourcesUseIsNoEventInHistory(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.forge.Add(t, "types", "-- money.json --\n"+`{"type": "object", "properties": {"cents": {"type": "integer"}}}`)
	f.root.Write("-- eventbook.yaml --\nsources: ['" + f.forge.URL("types") + "']\nrefs: {'https://example.com/': ~types}\n" +
		strings.Replace(speaker("ledger.yaml", "Ledger", "1.0.0", "send", "Paid", "sum"), "{type: string}", "{$ref: 'https://example.com/money.json'}", 1))
	f.root.Commit("Take money")
	portal := f.serve(t)
	archive, _ := portal.Site.Current().Archive(t.Context())
	for _, entry := range archive.Entries {
		if entry.Name == "money" {
			t.Errorf("the history has the event %s", entry.ID)
		}
	}
}

func TestAnOutageShowsAndEnds(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	portal := f.serve(t)
	portal.Page("/events/billing/issued").Lacks("[data-notice=stale-source]")
	f.forge.Down.Store(true)
	notify(t, portal, func(p *source.Part) bool { return p.Health() == source.Stale })
	for _, portal := range []*webtest.Portal{portal, f.serve(t)} {
		portal.Page("/events/billing/issued").Has("[data-notice=stale-source]", "cannot be updated")
		portal.Page("/status").Has("#source-billing", "stale", "Unable to access", " ago")
		for path, want := range map[string]string{
			"/readyz": "ok", "/api/v1/status": `"stale"`, "/metrics": `eventbook_source_up{source="billing"} 0`,
			"/status": f.forge.Host(), "/api/v1/catalog": "unavailable-source", "/findings": "cannot be updated",
		} {
			if body := portal.Page(path).Body; !strings.Contains(body, want) || strings.Contains(body, gittest.Password) {
				t.Errorf("%s lacks %q, or shows the password", path, want)
			}
		}
	}
	f.forge.Down.Store(false)
	notify(t, portal, func(p *source.Part) bool { return p.Health() == source.Current })
	portal.Page("/events/billing/issued").Lacks("[data-notice=stale-source]")
}

func TestOnlyReadinessWaitsForASlowSource(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.forge.Gate.Lock()
	portal := webtest.Start(t, f.options, web.Options{})
	statuses := func() string {
		return fmt.Sprint(portal.Get("/readyz").Status, portal.Get("/services/ledger").Status, portal.Get("/events/billing/issued").Status)
	}
	before := statuses()
	f.forge.Gate.Unlock()
	awaitEdition(t, portal.Site, func(*live.Edition) bool { return true })
	if after := statuses(); before != "503 200 503" || after != "200 200 200" {
		t.Errorf("before %s, after %s", before, after)
	}
}

func TestARootIsServedFromItsURL(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.options.Dir, f.options.Remote = "", catalog.Source{URL: f.forge.URL("root"), Poll: time.Second}
	portal := f.serve(t)
	portal.Page("/events/billing/issued").Has("#parties", "Ledger")
	f.root.Write("-- eventbook.yaml --\nsources: [fleet]\n" + speaker("fleet/asyncapi.yaml", "Fleet", "1.0.0", "send", "Parked", "id"))
	f.root.Commit("List the fleet")
	awaitEdition(t, portal.Site, func(e *live.Edition) bool { return e.Snapshot.Files.Used("~fleet/asyncapi.yaml") })
	portal.Page("/events/fleet/parked/history").Has("main", "List the fleet")
	if services := portal.Site.Current().Snapshot.Services; len(services) != 2 {
		t.Errorf("%d services", len(services))
	}
}

func TestAPathIsWatched(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.root.Write("-- eventbook.yaml --\nsources: [{name: billing, path: '" + f.billing.Dir + "'}]\n")
	f.options.Sources.AllowPaths = []string{f.billing.Dir}
	portal := f.serve(t)
	f.billing.Write(speaker("more/asyncapi.yaml", "Dunning", "1.0.0", "send", "Chased", "id"))
	awaitEdition(t, portal.Site, func(e *live.Edition) bool { return e.Snapshot.Event("dunning/chased") != nil })
	if present, err := portal.Site.Current().WorktreeHistory(t.Context()); err != nil || present.Uncommitted() != 1 {
		t.Errorf("%d uncommitted: %v", present.Uncommitted(), err)
	}
}

func TestWebhooksRequireTheSecret(t *testing.T) {
	t.Parallel()
	const body = `{"repository": {"clone_url": "https://git.example.com/larkspur/billing.git"}}`
	mac := func(key, text string) []byte {
		hash := hmac.New(sha256.New, []byte(key))
		hash.Write([]byte(text))
		return hash.Sum(nil)
	}
	hub := func(key string) []string {
		return []string{fmt.Sprintf("X-Hub-Signature-256: sha256=%x", mac(key, body))}
	}
	standard := func(age time.Duration) []string {
		at := fmt.Sprint(time.Now().Add(-age).Unix())
		return []string{"Webhook-Id: m1", "Webhook-Timestamp: " + at, "Webhook-Signature: v1,old v1," + base64.StdEncoding.EncodeToString(mac(hookKey, "m1."+at+"."+body))}
	}
	portal := webtest.Serve(t, "", web.Options{WebhookSecret: hookSecret})
	for i, test := range []struct {
		body    string
		headers []string
		status  int
	}{
		{body, hub(hookSecret), 202}, {body, standard(0), 202}, {body, []string{"X-Gitlab-Token: " + hookSecret}, 202},
		{body, nil, 401}, {body, hub("other"), 401}, {body + " ", hub(hookSecret), 401}, {body + " ", standard(0), 401},
		{body, standard(time.Hour), 401}, {body, []string{"X-Gitlab-Token: whsec_"}, 401}, {strings.Repeat(" ", 25<<20+1), hub(hookSecret), 413},
	} {
		if res := portal.Do(http.MethodPost, "/webhook", test.body, test.headers...); res.Status != test.status {
			t.Errorf("case %d: status %d, want %d", i, res.Status, test.status)
		}
	}
	if res := webtest.Serve(t, "", web.Options{}).Do(http.MethodPost, "/webhook", body, hub("")...); res.Status != http.StatusNotFound {
		t.Errorf("without a secret: status %d", res.Status)
	}
}
