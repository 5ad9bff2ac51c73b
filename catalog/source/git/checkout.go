package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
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

	objects objectReader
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

// Files lists what git tracks or would track below the folder, deleted files
// included, and apart from those the folders that are repositories of their own.
func (c *Checkout) Files(ctx context.Context) (files, repositories []string, err error) {
	out, err := output(ctx, c.Dir, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
	if err != nil {
		return nil, nil, err
	}
	for record := range strings.SplitSeq(strings.TrimSuffix(out, "\x00"), "\x00") {
		name, untracked := strings.CutPrefix(record, "? ")
		stage := ""
		if !untracked {
			stage, name, _ = strings.Cut(record, "\t")
		}
		if folder, nested := strings.CutSuffix(name, "/"); nested || strings.Contains(stage, " 160000 ") {
			repositories = append(repositories, folder)
		} else if name != "" {
			files = append(files, strings.Clone(name))
		}
	}
	return files, repositories, nil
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
