package web_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"eventbook/catalog/history"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// twoRepositories is a root whose event Paid uses a type of the source "types".
type twoRepositories struct {
	t           *testing.T
	root, types *gittest.Repository
}

func tillDocument(fields string) string {
	return fmt.Sprintf(`-- till.yaml --
asyncapi: 2.6.0
info: {title: Till, version: 1.0.0}
channels:
  paid: {subscribe: {message: {name: Paid, payload: {properties: {sum: {$ref: 'https://example.com/money.json'}, %s}}}}}
`, fields)
}

func moneyType(field string) string {
	return fmt.Sprintf("-- types/money.json --\n{\"required\": [%q], \"properties\": {%[1]q: {\"type\": \"integer\"}}}", field)
}

func newTwoRepositories(t *testing.T) twoRepositories {
	r := twoRepositories{t: t, root: gittest.Folder(t, ""), types: gittest.Folder(t, "")}
	r.root.Git("init", "-q")
	r.types.Git("init", "-q")
	r.commit(r.types, 1, "Share money", moneyType("cents"))
	r.commit(r.root, 2, "Take money", tillDocument("")+
		"-- eventbook.yaml --\nsources: [{name: types, path: '"+r.types.Dir+"'}]\nrefs: {'https://example.com/': ~types/types}\n")
	return r
}

// commit dates a commit on a day of January.
func (r twoRepositories) commit(repo *gittest.Repository, day int, subject, files string) {
	repo.Write(files)
	repo.CommitAt(time.Date(2027, time.January, day, 12, 0, 0, 0, time.UTC), subject)
}

// start serves the catalog as after a restart.
func (r twoRepositories) start() *webtest.Portal {
	options := live.Options{Dir: r.root.Dir, Sources: source.Options{Cache: r.t.TempDir(), AllowPaths: []string{r.types.Dir}}}
	portal := webtest.Start(r.t, options, web.Options{})
	awaitEdition(r.t, portal.Site, func(*live.Edition) bool { return true })
	return portal
}

// pinnedSchema is a link that was handed out, with what it gave.
type pinnedSchema struct{ path, body string }

func (r twoRepositories) pin() pinnedSchema {
	portal := r.start()
	path := portal.Site.Current().Snapshot.Event("till/paid").PinnedPath()
	return pinnedSchema{path, portal.Page(path + "/schema").Body}
}

func (p pinnedSchema) holds(t *testing.T, portal *webtest.Portal) {
	t.Helper()
	if got := portal.Page(p.path + "/schema").Body; got != p.body {
		t.Errorf("%s was %s and is now %s", p.path, p.body, got)
	}
	if page := portal.Page(p.path).Text("main"); strings.Contains(page, "no longer known") {
		t.Errorf("the page of %s says that its pin is lost", p.path)
	}
}

func TestPinAndBreakSurviveAChangeInAnotherSource(t *testing.T) {
	t.Parallel()
	r := newTwoRepositories(t)
	pinned := r.pin()
	r.commit(r.types, 3, "Count in pence", moneyType("pence"))

	portal := r.start()
	pinned.holds(t, portal)
	portal.Page("/events/till/paid/history").Has(".changelog", "Count in pence", "breaking", "cents")
	if feed := portal.Page("/changes.atom").Body; !strings.Contains(feed, "Breaking: Paid") {
		t.Errorf("the feed lacks the break: %s", feed)
	}
}

func TestPinSurvivesACommitThatIsPushedLate(t *testing.T) {
	t.Parallel()
	r := newTwoRepositories(t)
	r.commit(r.root, 5, "Name the till", tillDocument("till: {}"))
	pinned := r.pin()
	// By the dates, the till was never named while money had cents.
	r.commit(r.types, 4, "Count in pence", moneyType("pence"))
	pinned.holds(t, r.start())
}

func TestPinSurvivesAMoveBetweenSources(t *testing.T) {
	t.Parallel()
	for name, days := range map[string]struct{ added, removed int }{"added first": {4, 5}, "removed first": {5, 4}} {
		t.Run(name, func(t *testing.T) {
			r := newTwoRepositories(t)
			first := r.pin()
			r.commit(r.root, 3, "Name the till", tillDocument("till: {}"))
			second := r.pin()
			if err := os.Remove(r.root.Path("till.yaml")); err != nil {
				t.Fatal(err)
			}
			r.commit(r.root, days.removed, "Give the till away", "")
			r.commit(r.types, days.added, "Take the till over", tillDocument("till: {}"))
			r.commit(r.types, 6, "Name the clerk", tillDocument("till: {}, clerk: {}"))

			portal := r.start()
			first.holds(t, portal)
			second.holds(t, portal)
			changes := portal.Page("/changes").Text("main")
			if strings.Contains(changes, "Give the till away") || strings.Contains(changes, "Take the till over") {
				t.Errorf("the move shows as a change: %s", changes)
			}
		})
	}
}

