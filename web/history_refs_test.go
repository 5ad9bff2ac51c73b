package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

func TestCompareTakesAncestors(t *testing.T) {
	t.Parallel()
	l := firstLock()
	repo := gittest.New(t, l.String())
	l.fields = append(l.fields, "chamber:int")
	commit(repo, "Name the chamber", l)
	repo.Git("branch", "release/2")
	l.fields = append(l.fields, "keeper:string")
	commit(repo, "Name the keeper", l)
	portal := serveRepository(t, repo.Dir)

	portal.Page("/compare?base=main~2&head=main").Has(".causes", "chamber", "keeper")
	if changes := portal.Page("/compare?base=HEAD%5E&head=HEAD").Text(".causes"); !strings.Contains(changes, "keeper") || strings.Contains(changes, "chamber") {
		t.Errorf("the last commit's changes read %q", changes)
	}
	ancestor := portal.Page("/at/main~2" + lifted)
	ancestor.Has(".preview-banner", "main~2")
	portal.Page(ancestor.Find(".preview-banner a").AttrOr("href", ""))
	// A branch of that name wins over an ancestor.
	portal.Page("/at/release~2" + lifted).Has("#field-chamber")
	portal.Page("/at/release~2~1" + lifted).Lacks("#field-chamber")
	for path, spelled := range map[string]string{"release~2": "release/2", "release%2F2": "release/2", "release~2~1": "release/2~1", "release~2%5E": "release/2^"} {
		portal.Page("/at/"+path+"/").Has(".preview-banner", "Preview of "+spelled+" at")
		portal.Page("/compare?head=main&base="+path).Has("h1", spelled+" → main")
	}
	if res := portal.Get("/at/main~9/"); res.Status != http.StatusNotFound {
		t.Errorf("an ancestor before the first commit answers %d", res.Status)
	}
}

func TestSquashMergedBranchIsNotListed(t *testing.T) {
	t.Parallel()
	day := func(n int) time.Time { return time.Date(2027, time.January, n, 0, 0, 0, 0, time.UTC) }
	first, l := firstLock(), firstLock()
	repo := gittest.Folder(t, first.String())
	repo.Git("init", "-q", "-b", "main")
	repo.CommitAt(day(1), "Start")
	repo.Git("switch", "-q", "-c", "chamber")
	l.fields = append(l.fields, "chamber:int")
	repo.Write(l.String())
	repo.CommitAt(day(2), "Name the chamber")
	repo.Git("switch", "-q", "main")
	repo.Git("merge", "-q", "--squash", "chamber")
	repo.CommitAt(day(3), "Squash")
	l.fields = append(l.fields, "keeper:string")
	repo.Write(l.String())
	repo.CommitAt(day(4), "Name the keeper")
	repo.Git("switch", "-q", "-c", "undo")
	repo.Write(first.String())
	repo.CommitAt(day(5), "Go back to the start")
	repo.Git("switch", "-q", "main")

	site := serveRepository(t, repo.Dir).Site
	refs, err := site.Repository().Refs(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	branches, err := site.Repository().Branches(t.Context(), refs)
	if err != nil || len(branches) != 1 || branches[0].Name != "undo" {
		t.Errorf("the open branches are %v, want only undo: %v", branches, err)
	}
}

func TestOpenHistoryPageFollowsACommit(t *testing.T) {
	l := firstLock()
	repo := gittest.New(t, l.String())
	l.fields = append(l.fields, "chamber:int")
	repo.Write(l.String())
	portal := webtest.Start(t, live.Options{Dir: repo.Dir}, web.Options{LiveReload: true})
	tab := chromium.Open(t, portal.URL+lifted+"/history")
	repo.Commit("Name the chamber")
	tab.Until(`document.body.innerText.includes("Name the chamber")`)
}
