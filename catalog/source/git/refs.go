package git

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ErrUnknownRef reports that a name leads to no commit that may be shown.
var ErrUnknownRef = errors.New("no such branch, tag or commit")

// Ref is a branch or a tag.
type Ref struct {
	// Name is the short name. A remote's branch has the remote's name before it.
	Name string
	Tag  bool
	Tip  Commit
}

// Refs lists the branches, local and remote, and the tags, the most recent first.
func (c *Checkout) Refs(ctx context.Context) ([]Ref, error) {
	// An annotated tag has its commit's facts under the starred names.
	fields := []string{"objectname", "committerdate:unix", "authorname", "subject"}
	format := []string{"%(refname)", "%(symref)", "%(objecttype)%(*objecttype)"}
	for _, field := range fields {
		format = append(format, "%(if)%(*objecttype)%(then)%(*"+field+")%(else)%("+field+")%(end)")
	}
	out, err := output(ctx, c.Dir, "for-each-ref", "--format="+strings.Join(format, "%00"), "refs/heads", "refs/remotes", "refs/tags")
	var refs []Ref
	for line := range strings.Lines(out) {
		parts := strings.Split(strings.TrimSuffix(line, "\n"), "\x00")
		if len(parts) != 3+len(fields) || parts[1] != "" || !strings.HasSuffix(parts[2], "commit") {
			continue
		}
		kind, name, _ := strings.Cut(strings.TrimPrefix(parts[0], "refs/"), "/")
		refs = append(refs, Ref{Name: name, Tag: kind == "tags", Tip: newCommit(parts[3:])})
	}
	slices.SortStableFunc(refs, func(a, b Ref) int { return b.Tip.Time.Compare(a.Tip.Time) })
	return refs, err
}

// Revision returns the commit that any revision names, such as HEAD~2. It is
// for the command line, whose user may read the whole repository anyway.
func (c *Checkout) Revision(ctx context.Context, revision string) (string, error) {
	out, err := output(ctx, c.Dir, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if id := strings.TrimSpace(out); err == nil && objectName.MatchString(id) {
		return id, nil
	}
	return "", fmt.Errorf("%q: %w", revision, errors.Join(ErrUnknownRef, ctx.Err()))
}

var objectName = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)

// PublishedCommit returns the commit of a branch, a tag, HEAD, or a commit id that
// lies on one of them. It never reaches a stash, a reflog or a dropped commit.
func (c *Checkout) PublishedCommit(ctx context.Context, name string) (string, error) {
	refs, err := c.Refs(ctx)
	if err != nil {
		return "", err
	}
	for _, candidate := range []string{name, "origin/" + name} {
		if i := slices.IndexFunc(refs, func(ref Ref) bool { return ref.Name == candidate }); i >= 0 {
			return refs[i].Tip.ID, nil
		}
	}
	if name == "HEAD" || objectName.MatchString(name) {
		if id, err := c.Revision(ctx, name); err == nil {
			beyond, err := output(ctx, c.Dir, "rev-list", "-1", id, "--not", "--branches", "--remotes", "--tags", "HEAD", "--")
			if err == nil && beyond == "" {
				return id, nil
			}
		}
	}
	return "", fmt.Errorf("%q: %w", name, ErrUnknownRef)
}

// MergeBase returns the last commit that two commits, given by id, have in common.
func (c *Checkout) MergeBase(ctx context.Context, a, b string) (string, error) {
	out, err := output(ctx, c.Dir, "merge-base", "--end-of-options", a, b)
	if err != nil && c.Shallow(ctx) {
		return "", errors.New("this shallow clone lacks the commit that both sides have in common; fetch more with git fetch --unshallow")
	}
	if err != nil {
		return "", fmt.Errorf("%.12s and %.12s have no commit in common", a, b)
	}
	return strings.TrimSpace(out), nil
}

// Shallow reports whether the clone lacks its older commits.
func (c *Checkout) Shallow(ctx context.Context) bool {
	out, _ := output(ctx, c.Dir, "rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(out) == "true"
}
