package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// lock describes the one event of a service that runs a canal lock.
type lock struct {
	file, service, address, name, version, meaning, contract string
	// fields are those of an Avro record, each as name:type.
	fields []string
}

func firstLock() lock {
	return lock{"locks/asyncapi.yaml", "Locks", "canal.lifts", "BoatLifted", "1.0.0", "The boat has left the chamber.", "", []string{"boat:string", "tons:int"}}
}

func (l lock) String() string {
	var fields []string
	for _, field := range l.fields {
		name, kind, _ := strings.Cut(field, ":")
		fields = append(fields, fmt.Sprintf("{name: %s, type: %s}", name, kind))
	}
	return fmt.Sprintf(`-- %s --
asyncapi: 3.0.0
info: {title: %s, version: 1.0.0}
channels:
  lifts: {address: %s, messages: {lift: {$ref: '#/components/messages/Lift'}}}
operations:
  announce: {action: send, channel: {$ref: '#/channels/lifts'}}
components:
  messages:
    Lift:
      name: %s
      x-contract: {version: %s, meaning: %s, %s}
      payload:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        schema: {type: record, name: Lift, fields: [%s]}
`, l.file, l.service, l.address, l.name, l.version, l.meaning, l.contract, strings.Join(fields, ", "))
}

// listener is a service that receives BoatLifted, with a consumer contract and its own copy of the fields.
func listener(title, terms, fields string) string {
	return fmt.Sprintf(`-- %[1]s/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: %[1]s, version: 1.0.0, contact: {name: %[1]s team, email: %[1]s@example.com}}
channels:
  lifts:
    address: canal.lifts
    messages:
      lift:
        name: BoatLifted
        payload:
          schemaFormat: application/vnd.apache.avro;version=1.9.0
          schema: {type: record, name: Lift, fields: [%[3]s]}
operations:
  listen: {action: receive, channel: {$ref: '#/channels/lifts'}, x-contract: {%[2]s}}
`, title, terms, fields)
}

func commit(repo *gittest.Repository, subject string, files lock) string {
	repo.Write(files.String())
	return repo.Commit(subject)
}

func serveRepository(t *testing.T, dir string) *webtest.Portal {
	t.Helper()
	return webtest.Start(t, live.Options{Dir: dir}, web.Options{})
}

const lifted = "/events/locks/boat-lifted"

// canal has three versions of BoatLifted, of which the second was edited, and two subscribers.
func canal(t *testing.T) (*gittest.Repository, lock) {
	l := firstLock()
	repo := gittest.New(t, l.String()+listener("tolls", "versions: 1.x, uses: [tons]", "{name: tons, type: int}")+listener("board", "versions: 2.x", "{name: boat, type: string}"))
	l.version, l.fields = "1.2.0", append(l.fields, "chamber:int")
	commit(repo, "Name the chamber", l)
	l.meaning, l.fields = "The boat has entered the chamber.", append(l.fields, "keeper:string")
	commit(repo, "Announce sooner", l)
	l.version, l.contract, l.fields[1] = "2.0.0", "replay: {versions: '>=1.0.0'}", "tons:double"
	commit(repo, "Weigh exactly", l)
	return repo, l
}

func TestEventPageShowsHistory(t *testing.T) {
	repo, _ := canal(t)
	portal := serveRepository(t, repo.Dir)
	page := portal.Page(lifted)
	if got := page.Texts(".picker li span:first-child"); !slices.Equal(got, []string{"2.0.0", "1.2.0", "1.0.0"}) {
		t.Errorf("the picker offers %q", got)
	}
	page.Has("#history .section-head", "Last changed on", "by Depot team")
	if got := page.Texts(".changelog .name"); !slices.Equal(got, []string{"Version 2.0.0", "Edited in 1.2.0", "Version 1.2.0", "Added as 1.0.0"}) {
		t.Errorf("the changelog reads %q", got)
	}
	page.Has(".changelog del", "left")
	page.Has(".changelog ins", "entered")
	page.Has(".versions tr:has(.unraised) .name", "1.2.0")
	if got := page.Texts(".since"); len(got) != 2 || got[0] != "since 1.2.0" || !strings.HasPrefix(got[1], "since 1.2.0 of ") {
		t.Errorf("the fields say %q", got)
	}
	if got := page.Texts(".matrix tbody td"); strings.Join(got, " ") != "Yes Yes No No Yes No No Yes Yes" {
		t.Errorf("the matrix reads %q", got)
	}
	page.Has("#history .notice.error", "A replay delivers the versions >=1.0.0, but a reader of 2.0.0 cannot read 1.0.0")
	page.Has(".drift", "tolls", "cannot read all that is sent", "tons")
	if res := portal.Page("/api/v1" + lifted + "/history"); !strings.Contains(res.Body, `"Weigh exactly"`) || !strings.Contains(res.Body, `"replay.versions"`) {
		t.Errorf("the JSON reads %s", res.Body)
	}
	portal.Crawl("/", "/at/")
}

