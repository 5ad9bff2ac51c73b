package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"eventbook/catalog/support/memo"
)

// ErrNoCheckout reports that a folder is in no checkout, or in a part of one that git ignores.
var ErrNoCheckout = errors.New("not in a git checkout")

// Checkout is a folder in a git work tree.
type Checkout struct {
	// Dir is the folder, and Top the root of the work tree that holds it.
	Dir, Top string
	// Prefix is the path from Top to Dir. It is empty, or ends in a slash.
	Prefix string
	// GitDir holds the work tree's HEAD and index.
	GitDir string

	objects   objectReader
	lfsFolder memo.Value[string]
}

// Open finds the checkout that holds a folder, given by its absolute path.
func Open(ctx context.Context, dir string) (*Checkout, error) {
	if !existsInOrAbove(dir, ".git") {
		return nil, ErrNoCheckout
	}
	out, err := output(ctx, dir, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix")
	if err != nil {
		return nil, err
	}
	lines := strings.SplitN(strings.TrimSuffix(out, "\n"), "\n", 3)
	if len(lines) < 3 {
		return nil, ErrNoCheckout
	}
	c := &Checkout{Dir: dir, Top: filepath.FromSlash(lines[0]), GitDir: filepath.FromSlash(lines[1]), Prefix: lines[2]}
	if c.Prefix != "" {
		// Whoever names an ignored folder, such as a build's output, means its files.
		if _, err := output(ctx, dir, "check-ignore", "-q", "."); err == nil {
			return nil, ErrNoCheckout
		}
	}
	return c, nil
}

// existsInOrAbove reports whether dir or a folder above it holds an entry, which saves starting git.
func existsInOrAbove(dir, entry string) bool {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, entry)); err == nil {
			return true
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
}

// WorkTree is what git knows of the files below a checkout's folder.
type WorkTree struct {
	// Files are those that git tracks or would track, deleted ones included.
	Files []string
	// Skipped holds the tracked files that a sparse checkout leaves out, as the index has them.
	Skipped []Entry
	// Submodules are those of the index, and Clones the untracked folders that are repositories.
	Submodules []Submodule
	Clones     []string
}

// WorkTree lists the files below the folder.
func (c *Checkout) WorkTree(ctx context.Context) (listed WorkTree, err error) {
	out, err := output(ctx, c.Dir, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
	for record := range strings.SplitSeq(out, "\x00") {
		if name, untracked := strings.CutPrefix(record, "? "); untracked {
			listed.addUntracked(strings.Clone(name))
		} else if record != "" {
			listed.addTracked(record)
		}
	}
	return listed, err
}

func (w *WorkTree) addUntracked(name string) {
	if folder, isClone := strings.CutSuffix(name, "/"); isClone {
		w.Clones = append(w.Clones, folder)
	} else {
		w.Files = append(w.Files, name)
	}
}

// addTracked reads a record of the form "status mode id stage<TAB>path".
func (w *WorkTree) addTracked(record string) {
	facts, name, _ := strings.Cut(record, "\t")
	status, facts, _ := strings.Cut(facts, " ")
	mode, facts, _ := strings.Cut(facts, " ")
	id, _, _ := strings.Cut(facts, " ")
	if mode == submoduleMode {
		w.Submodules = append(w.Submodules, newSubmodule(name, id))
		return
	}
	w.Files = append(w.Files, strings.Clone(name))
	if status == "S" {
		w.Skipped = append(w.Skipped, newEntry(name, mode, id))
	}
}

// Busy reports whether git is in the middle of changing the work tree.
func (c *Checkout) Busy() bool {
	_, err := os.Lstat(filepath.Join(c.GitDir, "index.lock"))
	return err == nil
}

// Head is what a checkout has checked out. It is empty before the first commit.
type Head struct {
	Commit string
	// Branch is empty when the commit is checked out by itself.
	Branch string
}

// Head returns what is checked out.
func (c *Checkout) Head(ctx context.Context) Head {
	out, _ := output(ctx, c.Dir, "rev-parse", "HEAD", "--symbolic-full-name", "HEAD")
	commit, ref, _ := strings.Cut(strings.TrimSpace(out), "\n")
	branch, onBranch := strings.CutPrefix(ref, "refs/heads/")
	if !onBranch {
		branch = ""
	}
	return Head{Commit: commit, Branch: branch}
}
