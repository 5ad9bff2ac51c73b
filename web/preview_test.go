package web_test

import (
	"bytes"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	changes "eventbook/catalog/check/change"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/report"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// proposal has a branch that changes a meaning and a type, and adds a field.
// Main has gone on meanwhile. The texts are the files at the fork and at the tip.
func proposal(t *testing.T) (repo *gittest.Repository, fork, tip string) {
	l, tolls := firstLock(), listener("tolls", "uses: [tons]", "{name: tons, type: int}")
	fork = l.String() + tolls
	repo = gittest.New(t, fork+"-- deploy/settings.json --\n{\"port\": 8080}\n")
	repo.Git("tag", "v1")
	repo.Git("switch", "-qc", "feature/weights")
	l.meaning, l.fields = "The boat has entered the chamber.", []string{"boat:string", "tons:double", "sluice:int"}
	commit(repo, "Weigh exactly", l)
	repo.Git("switch", "-qc", "chore", "main")
	repo.Write("-- deploy/settings.json --\n{\"port\": 9090}\n-- README.md --\nHello.\n")
	repo.Commit("Change the port")
	repo.Git("switch", "-q", "main")
	repo.Write(listener("board", "", "{name: boat, type: string}"))
	repo.Commit("Add a departure board")
	return repo, fork, l.String() + tolls
}

func TestAPreviewIsTheWholePortal(t *testing.T) {
	repo, _, _ := proposal(t)
	portal := webtest.Start(t, live.Options{Dir: repo.Dir}, web.Options{BaseURL: &url.URL{Path: "/book"}, LiveReload: true})
	const at = "/book/at/feature~weights"
	page := portal.Page("/book/at/feature%2Fweights" + lifted)
	page.Has("#field-sluice")
	page.Has(".banner", "Preview of feature/weights")
	page.Lacks("html[data-reload]")
	if got := page.Attrs(".banner a", "href"); !slices.Equal(got, []string{"/book/compare?base=&head=feature/weights", "/book" + lifted}) {
		t.Errorf("the banner leads to %q", got)
	}
	portal.Page(lifted).Lacks("#field-sluice")
	portal.Get("/at/feature~weights").RedirectsTo(at + "/")
	portal.Page(at+lifted+"/history").Has(".changelog", "Weigh exactly")
	if body := portal.Page(at + "/api/v1/search?q=sluice").Body; !strings.Contains(body, at+lifted) {
		t.Errorf("search in the preview gives %s", body)
	}
	if pages := portal.Crawl(at+"/", "/book/assets/"); len(pages) < 15 {
		t.Errorf("the crawl found only %d pages", len(pages))
	}

	repo.Git("branch", "-f", "feature/weights", "v1")
	portal.Page(at + lifted).Lacks("#field-sluice")
	portal.Page("/at/"+repo.Git("rev-parse", "--short", "v1")+"/").Has(".banner", "Preview of commit")
}

func TestAPreviewReachesOnlyWhatIsPublishedAndUsed(t *testing.T) {
	repo, _, _ := proposal(t)
	dropped := repo.Git("rev-parse", "chore")
	repo.Git("branch", "-qD", "chore")
	portal := serveRepository(t, repo.Dir)
	written := repo.Path("written")
	option := url.PathEscape("--output=" + written)
	for _, path := range []string{
		"/at/nowhere/", "/at/" + dropped + "/", "/at/--all/", "/at/" + option + "/", "/at/HEAD@%7B1%7D/",
		"/compare?head=" + option, "/compare?base=--all", "/api/v1/compare?head=" + dropped, "/at/nowhere/api/v1/catalog",
	} {
		if res := portal.Get(path); res.Status != http.StatusNotFound || !strings.Contains(res.Body, "There is no branch or tag") {
			t.Errorf("%s answers %d: %s", path, res.Status, res.Text("main"))
		}
	}
	if _, err := os.Stat(written); err == nil {
		t.Error("git took a ref for an option")
	}
	portal.Page("/at/v1/files/locks/asyncapi.yaml")
	if res := portal.Get("/at/v1/files/deploy/settings.json"); res.Status != http.StatusNotFound {
		t.Errorf("a file that the catalog does not use answers %d", res.Status)
	}
}

func TestTodaysExcludeWithdrawsAFileFromEveryRefAndFromHistory(t *testing.T) {
	repo, _, _ := proposal(t)
	repo.Git("rm", "-rq", "tolls", "board")
	repo.Commit("Drop the subscribers")
	portal := serveRepository(t, repo.Dir)
	pinned := portal.Site.Current().Snapshot.Events[0].PinnedPath()
	paths := []string{lifted, pinned, lifted + "@1.0.0/schema", "/api/v1" + lifted + "/history", "/at/v1/files/locks/asyncapi.yaml"}
	for _, path := range paths {
		portal.Page(path)
	}
	portal.Save("eventbook.yaml", "exclude: [locks/**]\n")
	for _, path := range append(paths, "/at/v1"+lifted+"/history") {
		if res := portal.Get(path); res.Status != http.StatusNotFound {
			t.Errorf("%s answers %d", path, res.Status)
		}
	}
	for _, path := range []string{"/at/v1/api/v1/catalog", "/at/v1/api/v1/search?q=chamber", "/compare?head=feature/weights", "/compare?base=v1", "/branches"} {
		if body := portal.Page(path).Body; strings.Contains(body, "the chamber") || strings.Contains(body, "locks/") {
			t.Errorf("%s shows what is withdrawn", path)
		}
	}
}

func TestTheReviewOfABranch(t *testing.T) {
	repo, fork, tip := proposal(t)
	portal := serveRepository(t, repo.Dir)
	page := portal.Page("/compare?head=feature/weights")
	page.Has("h1", "main → feature/weights")
	page.Has(".outcome.error", "2 changes fail the review")
	if got := page.Attrs("main section", "id"); !slices.Equal(got, []string{"meaning", "breaking", "proposed", "questions", "safe", "hit", "compatibility"}) {
		t.Errorf("the sections are %q", got)
	}
	page.Has("#meaning ins", "entered")
	page.Has("#breaking .who", "tolls", "uses this field")
	page.Has("#hit", "tolls team", "tolls@example.com")
	page.Has("#compatibility pre", "tons")
	portal.Page(strings.TrimSuffix(page.Attrs("#safe .name", "href")[0], "#field-sluice")).Has("#field-sluice")

	var want bytes.Buffer
	base := changes.Base{Fork: loadtest.Snapshot(t, fork), Tip: loadtest.Snapshot(t, fork+listener("board", "", "{name: boat, type: string}"))}
	head := loadtest.Snapshot(t, tip)
	diff := changes.CompareToBase(base, head, webtest.Today)
	if err := (report.Review{Report: diff, Design: design.OfChange(diff, base, head, webtest.Today)}).Write(&want, report.JSON); err != nil {
		t.Fatal(err)
	}
	if got := portal.Page("/api/v1/compare?base=main&head=feature~weights").Body; got != want.String() {
		t.Errorf("the JSON is\n%s\nand that of diff\n%s", got, &want)
	}

	portal.Page("/compare?base=main&head=v1").Has("main", "No contract changes", "main already holds all of v1")
	portal.Page("/compare").Has("form datalist option[value='feature/weights']")
	if got := portal.Page("/branches").Texts(".refs .name"); !slices.Equal(got, []string{"feature/weights", "v1"}) {
		t.Errorf("the branches and tags are %q", got)
	}
}

func TestABranchThatChangesOnlyTheConfigurationIsListed(t *testing.T) {
	repo, _ := canal(t)
	repo.Git("switch", "-qc", "hide")
	repo.Write("-- eventbook.yaml --\nexclude: ['**']\n")
	repo.Commit("Hide everything")
	repo.Git("switch", "-q", "main")
	serveRepository(t, repo.Dir).Page("/branches").Has(".refs", "hide", "eventbook.yaml")
}

func TestTheReviewOfTwoVersions(t *testing.T) {
	repo, _ := canal(t)
	portal := serveRepository(t, repo.Dir)
	page := portal.Page("/compare?base=locks/boat-lifted@1.0.0&head=locks/boat-lifted@1.2.0")
	page.Has("h1", "BoatLifted 1.0.0 → BoatLifted 1.2.0")
	page.Has("#safe", "chamber", "keeper")
	page.Lacks("#breaking")
	portal.Page("/compare?base=locks/boat-lifted@1.2.0").Has("#breaking", "tons", "tolls")
	for query, status := range map[string]int{"base=locks/boat-lifted@9": http.StatusNotFound, "base=locks/boat-lifted@1.0.0&head=main": http.StatusBadRequest} {
		if res := portal.Get("/compare?" + query); res.Status != status {
			t.Errorf("%s answers %d", query, res.Status)
		}
	}
}
