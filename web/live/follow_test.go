package live_test

import (
	"context"
	"log/slog"
	"os"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web/live"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// awaitEdition returns the first edition that has a property.
func awaitEdition(site *live.Site, holds func(*live.Edition) bool) *live.Edition {
	for {
		changed := site.Changed()
		if edition := site.Current(); edition != nil && holds(edition) {
			return edition
		}
		<-changed
	}
}

// git-sync checks each commit out in a new work tree, swaps a link, and deletes the old tree.
func TestSwappedLinkIsFollowed(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, contract("api/port.yaml", "Docked")+"-- eventbook.yaml --\nsources: [api]\n")
	volume := gittest.Folder(t, "")
	publish := func(name string) {
		repo.Git("worktree", "add", "-q", "--detach", volume.Path(name))
		check(t, os.Symlink(name, volume.Path("next")))
		check(t, os.Rename(volume.Path("next"), volume.Path("current")))
	}
	publish("first")
	site := start(t, volume.Path("current"))
	await(t, site, "Docked")

	repo.Write(contract("api/port.yaml", "Moored"))
	repo.Commit("Rename")
	publish("second")
	repo.Git("worktree", "remove", volume.Path("first"))
	archive, err := await(t, site, "Moored").Archive(t.Context())
	check(t, err)
	if latest := archive.Entries[0].Commit.Subject; latest != "Rename" {
		t.Errorf("the latest change is %q", latest)
	}

	volume.Write(contract("second/api/port.yaml", "Towed"))
	await(t, site, "Towed")
}

func TestGitInitAfterTheStartIsNoticed(t *testing.T) {
	t.Parallel()
	folder := gittest.Folder(t, contract("port.yaml", "Docked"))
	site := start(t, folder.Dir)
	if await(t, site, "Docked").HasHistory() {
		t.Fatal("a plain folder has a history")
	}
	folder.Git("init", "-q")
	folder.Commit("Start")
	archive, err := awaitEdition(site, (*live.Edition).HasHistory).Archive(t.Context())
	check(t, err)
	if len(archive.Changelog("port/docked")) != 1 {
		t.Errorf("the history has %d entries, want the first commit's", len(archive.Entries))
	}

	check(t, os.RemoveAll(folder.Path(".git")))
	awaitEdition(site, func(e *live.Edition) bool { return !e.HasHistory() })
}

// logLines passes on each line that is logged.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestFailureIsLoggedAgainAfterARecovery(t *testing.T) {
	t.Parallel()
	parent := gittest.Folder(t, contract("api/port.yaml", "Docked"))
	lines := make(logLines, 100)
	ctx, stop := context.WithCancel(t.Context())
	site, err := live.Start(ctx, live.Options{Dir: parent.Path("api"), Logger: slog.New(slog.NewTextHandler(lines, nil))})
	check(t, err)
	defer func() {
		stop()
		_ = site.Wait()
	}()
	await(t, site, "Docked")
	for _, name := range []string{"Moored", "Towed"} {
		check(t, os.Rename(parent.Path("api"), parent.Path("away")))
		for line := range lines {
			if strings.Contains(line, "does not exist") {
				break
			}
		}
		parent.Write(contract("away/port.yaml", name))
		check(t, os.Rename(parent.Path("away"), parent.Path("api")))
		await(t, site, name)
	}
}
