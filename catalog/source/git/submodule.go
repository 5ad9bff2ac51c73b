package git

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

const submoduleMode = "160000"

// ErrNoSubmodule reports that a commit has nothing in the place of a submodule.
var ErrNoSubmodule = errors.New("no such submodule")

// Submodule is a folder that stands for a commit of another repository.
type Submodule struct {
	// Path starts at the checkout's folder. It is "." if that folder lies in a
	// submodule which is not checked out.
	Path   string
	Commit string
}

func newSubmodule(name, commit string) Submodule {
	return Submodule{Path: strings.Clone(path.Clean(name)), Commit: strings.Clone(commit)}
}

// Nested returns the repository whose work tree starts at a subfolder, or nil.
func (c *Checkout) Nested(ctx context.Context, folder string) *Checkout {
	nested, err := Open(ctx, filepath.Join(c.Dir, filepath.FromSlash(folder)))
	if err != nil || nested.Prefix != "" || nested.Top == c.Top {
		return nil
	}
	return nested
}

// Superproject returns the repository that has this one as a submodule, or nil.
func (c *Checkout) Superproject(ctx context.Context) *Checkout {
	if !existsInOrAbove(filepath.Dir(c.Top), ".git") {
		return nil
	}
	out, _ := output(ctx, c.Dir, "rev-parse", "--show-superproject-working-tree")
	top := filepath.FromSlash(strings.TrimSuffix(out, "\n"))
	if top == "" {
		return nil
	}
	superproject, _ := Open(ctx, top)
	return superproject
}

// SubmoduleCommit returns the commit at which a commit of this repository, given by id, has a submodule.
func (c *Checkout) SubmoduleCommit(ctx context.Context, submodule *Checkout, commit string) (string, error) {
	folder, err := filepath.Rel(c.Top, submodule.Top)
	if err != nil {
		return "", err
	}
	folder = filepath.ToSlash(folder)
	out, _ := output(ctx, c.Top, "rev-parse", "--verify", "--quiet", "--end-of-options", commit+":"+folder)
	recorded := strings.TrimSpace(out)
	if recorded == "" {
		return "", fmt.Errorf("%s in commit %.7s: %w", folder, commit, ErrNoSubmodule)
	}
	if _, err := submodule.Revision(ctx, recorded); err != nil {
		return "", fmt.Errorf("the submodule %s lacks commit %.7s; get it with git -C %[1]s fetch origin %[2]s", folder, recorded)
	}
	return recorded, nil
}
