package web_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/sr"
	"github.com/twmb/franz-go/pkg/sr/srfake"

	"eventbook/catalog/external/registry"
	"eventbook/catalog/external/remote"
	"eventbook/catalog/external/usage"
	"eventbook/catalog/external/usage/usagetest"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/api"
	"eventbook/web/external"
	"eventbook/web/webtest"
)

const (
	craneOne   = `{"type":"record","name":"Lifted","fields":[{"name":"id","type":"string"}]}`
	craneTwo   = `{"type":"record","name":"Lifted","fields":[{"name":"id","type":"string"},{"name":"tonnes","type":"int","default":0}]}`
	liftedPath = "/events/cranes/lifted"
	cranes     = `-- cranes.yaml --
asyncapi: 2.6.0
info: {title: Cranes, version: 1.0.0}
servers: {main: {url: kafka.example.com, protocol: kafka}}
channels:
  lifts:
    subscribe:
      message:
        name: Lifted
        x-contract: {deprecation: {since: 2020-01-01, sunset: 2099-01-01}}
        payload: {$ref: lifted.avsc}
  drops: {subscribe: {message: {name: Dropped, summary: Bay 42 is clear., payload: {type: object}}}}
-- tally.yaml --
asyncapi: 2.6.0
info: {title: Tally, version: 1.0.0}
channels:
  lifts: {publish: {x-contract: {consumerGroup: tally}, message: {name: Lifted}}}
-- lifted.avsc --
` + craneOne
)

// monitored serves a portal again, now following a registry and a Prometheus. Either address may be "".
func monitored(t *testing.T, plain *webtest.Portal, registryURL, prometheusURL string, every time.Duration) *webtest.Portal {
	t.Helper()
	options, err := external.Options{RegistryEvery: every, UsageEvery: every}, error(nil)
	if registryURL != "" {
		options.Registry, err = registry.NewClient(remote.Endpoint{URL: registryURL, User: "portal", Password: "hush"}, 10_000)
	}
	if prometheusURL != "" && err == nil {
		options.Usage, err = usage.NewClient(remote.Endpoint{URL: prometheusURL}, usage.Defaults())
	}
	if err != nil {
		t.Fatal(err)
	}
	portal := webtest.Over(t, plain.Site, web.Options{Running: external.Start(t.Context(), plain.Site, options, slog.New(slog.DiscardHandler))})
	portal.Dir = plain.Dir
	return portal
}

// eventually returns a page once a part of it has a text.
func eventually(t *testing.T, portal *webtest.Portal, path, selector, text string) *webtest.Response {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if page := portal.Page(path); strings.Contains(page.Text(selector), text) {
			return page
		} else if time.Now().After(deadline) {
			t.Fatalf("%s: %s reads %q, want %q in it", path, selector, page.Text(selector), text)
		}
	}
}

func craneRegistry(t *testing.T) *srfake.Registry {
	fake := srfake.New()
	t.Cleanup(fake.Close)
	fake.SeedSchema("lifts-value", 1, 41, sr.Schema{Schema: craneOne})
	fake.SeedSchema("lifts-value", 2, 42, sr.Schema{Schema: craneTwo})
	fake.SeedSchema("<i>stray-value", 1, 43, sr.Schema{Schema: `"string"`})
	return fake
}

func TestRegistryInThePortal(t *testing.T) {
	fake, plain := craneRegistry(t), webtest.Serve(t, cranes, web.Options{})
	plain.Page(liftedPath).Lacks("#registry, #usage")
	if status := plain.Get("/registry").Status; status != http.StatusNotFound {
		t.Errorf("without a registry, its page answers %d", status)
	}
	var requests atomic.Int32
	fake.Intercept(func(http.ResponseWriter, *http.Request) bool { requests.Add(1); return false })
	portal := monitored(t, plain, fake.URL(), "", time.Hour)

	page := eventually(t, portal, liftedPath, "#registry", "Contract is behind")
	page.Has("#registry", "lifts-value", "v2 id 42", "v1 id 41 · documented", "Backward", "The registry has the field tonnes", "Read ")
	page.Has("#findings", "registry-drift")
	portal.Page("/findings").Has("main", "documented as version 1 of lifts-value", "Dropped is not registered under drops-value")
	portal.Page("/registry?show=behind").Has("tbody", "Lifted", "v2 · id 42")
	portal.Page("/registry?show=unclaimed").Has(".unclaimed", "<i>stray-value")
	if got := decoded[api.RunningEvent](t, portal.Page("/api/v1"+liftedPath)).Registry.Subjects[0]; got.Verdict != registry.Behind || got.Differences[0].Path != "tonnes" {
		t.Errorf("the JSON has %+v", got)
	}
	for query, want := range map[string]string{"42": "Lifted Dropped", "42&offset=1": "Dropped", "42&limit=1": "Lifted", "ID:+41": "Lifted", "id:43": ""} {
		var titles []string
		for _, hit := range decoded[api.Search](t, portal.Page("/api/v1/search?q="+query)).Hits {
			titles = append(titles, hit.Title)
		}
		if got := strings.Join(titles, " "); got != want {
			t.Errorf("q=%s finds %q, want %q", query, got, want)
		}
	}

	asked := requests.Load()
	portal.Save("lifted.avsc", craneTwo)
	portal.Page(liftedPath).Has("#registry", "In step")
	portal.Save("eventbook.yaml", "rules: {registry-missing: off}")
	if text := portal.Page("/findings").Text("main"); strings.Contains(text, "registry-") || requests.Load() != asked {
		t.Errorf("after the edits and %d more requests, the findings read %s", requests.Load()-asked, text)
	}
	portal.Save("Dropped.md", "---\nregistrySubject: <i>stray-value\n---\n")
	eventually(t, portal, "/events/cranes/dropped", "#registry", "id 43")
}