func TestHistoryFollowsASubmodule(t *testing.T) {
	types := gittest.New(t, moneyType("cents"))
	root := gittest.New(t, strings.Replace(tillDocument(""), "https://example.com/", "shared/types/", 1))
	root.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", types.Dir, "shared")
	root.Commit("Share money")
	pinned := "/api/v1/events/till/paid@1.0.0+" + loadtest.Snapshot(t, moneyType("cents")+"\n"+
		strings.Replace(tillDocument(""), "https://example.com/", "types/", 1)).Event("till/paid").Pin() + "/schema"

	types.Write(moneyType("pence"))
	types.Commit("Count pence")
	root.Git("-C", "shared", "pull", "-q")
	root.Commit("Take the new money")

	portal := serveRepository(t, root.Dir)
	if feed := portal.Get("/changes.atom").Body; !strings.Contains(feed, "Breaking: Paid") || !strings.Contains(feed, "Take the new money") {
		t.Errorf("the feed lacks the break: %s", feed)
	}
	if schema := portal.Get(pinned).Body; !strings.Contains(schema, "cents") {
		t.Errorf("the pinned schema is %s", schema)
	}
}

func TestHistoryFollowsASubmoduleWithinASubmodule(t *testing.T) {
	const allowFiles = "protocol.file.allow=always"
	types, shared := gittest.New(t, moneyType("cents")), gittest.New(t, "-- README.md --\nShared files.\n")
	shared.Git("-c", allowFiles, "submodule", "add", "-q", types.Dir, "inner")
	shared.Commit("Take the types")
	root := gittest.New(t, strings.Replace(tillDocument(""), "https://example.com/", "shared/inner/types/", 1))
	root.Git("-c", allowFiles, "submodule", "add", "-q", shared.Dir, "shared")
	root.Git("-c", allowFiles, "submodule", "update", "-q", "--init", "--recursive")
	root.Commit("Share money")

	types.Write(moneyType("pence"))
	types.Commit("Count pence")
	shared.Git("-C", "inner", "pull", "-q")
	shared.Commit("Take the new types")
	root.Git("-C", "shared", "-c", allowFiles, "pull", "-q", "--recurse-submodules")
	root.Commit("Take the new money")

	if feed := serveRepository(t, root.Dir).Get("/changes.atom").Body; !strings.Contains(feed, "Breaking: Paid") || !strings.Contains(feed, "Take the new money") {
		t.Errorf("the feed lacks the break: %s", feed)
	}
}

func TestAPinWhoseFilesABloblessCloneLacksSaysSo(t *testing.T) {
	till := strings.Replace(tillDocument(""), "https://example.com/", "types/", 1)
	origin := gittest.New(t, moneyType("cents")+"\n"+till)
	pinned := "/api/v1/events/till/paid@1.0.0+" + loadtest.Snapshot(t, moneyType("cents")+"\n"+till).Event("till/paid").Pin() + "/schema"
	origin.Write(moneyType("pence"))
	origin.Commit("Count pence")
	origin.Git("config", "uploadpack.allowFilter", "true")
	clone, cache := t.TempDir(), history.Cache{Dir: t.TempDir()}
	origin.Git("clone", "-q", "--filter=blob:none", "file://"+origin.Dir, clone)
	origin.Git("-C", clone, "remote", "set-url", "origin", origin.Path("gone"))

	// The cache knows the pin from a whole clone.
	webtest.Start(t, live.Options{Dir: origin.Dir, HistoryCache: cache}, web.Options{}).Get("/changes.atom")
	answer := webtest.Start(t, live.Options{Dir: clone, HistoryCache: cache}, web.Options{}).Get(pinned)
	if answer.Status != http.StatusServiceUnavailable || !strings.Contains(answer.Body, "this clone lacks") {
		t.Errorf("the answer is %d: %s", answer.Status, answer.Body)
	}
}
