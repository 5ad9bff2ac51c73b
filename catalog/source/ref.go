package source

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog/source/git"
)

var commitID = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)

// resolveRef looks a ref up among the names that the mirror has, so that git never reads it as anything else.
func resolveRef(ctx context.Context, checkout *git.Checkout, name string, offer git.RemoteState) (commit, branch string, err error) {
	refs, err := checkout.Refs(ctx)
	if err != nil {
		return "", "", err
	}
	names := []string{"refs/heads/" + name, "refs/tags/" + name, name, "refs/heads/" + strings.TrimPrefix(name, "origin/")}
	if name == "" || name == "HEAD" {
		if offer.Branch == "" && offer.HasHead {
			commit, err = checkout.Revision(ctx, git.RemoteHead)
			return commit, "", err
		}
		// A bare repository's HEAD often names a branch that nobody has pushed.
		name, names = "", []string{"refs/heads/" + offer.Branch, "refs/heads/main", "refs/heads/master"}
	}
	for _, full := range names {
		i := slices.IndexFunc(refs, func(ref git.Ref) bool {
			return !ref.Tag && full == "refs/heads/"+ref.Name || ref.Tag && full == "refs/tags/"+ref.Name
		})
		if i >= 0 && refs[i].Tag {
			return refs[i].Tip.ID, "", nil
		} else if i >= 0 {
			return refs[i].Tip.ID, refs[i].Name, nil
		}
	}
	if name == "" {
		return "", "", errors.New("it has no default branch, so it needs a ref")
	}
	if commitID.MatchString(name) {
		if commit, err := checkout.Revision(ctx, name); err == nil {
			return commit, "", nil
		}
	}
	return "", "", fmt.Errorf("it has no branch, tag or commit %q", name)
}
