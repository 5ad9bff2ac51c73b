package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"eventbook/catalog"
)

const (
	// lsRemoteTimeout bounds a question to a remote, and fetchTimeout a fetch or a check of a whole repository.
	lsRemoteTimeout = 30 * time.Second
	fetchTimeout    = 15 * time.Minute

	// RemoteHead is the ref of a mirror that holds the remote's HEAD.
	RemoteHead = "refs/eventbook/head"
	// keptRefs hold the commits in use, whatever becomes of their branches.
	keptRefs = "refs/eventbook/kept/"
)

// RemoteState is what a remote has.
type RemoteState struct {
	// Digest covers every branch and tag.
	Digest string
	// Branch is the default branch. It is empty when HEAD is on none that exists.
	Branch  string
	HasHead bool
	SHA256  bool
}

// ListRefs returns what the remote has.
func (r Remote) ListRefs(ctx context.Context) (RemoteState, error) {
	out, err := r.run(ctx, lsRemoteTimeout, "", "ls-remote", "--symref", remoteName, "HEAD", "refs/heads/*", "refs/tags/*")
	offer := RemoteState{Digest: catalog.DigestOf(out).String()}
	for line := range strings.Lines(out) {
		value, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if branch, symbolic := strings.CutPrefix(value, "ref: refs/heads/"); symbolic && name == "HEAD" {
			offer.Branch = branch
		} else if !symbolic {
			offer.HasHead, offer.SHA256 = offer.HasHead || name == "HEAD", len(value) == 64
		}
	}
	return offer, err
}

// Mirror is a copy of a remote's branches and tags, and the only kind of
// repository that this package writes to. No file is ever checked out in it:
// its work tree is there so that a Checkout can stand in an empty subfolder.
type Mirror struct {
	Remote Remote
	Top    string
}

// GitDir returns the folder that holds all of the mirror's files.
func (m Mirror) GitDir() string { return filepath.Join(m.Top, ".git") }

func (m Mirror) run(ctx context.Context, args ...string) error {
	_, err := m.Remote.run(ctx, fetchTimeout, m.GitDir(), args...)
	return err
}

// Create makes an empty mirror that can hold what a remote offers.
func (m Mirror) Create(ctx context.Context, offer RemoteState) error {
	format := "sha1"
	if offer.SHA256 {
		format = "sha256"
	}
	if err := os.MkdirAll(m.Top, 0o700); err != nil {
		return err
	}
	return m.run(ctx, "init", "--quiet", "--template=", "--object-format="+format)
}

// Fetch makes the mirror's branches and tags those of the remote, however they have been rewritten.
func (m Mirror) Fetch(ctx context.Context, offer RemoteState) error {
	args := []string{
		"fetch", "--quiet", "--prune", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--update-head-ok", "--update-shallow",
		remoteName, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*",
	}
	if offer.HasHead {
		args = append(args, "+HEAD:"+RemoteHead)
	}
	if err := m.run(ctx, args...); err != nil || offer.Branch == "" {
		return err
	}
	return m.run(ctx, "symbolic-ref", "HEAD", "refs/heads/"+offer.Branch)
}

// Keep saves a commit, given by id, from being dropped until another is kept under the key.
func (m Mirror) Keep(ctx context.Context, key, commit string) error {
	return m.run(ctx, "update-ref", keptRefs+key, commit)
}

// Release ends the keeping of a key's commit.
func (m Mirror) Release(ctx context.Context, key string) error {
	return m.run(ctx, "update-ref", "-d", keptRefs+key)
}

// Verify fails if anything in the mirror is missing or damaged.
func (m Mirror) Verify(ctx context.Context) error {
	if err := m.run(ctx, "fsck", "--no-dangling", "--no-progress", "--connectivity-only"); err != nil {
		return err
	}
	// A full fsck would also refuse the odd but harmless objects that old repositories have.
	packs, _ := os.ReadDir(filepath.Join(m.GitDir(), "objects", "pack"))
	for _, pack := range packs {
		if filepath.Ext(pack.Name()) != ".idx" {
			continue
		}
		if err := m.run(ctx, "verify-pack", filepath.Join(m.GitDir(), "objects", "pack", pack.Name())); err != nil {
			return err
		}
	}
	return nil
}

// Compact merges the packs, and drops what no ref leads to. Nothing else may write meanwhile.
func (m Mirror) Compact(ctx context.Context) error {
	return m.run(ctx, "repack", "-a", "-d", "-q", "-n", "--no-write-bitmap-index")
}

// Checkout returns a folder of the mirror, or with dir "" all of it, for reading commits.
func (m Mirror) Checkout(dir string) (*Checkout, error) {
	c := &Checkout{Dir: filepath.Join(m.Top, filepath.FromSlash(dir)), Top: m.Top, GitDir: m.GitDir()}
	if dir != "" {
		c.Prefix = dir + "/"
	}
	if _, err := os.Stat(filepath.Join(c.GitDir, "HEAD")); err != nil {
		return nil, err
	}
	return c, os.MkdirAll(c.Dir, 0o700)
}
