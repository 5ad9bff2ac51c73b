package tree_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"eventbook/catalog/source/git/gittest"
	"eventbook/catalog/source/tree"
)

const files = `
-- .gitignore --
*.secret
/build/
-- api/a.yaml --
a
-- api/key.secret --
key
-- api/.gitignore --
local.yaml
-- api/local.yaml --
local
-- build/out.yaml --
out
-- outside.yaml --
outside
`

func scan(t *testing.T, dir string) tree.Tree {
	t.Helper()
	folder, err := tree.OpenFolder(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	scanned, err := folder.Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return scanned
}

func wantPaths(t *testing.T, dir string, want ...string) {
	t.Helper()
	if got := scan(t, dir).Paths(); !slices.Equal(got, want) {
		t.Errorf("paths = %q, want %q", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestIgnoredFilesAreNotListed(t *testing.T) {
	all := []string{".gitignore", "api/.gitignore", "api/a.yaml", "outside.yaml"}
	repo := gittest.New(t, files)
	wantPaths(t, repo.Dir, all...)
	wantPaths(t, gittest.Folder(t, files).Dir, all...)
	wantPaths(t, repo.Path("api"), ".gitignore", "a.yaml")
	wantPaths(t, repo.Path("build"), "out.yaml")
}

func TestClonesWithinAFolderFollowTheirOwnRules(t *testing.T) {
	for _, outer := range []*gittest.Repository{gittest.Folder(t, ""), gittest.New(t, "")} {
		must(t, os.Rename(gittest.New(t, files).Dir, outer.Path("clone")))
		wantPaths(t, outer.Dir, "clone/.gitignore", "clone/api/.gitignore", "clone/api/a.yaml", "clone/outside.yaml")
	}
}

func TestLinksLeadOnlyToListedFiles(t *testing.T) {
	repo := gittest.New(t, files+"-- api/shared/b.yaml --\nb\n")
	for link, target := range map[string]string{
		"good.yaml": "a.yaml", "folder": "shared", "up.yaml": "../outside.yaml", "ignored.yaml": "key.secret",
		"git.yaml": "../.git/config", "absolute.yaml": repo.Path("outside.yaml"), "loop.yaml": "loop.yaml",
	} {
		must(t, os.Symlink(target, repo.Path("api/"+link)))
	}
	scanned := scan(t, repo.Path("api"))
	for name, want := range map[string]string{
		"good.yaml": "a.yaml", "folder/b.yaml": "shared/b.yaml", "up.yaml": "", "ignored.yaml": "", "git.yaml": "",
		"absolute.yaml": "", "loop.yaml": "", "../outside.yaml": "", "key.secret": "", "a.yaml/x": "",
	} {
		if got, _, ok := tree.Resolve(scanned, name); ok != (want != "") || ok && got != want {
			t.Errorf("Resolve(%q) = %q, %v; want %q", name, got, ok, want)
		}
	}
}

func TestATrackedFolderReplacedByALinkIsNotFollowed(t *testing.T) {
	repo := gittest.New(t, files+"-- docs/out.yaml --\ntracked\n")
	must(t, os.RemoveAll(repo.Path("docs")))
	must(t, os.Symlink("build", repo.Path("docs")))
	if content, _, err := scan(t, repo.Dir).Read("docs/out.yaml"); err == nil {
		t.Errorf("read %q from an ignored folder", content)
	}
}

func TestIDIsGitBlobIDAndCachedWhileUnchanged(t *testing.T) {
	repo := gittest.New(t, files)
	old := time.Now().Add(-time.Hour)
	must(t, os.Chtimes(repo.Path("api/a.yaml"), old, old))
	scanned := scan(t, repo.Dir)
	_, id, err := scanned.Read("api/a.yaml")
	must(t, err)
	if want := repo.Git("rev-parse", "HEAD:api/a.yaml"); id.String() != want {
		t.Errorf("id = %s, want %s", id, want)
	}
	if info, _ := scanned.Stat("api/a.yaml"); info.ID != id {
		t.Error("an unchanged file must be read again")
	}
	repo.Write("-- api/a.yaml --\nb\n")
	if info, _ := scanned.Stat("api/a.yaml"); info.ID == id {
		t.Error("a changed file keeps its id")
	}
}

func TestTrustedCacheRereadsOnlyInvalidatedFiles(t *testing.T) {
	repo := gittest.New(t, files)
	folder, err := tree.OpenFolder(t.Context(), repo.Dir)
	must(t, err)
	knows := func(scanned tree.Tree) bool {
		info, err := scanned.Stat("api/a.yaml")
		must(t, err)
		return info.ID != tree.ID{}
	}
	// changed returns a scan that has seen the file as it was before a change.
	changed := func(content string) tree.Tree {
		old := time.Now().Add(-time.Hour)
		must(t, os.Chtimes(repo.Path("api/a.yaml"), old, old))
		scanned, err := folder.Scan(t.Context())
		must(t, err)
		_, _, err = scanned.Read("api/a.yaml")
		must(t, err)
		knows(scanned)
		repo.Write("-- api/a.yaml --\n" + content)
		return tree.TrustCache(scanned)
	}

	trusting := changed("b")
	if !knows(trusting) {
		t.Error("an untouched file is looked at")
	}
	if folder.Invalidate("api/a.yaml"); knows(trusting) {
		t.Error("a touched file keeps its id")
	}

	changed("c")
	next, err := folder.Scan(t.Context())
	must(t, err)
	if knows(tree.TrustCache(next)) {
		t.Error("a change that nobody has heard of outlasts a new scan")
	}
}