func TestAnOldVersionSaysSoAndListsItsSubscribers(t *testing.T) {
	repo, _ := canal(t)
	portal := serveRepository(t, repo.Dir)
	old := portal.Page(lifted + "@1.2.0")
	old.Has(".page-head .notice", "This is an old version; the latest is 2.0.0", "Since then: 1 breaking change")
	old.Has("#field-keeper")
	old.Has("#field-tons .type", "int")
	if got := old.Texts("table.parties .name"); !slices.Equal(got, []string{"Locks", "tolls"}) {
		t.Errorf("the parties are %q", got)
	}
	if schema := portal.Page("/api/v1" + lifted + "@1.0.0/schema"); strings.Contains(schema.Body, "chamber") || schema.Header.Get("Cache-Control") != "no-cache" {
		t.Errorf("the first schema is %s, with %v", schema.Body, schema.Header)
	}

	fingerprint := portal.Page(lifted + "@1.0.0").Text(".fingerprint code")
	hits := portal.Page("/search?q=0x"+strings.ToUpper(fingerprint)).Attrs(".hit-head a", "href")
	if len(hits) != 1 || !strings.HasPrefix(hits[0], lifted+"@1.0.0+") {
		t.Errorf("the fingerprint %s finds %q", fingerprint, hits)
	}

	missing := portal.Get(lifted + "@3.0.0")
	missing.Has(".versions", "2.0.0", "1.0.0")
	if missing.Status != http.StatusNotFound {
		t.Errorf("an unknown version answers %d", missing.Status)
	}
	if pack := portal.Page(lifted + "/fixtures"); !strings.Contains(pack.Body, "older-version") {
		t.Error("the fixtures lack an older version")
	}
}

func TestEventLinksSurviveChanges(t *testing.T) {
	l := firstLock()
	repo := gittest.New(t, l.String())
	portal := serveRepository(t, repo.Dir)
	pinned := portal.Site.Current().Snapshot.Events[0].PinnedPath()
	_, state, _ := strings.Cut(pinned, "@")
	schema := portal.Page(pinned + "/schema")
	if got := schema.Header.Get("Cache-Control"); !strings.Contains(got, "immutable") {
		t.Errorf("a pinned schema is cached as %q", got)
	}

	l.fields = append(l.fields, "chamber:int")
	portal.Await(commit(repo, "Edit without raising", l))
	portal.Page(pinned).Has(".page-head .notice", "This is an earlier state", "Since then: 1 safe change")
	repo.Git("mv", "locks", "waterway")
	portal.Await(repo.Commit("Move"))
	l.file, l.name = "waterway/asyncapi.yaml", "VesselLifted"
	portal.Await(commit(repo, "Rename the event", l))
	l.service = "Waterway"
	portal.Await(commit(repo, "Rename the service", l))
	l.version, l.fields = "2.0.0", []string{"boat:string", "chamber:int"}
	portal.Await(commit(repo, "Release", l))

	const now = "/events/waterway/vessel-lifted"
	portal.Get(lifted).RedirectsTo(now)
	portal.Get("/events/locks/vessel-lifted@1.0.0/history?page=2").RedirectsTo(now + "@1.0.0/history?page=2")
	portal.Get(pinned + "/schema").RedirectsTo(now + "@" + state + "/schema")
	portal.Get("/services/locks").RedirectsTo("/services/waterway")
	if body := portal.Get("/api/v1/services/locks").Body; !strings.Contains(body, `"id": "waterway"`) {
		t.Errorf("the former service's JSON is %s", body)
	}
	for _, link := range []string{state, strings.Replace(state, "+", "%20", 1)} {
		page := portal.Page(now + "@" + link)
		page.Has("h1", "BoatLifted")
		page.Has("#field-tons")
		page.Lacks("#field-chamber")
	}
	portal.Page(now + "@1.0.0").Has("#field-chamber")
	portal.Page(now).Lacks("#field-tons")
	if got := portal.Page("/api/v1" + pinned + "/schema").Body; got != schema.Body {
		t.Errorf("the pinned schema was %s and is %s", schema.Body, got)
	}

	// The old name now goes to another event, and the pin still knows which was meant.
	other := firstLock()
	other.address, other.meaning, other.fields = "yard.lifts", "A crane has raised the boat.", []string{"crane:string"}
	portal.Await(commit(repo, "Reuse the name", other))
	portal.Page(lifted).Has("#field-crane")
	portal.Get(pinned).RedirectsTo(now + "@" + state)
}

