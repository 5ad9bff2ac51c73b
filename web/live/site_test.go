package live_test

import (
	"context"
	"os"
	"testing"
	"time"

	"eventbook/catalog/source/git/gittest"
	"eventbook/search"
	"eventbook/web/live"
)

func contract(file, event string) string {
	return "-- " + file + " --\nasyncapi: 2.6.0\ninfo: {title: Port, version: 1.0.0}\n" +
		"channels: {ships: {subscribe: {message: {name: " + event + "}}}}\n"
}

func start(t *testing.T, dir string) *live.Site {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	site, err := live.Start(ctx, live.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		_ = site.Wait()
	})
	return site
}

// await returns the first edition whose only event has a name, which search must find too.
func await(t *testing.T, site *live.Site, name string) *live.Edition {
	t.Helper()
	for giveUp := time.After(time.Minute); ; {
		changed := site.Changed()
		if edition := site.Current(); edition != nil && len(edition.Snapshot.Events) == 1 && edition.Snapshot.Events[0].Name() == name {
			index, err := edition.Index(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if result, err := index.Search(t.Context(), search.Query{Text: name, Limit: 1}); err != nil || len(result.Hits) == 0 {
				t.Fatalf("search does not find %s: %v", name, err)
			}
			return edition
		}
		select {
		case <-changed:
		case <-giveUp:
			t.Fatalf("%s never showed", name)
		}
	}
}

func TestSavesPullsAndBranchSwitchesShow(t *testing.T) {
	origin := gittest.New(t, contract("api/port.yaml", "Docked"))
	clone := gittest.Folder(t, "")
	clone.Git("clone", "-q", origin.Dir, ".")
	site := start(t, clone.Dir)
	await(t, site, "Docked")

	clone.Write(contract("api/port.yaml", "Moored"))
	await(t, site, "Moored")

	clone.Git("switch", "-q", "-c", "next")
	clone.Git("rm", "-qf", "api/port.yaml")
	clone.Write(contract("new/deep/port.yaml", "Towed"))
	clone.Commit("Move")
	await(t, site, "Towed")

	clone.Git("switch", "-q", "main")
	await(t, site, "Docked")

	origin.Write(contract("api/port.yaml", "Sailed"))
	origin.Commit("Rename")
	clone.Git("pull", "-q")
	await(t, site, "Sailed")
}

func TestSaveByRenameReloadsWithoutGit(t *testing.T) {
	folder := gittest.Folder(t, contract("port.yaml", "Docked"))
	site := start(t, folder.Dir)
	first := await(t, site, "Docked")
	folder.Write(contract("port.yaml~", "Moored"))
	if err := os.Rename(folder.Path("port.yaml~"), folder.Path("port.yaml")); err != nil {
		t.Fatal(err)
	}
	await(t, site, "Moored")
	if first.Snapshot.Events[0].Name() != "Docked" {
		t.Error("an edition changed after it was published")
	}
}

func TestOriginNamesTheCommitAndTheEditLink(t *testing.T) {
	repo := gittest.New(t, contract("api/the port.yaml", "Docked"))
	repo.Git("remote", "add", "origin", "git@github.example.com:acme/events.git")
	got := await(t, start(t, repo.Path("api")), "Docked").Origin("the port.yaml", 3)
	want := live.Origin{Branch: "main", Commit: repo.Git("rev-parse", "HEAD"), EditURL: "https://github.example.com/acme/events/edit/main/api/the%20port.yaml#L3"}
	if got != want {
		t.Errorf("origin = %+v, want %+v", got, want)
	}
}

func TestAMissingFolderIsAnError(t *testing.T) {
	if _, err := live.Start(t.Context(), live.Options{Dir: gittest.Folder(t, "").Path("gone")}); err == nil {
		t.Error("no error")
	}
}
