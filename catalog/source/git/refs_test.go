package git_test

import (
	"errors"
	"os"
	"testing"

	"eventbook/catalog/source/git"
	"eventbook/catalog/source/git/gittest"
)

func TestOnlyCommitsOnBranchesAndTagsArePublished(t *testing.T) {
	repo := gittest.New(t, "-- a --\n1\n")
	first := repo.Git("rev-parse", "HEAD")
	repo.Git("tag", "-a", "-m", "Release", "v1")
	dropped := repo.Commit("Dropped")
	repo.Git("reset", "-q", "--hard", first)
	repo.Git("switch", "-q", "-c", "feature/x")
	tip := repo.Commit("Feature")
	repo.Write("-- a --\n2\n")
	repo.Git("stash", "-q")
	checkout, err := git.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"main": first, "v1": first, "feature/x": tip, tip[:10]: tip, "HEAD": tip} {
		if got, err := checkout.PublishedCommit(t.Context(), name); got != want {
			t.Errorf("%s is %q, %v", name, got, err)
		}
	}
	option := "--output=" + repo.Path("written")
	for _, name := range []string{dropped, "stash", repo.Git("rev-parse", "stash"), "main@{1}", ":/Dropped", option, "", "nothing"} {
		if got, err := checkout.PublishedCommit(t.Context(), name); !errors.Is(err, git.ErrUnknownRef) {
			t.Errorf("%q is %q, %v", name, got, err)
		}
	}
	if _, err := checkout.Revision(t.Context(), option); !errors.Is(err, git.ErrUnknownRef) {
		t.Errorf("an option is taken for a revision: %v", err)
	}
	if _, err := os.Stat(repo.Path("written")); err == nil {
		t.Error("a ref was read as an option")
	}
}