func TestADeletedEventKeepsItsPage(t *testing.T) {
	l, next := firstLock(), firstLock()
	next.file, next.service, next.address, next.name, next.fields = "yard/asyncapi.yaml", "Yard", "yard.lifts", "HullRaised", []string{"hull:long"}
	repo := gittest.New(t, l.String()+next.String())
	l.contract = "deprecation: {sunset: 2026-01-01, replacedBy: yard/hull-raised}"
	commit(repo, "Deprecate", l)
	repo.Git("rm", "-rq", "locks")
	portal := serveRepository(t, repo.Dir)
	portal.Page(lifted).Has(".page-head .notice", "in a change that is not committed")

	portal.Await(repo.Commit("Close the locks"))
	page := portal.Page(lifted)
	page.Has(".page-head .notice", "Removed on", "by Depot team", "This was its last contract", "Replaced by HullRaised")
	page.Has("#field-tons")
	service := strings.Split(lifted, "/")[2]
	if got := portal.Get("/services/" + service).Header.Get("Location"); got != "/changes?service="+service {
		t.Errorf("the deleted service leads to %q", got)
	}
	if body := portal.Page("/api/v1" + lifted).Body; !strings.Contains(body, `"retired"`) {
		t.Errorf("the JSON reads %s", body)
	}
	for _, link := range page.Attrs("main a[href^='/']", "href") {
		if res := portal.Get(link); res.Status >= http.StatusBadRequest {
			t.Errorf("the link to %s answers %d", link, res.Status)
		}
	}
	if res := portal.Get("/events/locks/never-was"); res.Status != http.StatusNotFound {
		t.Errorf("an unknown event answers %d", res.Status)
	}
}

func TestUncommittedChangesAreShownAsSuch(t *testing.T) {
	l := firstLock()
	repo := gittest.New(t, l.String())
	portal := serveRepository(t, repo.Dir)
	before, _ := portal.Site.Current().Archive(t.Context())
	l.name, l.version, l.contract, l.fields = "VesselLifted", "1.1.0", "formerly: [boat-lifted]", append(l.fields, "chamber:int")
	_, document, _ := strings.Cut(l.String(), "\n")
	portal.Save(l.file, document)

	portal.Get(lifted + "@1.0.0").RedirectsTo("/events/locks/vessel-lifted@1.0.0")
	portal.Page("/events/locks/vessel-lifted@1.0.0").Lacks("#field-chamber")
	page := portal.Page("/events/locks/vessel-lifted")
	page.Has(".title-row", "not committed")
	page.Has(".changelog .uncommitted", "Version 1.1.0", "chamber")
	portal.Page("/branches").Has(".refs", "The work tree", "1 event")
	portal.Page("/compare?head=.").Has(".causes", "chamber")
	if after, _ := portal.Site.Current().Archive(t.Context()); after != before {
		t.Error("saving a file read the history again")
	}
}

func TestAShallowCloneSaysThatItsHistoryIsCut(t *testing.T) {
	repo, _ := canal(t)
	clone := t.TempDir()
	repo.Git("clone", "-q", "--depth", "1", "file://"+repo.Dir, clone)
	portal := serveRepository(t, clone)
	portal.Page(lifted).Has("#history", "This history is cut", "Oldest state in this clone")
	portal.Get(lifted+"@1.0.0").Has("main", "has no version", "This history is cut")
}

func TestWithoutGit(t *testing.T) {
	portal := webtest.Serve(t, firstLock().String(), web.Options{})
	page := portal.Page(portal.Site.Current().Snapshot.Events[0].PinnedPath())
	page.Has(".title-row", "pinned")
	page.Has("#history", "no git repository")
	portal.Page(lifted+"@1.0.0+000000000000").Has("main", "The state that this link pins is no longer known")
	for _, path := range []string{lifted + "@1.0.0+000000000000/schema", "/at/main/", "/branches", "/compare?head=main", "/api/v1/compare?base=main"} {
		if res := portal.Get(path); res.Status != http.StatusNotFound {
			t.Errorf("%s answers %d", path, res.Status)
		}
	}
}

func TestTheSampleComparesItsVersions(t *testing.T) {
	portal := webtest.Sample(t)
	page := portal.Page("/events/booking/shipment-booked")
	page.Has(".matrix")
	page.Has("#history .change-list", "breaking")
	review := portal.Page(page.Attrs(".versions .links a", "href")[0])
	review.Has(".causes.is-breaking", "Billing uses this field")
	if got := review.Texts("#hit .name"); !slices.Equal(got, []string{"Billing"}) {
		t.Errorf("those who must move are %q", got)
	}
}

func TestALongHistoryIsPaged(t *testing.T) {
	l := firstLock()
	repo := gittest.New(t, l.String())
	for i := range 27 {
		l.version = fmt.Sprintf("1.%d.0", i+1)
		commit(repo, "Raise", l)
	}
	portal := serveRepository(t, repo.Dir)
	last := portal.Page(lifted + "/history?page=2")
	if got := last.Texts(".changelog .name"); len(got) != 3 || got[2] != "Added as 1.0.0" {
		t.Errorf("the last page has %q", got)
	}
	page := portal.Page(lifted)
	if entries, cells := page.Find(".changelog > li").Length(), page.Find(".matrix tbody td").Length(); entries != 5 || cells != 12*12 {
		t.Errorf("the page has %d entries and %d cells", entries, cells)
	}
}
