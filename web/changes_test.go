package web_test

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/blog/atom"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// editLock commits replacements in the lock's contract, at noon on a day of December 2026.
func editLock(t *testing.T, repo *gittest.Repository, day int, subject string, pairs ...string) {
	t.Helper()
	old, err := os.ReadFile(repo.Path("lock.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	repo.Write("-- lock.yaml --\n" + strings.NewReplacer(pairs...).Replace(string(old)))
	t.Setenv("GIT_COMMITTER_DATE", fmt.Sprintf("2026-12-%02dT12:00:00Z", day))
	repo.Commit(subject)
}

func newCanal(t *testing.T) *gittest.Repository {
	t.Helper()
	t.Setenv("GIT_COMMITTER_DATE", "2026-12-01T12:00:00Z")
	return gittest.New(t, canalFiles(t))
}

// busyCanal has a commit of every kind.
func busyCanal(t *testing.T) *gittest.Repository {
	t.Helper()
	repo := newCanal(t)
	editLock(t, repo, 2, "Add a boat", "      LampLit:", "      BoatSeen: {x-contract: {version: 1.0.0, meaning: A boat came.}}\n      LampLit:")
	editLock(t, repo, 2, "Count <b>gates</b>", "gate: {type: string}", "gate: {type: integer}")
	editLock(t, repo, 3, "Reword", "A boat came.", "A boat left.")
	editLock(t, repo, 4, "Raise", "version: 1.0.0, meaning", "version: 1.1.0, meaning")
	editLock(t, repo, 5, "Deprecate", "meaning: A boat", "deprecation: {sunset: 2027-09-01}, meaning: A boat")
	editLock(t, repo, 6, "Rename", "LampLit: {x-contract: {", "LampShone: {x-contract: {formerly: [lamp-lit], ")
	editLock(t, repo, 7, "Remove", "      GateOpened:\n        x-contract:\n          deprecation:", "      #")
	return repo
}

// serveRead serves a checkout whose history has been read.
func serveRead(t *testing.T, dir string) *webtest.Portal {
	t.Helper()
	return webtest.Start(t, live.Options{Dir: dir}, web.Options{})
}

func atomOf(t *testing.T, portal *webtest.Portal, query string) *atom.Feed {
	t.Helper()
	parsed := &atom.Feed{}
	if err := xml.Unmarshal([]byte(portal.Page("/changes.atom?"+query).Body), parsed); err != nil {
		t.Fatal(err)
	}
	return parsed
}

func titlesAndIDs(feed *atom.Feed) (titles, ids []string) {
	for _, entry := range feed.Entry {
		titles, ids = append(titles, entry.Title), append(ids, entry.ID)
	}
	return titles, ids
}

func TestChangesPageListsEachCommit(t *testing.T) {
	portal := serveRead(t, busyCanal(t).Dir)
	const (
		removed = "Breaking: GateOpened 1.0.0, removed"
		renamed = "Breaking: LampShone 1.0.0, renamed"
		retyped = "Breaking: GateMoved 1.0.0, edited"
		bell    = `Bell, "rung"; <b>\n END:VEVENT 1.0.0, new event`
		opened  = "GateOpened 1.0.0, new event"
	)
	boat := []string{"BoatSeen 1.1.0, deprecation announced", "BoatSeen 1.1.0, new version", "Meaning changed: BoatSeen 1.0.0, edited", "BoatSeen 1.0.0, new event"}
	for query, want := range map[string][]string{
		"event=lock/boat-seen":             boat,
		"event=lock/lamp-lit":              {renamed, "LampLit 1.0.0, new event"},
		"event=lock/gate-opened":           {removed, opened},
		"team=tolls":                       {removed, bell, opened},
		"subscriber=log-book":              {retyped, "GateMoved 1.0.0, new event"},
		"service=lock&impact=breaking":     {removed, renamed, retyped},
		"owner=keepers&impact=deprecation": boat[:1],
		"team=keepers":                     nil,
	} {
		if titles, _ := titlesAndIDs(atomOf(t, portal, query)); !cmp.Equal(want, titles) {
			t.Errorf("%s: the feed has %q, want %q", query, titles, want)
		}
		if listed := portal.Page("/changes?" + query).Find(".deed").Length(); listed != len(want) {
			t.Errorf("%s: the page lists %d, want %d", query, listed, len(want))
		}
	}
	page := portal.Page("/changes")
	page.Has(".news > li:nth-child(6)", "2 December 2026", "Count <b>gates</b>", "Add a boat")
	page.Has(".news > li:nth-child(6) .deed.error", "GateMoved", "breaking", "integer")
	page.Has(".news > :first-child .deed.error", "GateOpened", "removed Breaking")
	portal.Page("/events/lock/boat-seen").Has(`link[rel=alternate][href="/changes.atom?event=lock%2Fboat-seen"]`)

	feed := atomOf(t, portal, "event=GateMoved")
	entry := feed.Entry[0]
	got := []string{string(feed.Updated), feed.Link[1].Href, string(entry.Updated), entry.Link[0].Href, entry.Author.Name, portal.Page("/changes.atom?event=GateMoved").Find("entry category").AttrOr("term", "")}
	want := []string{"2026-12-02T12:00:00Z", portal.URL + "/changes.atom?event=lock%2Fgate-moved", "2026-12-02T12:00:00Z", portal.URL + "/events/lock/gate-moved", "Depot team", "breaking"}
	if !cmp.Equal(want, got) || !strings.Contains(entry.Content.Body, "Count &lt;b&gt;gates") {
		t.Errorf("%s\n%s", cmp.Diff(want, got), entry.Content.Body)
	}
	portal.Crawl("/")

	tab := chromium.Open(t, portal.URL+"/changes")
	tab.CheckAccessibility()
	tab.Visit(portal.URL + "/deprecations?team=pilots")
	tab.CheckAccessibility()
	tab.Until(`document.querySelector("[data-subscription]").dataset.copy === location.origin + "/deprecations.ics?team=pilots"`)
}

func TestSubscriptionsOutliveEdits(t *testing.T) {
	// The two repositories must begin with the same commit, even if a second passes between them.
	t.Setenv("GIT_AUTHOR_DATE", "2026-12-01T12:00:00Z")
	repo := newCanal(t)
	const query = "event=lock/gate-opened"
	before := serveRead(t, repo.Dir)
	calendar := calendarOf(t, before.Page("/deprecations.ics?"+query).Body)
	_, ids := titlesAndIDs(atomOf(t, before, query))

	moved := newCanal(t)
	editLock(t, moved, 2, "Wait longer", "2027-06-30", "2027-08-31")
	editLock(t, moved, 3, "Rename", "GateOpened:\n        x-contract:", "GateOpened:\n        x-contract:\n          id: gate-swung\n          formerly: [gate-opened]")
	moved.Git("mv", "lock.yaml", "sluice.yaml")
	moved.Commit("Move")
	after := serveRead(t, moved.Dir)
	later := calendarOf(t, after.Page("/deprecations.ics?"+query).Body)
	got := slices.Concat(property(later, "UID"), property(later, "DTSTART"), property(calendar, "SEQUENCE"), property(later, "SEQUENCE"), property(later, "DTSTAMP"))
	if diff := cmp.Diff(append(property(calendar, "UID"), "20270831", "0", "2", "20261203T120000Z"), got); diff != "" {
		t.Error(diff)
	}
	if _, laterIDs := titlesAndIDs(atomOf(t, after, query)); len(slices.Compact(laterIDs)) != 3 || !cmp.Equal(laterIDs[2:], ids) {
		t.Errorf("the ids were %q, and are %q", ids, laterIDs)
	}
}

func TestLargeCommitIsSummarised(t *testing.T) {
	repo := newCanal(t)
	var many strings.Builder
	for i := range 120 {
		fmt.Fprintf(&many, "      Added%d: {}\n", i)
	}
	editLock(t, repo, 2, "Import", "      LampLit:", many.String()+"      LampLit:", "gate: {type: string}", "gate: {type: integer}")
	portal := serveRead(t, repo.Dir)
	page := portal.Page("/changes")
	page.Has(".news > :first-child .deed:first-of-type", "GateMoved", "breaking")
	page.Has(".deeds footer", "Edited: 1 · New event: 120", "All 121 changes")
	portal.Page(page.Attrs(".deeds footer a", "href")[0]+"&page=3").Has(".pager", "101–121 of 121")
	titles, ids := titlesAndIDs(atomOf(t, portal, ""))
	if page.Find(".deed").Length() != 15 || len(titles) != 6 || titles[0] != "Breaking: 121 changes to events, in “Import”" {
		t.Errorf("the page has %d entries, and the feed %q", page.Find(".deed").Length(), titles)
	}
	if titles, own := titlesAndIDs(atomOf(t, portal, "event=lock/added7")); !cmp.Equal(titles, []string{"Added7 1.0.0, new event"}) || own[0] != ids[0] {
		t.Errorf("one event's feed has %q, as %q", titles, own)
	}
}

func TestMissingHistoryIsReported(t *testing.T) {
	plain := webtest.Serve(t, canalFiles(t), web.Options{})
	plain.Page("/changes").Has(".blank", "not in a repository")
	plain.Page("/deprecations").Lacks(`[href^="/changes.atom"]`)
	if titles, _ := titlesAndIDs(atomOf(t, plain, "")); !cmp.Equal(titles, []string{"This catalog has no history"}) {
		t.Errorf("without git the feed has %q", titles)
	}

	clone := filepath.Join(t.TempDir(), "clone")
	repo := busyCanal(t)
	repo.Git("clone", "-q", "--depth=2", "file://"+repo.Dir, clone)
	shallow := serveRead(t, clone)
	shallow.Page("/changes").Has("main", "This clone is shallow", "1 change in 1 commit")
	if feed := atomOf(t, shallow, ""); len(feed.Entry) != 1 || !strings.Contains(shallow.Page("/changes.atom").Find("subtitle").Text(), "shallow") {
		t.Errorf("a shallow clone's feed is %+v", feed)
	}
}

// holdLog puts a git on the path whose log waits until release is called.
func holdLog(t *testing.T) (release func()) {
	t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	bin := gittest.Folder(t, "")
	script := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in *--first-parent*) until [ -e %q ]; do sleep 0.05; done;; esac\nexec %q \"$@\"\n", bin.Path("released"), git)
	if err := os.WriteFile(bin.Path("git"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin.Dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() { bin.Write("-- released --\n") }
}

func TestPendingHistoryIsNotCached(t *testing.T) {
	repo, release := newCanal(t), holdLog(t)
	site, err := live.Start(t.Context(), live.Options{Dir: repo.Dir})
	if err == nil {
		_, err = site.First(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	portal := webtest.Over(t, site, web.Options{BaseURL: &url.URL{Scheme: "https", Host: "example.com"}, MinWait: webtest.AsInProduction})
	// A request whose time is up stands for one that has waited as long as it will.
	ended, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	hurried := func(path string) *httptest.ResponseRecorder {
		recorder := httptest.NewRecorder()
		portal.Handler.ServeHTTP(recorder, httptest.NewRequestWithContext(ended, http.MethodGet, path, nil))
		return recorder
	}
	for _, path := range []string{"/changes.atom", "/deprecations.ics"} {
		if res := hurried(path); res.Code != http.StatusServiceUnavailable || res.Header().Get("Retry-After") == "" {
			t.Errorf("%s answers %d, %v", path, res.Code, res.Header())
		}
	}
	portal.Get("/changes", "Accept-Encoding: identity").Has(".blank", "still being read")

	release()
	if _, err := portal.Site.Current().Archive(t.Context()); err != nil {
		t.Fatal(err)
	}
	portal.Get("/changes", "Accept-Encoding: identity").Has(".deed", "GateMoved")
	if len(atomOf(t, portal, "").Entry) != 5 || !strings.Contains(portal.Page("/deprecations.ics").Body, "SEQUENCE") {
		t.Error("an answer from before the history was read has been kept")
	}
}

func TestTheLatestChangesShowWhileOlderOnesAreRead(t *testing.T) {
	state := func(n int) string {
		name := "Overflowed"
		if n >= 30 {
			name = "Spilled"
		}
		return fmt.Sprintf(`-- weir.yaml --
asyncapi: 2.6.0
info: {title: Weir, version: 1.%d.0}
channels:
  w: {subscribe: {message: {name: %s, payload: {properties: {level: {type: number}}}}}}
  x: {subscribe: {message: {oneOf: [{name: Opened}, {name: Closed}, {name: Cleaned}]}}}
`, n, name)
	}
	repo := gittest.New(t, state(0))
	oldest := repo.Git("rev-parse", "HEAD:weir.yaml")
	for n := 1; n < 40; n++ {
		repo.Write(state(n))
		repo.Commit(fmt.Sprint("Release ", n))
	}
	options := web.Options{BaseURL: &url.URL{Scheme: "https", Host: "example.com"}}
	wholeFeed := webtest.Start(t, live.Options{Dir: repo.Dir}, options).Page("/changes.atom").Body
	// Git waits at a pipe that stands in the place of the oldest state.
	object := repo.Path(".git/objects/" + oldest[:2] + "/" + oldest[2:])
	if err := errors.Join(os.Remove(object), exec.Command("mkfifo", object).Run()); err != nil {
		t.Fatal(err)
	}
	site, err := live.Start(t.Context(), live.Options{Dir: repo.Dir})
	if err != nil {
		t.Fatal(err)
	}
	for site.Current() == nil || site.Current().PartialArchive() == nil {
		time.Sleep(time.Millisecond)
	}
	t.Cleanup(func() {
		if pipe, err := os.OpenFile(object, os.O_RDWR, 0); err == nil {
			_ = errors.Join(os.Remove(object), pipe.Close())
		}
	})

	portal := webtest.Over(t, site, options)
	page := portal.Get("/changes", "Accept-Encoding: identity")
	page.Has(".news", "Release 39")
	page.Has("main", "missing here so far: 8 earlier commits")
	if diff := cmp.Diff(wholeFeed, portal.Page("/changes.atom").Body); diff != "" {
		t.Errorf("the feed differs from that of the whole history:\n%s", diff)
	}
	portal.Get("/events/weir/overflowed").RedirectsTo("/events/weir/spilled")
	portal.Get("/e/Overflowed").RedirectsTo("/events/weir/spilled")

	// One event's changes do not fill a feed yet, and a name may be older than what has been read.
	for _, path := range []string{"/changes.atom?event=weir/opened", "/events/weir/flooded"} {
		ctx, cancel := context.WithTimeout(t.Context(), 0)
		recorder := httptest.NewRecorder()
		portal.Handler.ServeHTTP(recorder, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil))
		cancel()
		if recorder.Code != http.StatusServiceUnavailable {
			t.Errorf("%s answers %d", path, recorder.Code)
		}
	}
}