func TestAnOutageKeepsTheLastData(t *testing.T) {
	fake := craneRegistry(t)
	portal := monitored(t, webtest.Serve(t, cranes, web.Options{}), fake.URL(), "", 20*time.Millisecond)
	eventually(t, portal, liftedPath, "#registry", "id 42")
	fake.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		_, password, _ := r.BasicAuth()
		http.Error(w, "wrong password "+password, http.StatusUnauthorized)
		return true
	})
	eventually(t, portal, liftedPath, "#registry .notice", "401").Has("#registry", "id 42", "What is shown was read")
	for _, path := range []string{"/registry", "/findings", "/api/v1/registry"} {
		if body := portal.Page(path).Body; !strings.Contains(body, "401 Unauthorized") || strings.Contains(body, "hush") {
			t.Errorf("%s lacks the problem, or has the password", path)
		}
	}
}

func TestPagesDoNotWaitForExternalSystems(t *testing.T) {
	silent := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-t.Context().Done() }))
	t.Cleanup(silent.Close)
	portal := monitored(t, webtest.Serve(t, cranes, web.Options{}), silent.URL, silent.URL, time.Hour)
	portal.Page(liftedPath).Has("#registry", "Not read yet")
	portal.Page("/deprecations").Has("main", "Not read yet", "Use unknown")
	portal.Page("/registry").Has("main", "being read")
}

func TestUsageInThePortal(t *testing.T) {
	rising := func(hours int) (int, bool) { return 1000 - hours, true }
	past := []usagetest.Series{usagetest.Offset("lifts", "tally", 0, rising), usagetest.Offset("lifts", "<b>script", 0, rising)}
	address := usagetest.Start(t, time.Now(), past, func() string { return "" })
	portal := monitored(t, webtest.Serve(t, cranes, web.Options{}), "", address, time.Hour)

	page := eventually(t, portal, liftedPath, "#usage", "In use")
	page.Has("#usage tbody", "Tally tally Reading", "Not declared <b>script Reading")
	if label := fmt.Sprint(page.Attrs("#usage svg.plot", "aria-label")); !strings.Contains(label, ": 48;") || !strings.Contains(label, "Sunset: 1 January 2099") {
		t.Errorf("the plot reads %s", label)
	}
	portal.Page("/deprecations").Has(".plan", "Still reading Tally tally", "Not declared <b>script", "In use")
	portal.Page("/events/cranes/dropped").Has("#usage", "Use unknown", "knows no reader of drops")
	if got := decoded[api.RunningEvent](t, portal.Page("/api/v1"+liftedPath)).Usage; got.Verdict != usage.InUse || len(got.Readers) != 2 {
		t.Errorf("the JSON has %+v", got)
	}
}

func TestOldVersionsShowNoExternalData(t *testing.T) {
	repo := gittest.New(t, cranes)
	plain := serveRepository(t, repo.Dir)
	pinned := plain.Site.Current().Snapshot.Event("cranes/lifted").PinnedPath()
	plain.Save("lifted.avsc", craneTwo)
	down := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(down.Close)
	portal := monitored(t, plain, craneRegistry(t).URL(), down.URL, time.Hour)
	eventually(t, portal, liftedPath, "#registry", "In step")
	eventually(t, portal, liftedPath, "#usage", "Prometheus cannot be read: it answers 404")
	for _, path := range []string{pinned, "/at/" + strings.TrimSpace(repo.Git("rev-parse", "HEAD")) + liftedPath} {
		portal.Page(path).Lacks("#registry, #usage")
	}
}
