package tree

import (
	"context"
	"path"
	"slices"
	"strings"

	"eventbook/catalog/source/git"
)

// commitLister lists the files of a commit, and of the commits of its submodules.
type commitLister struct {
	// below is the prefix that a path must have, and loses.
	below       string
	entries     map[string]git.Entry
	unavailable []UnavailableError
}

// list adds a repository's commit. The folder is "" for the outermost repository.
func (l *commitLister) list(ctx context.Context, checkout *git.Checkout, commit, folder string) error {
	entries, submodules, err := checkout.Contents(ctx, commit)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if folder != "" {
			entry.Path, entry.Holder = folder+"/"+entry.Path, checkout
		}
		var within bool
		if entry.Path, within = strings.CutPrefix(entry.Path, l.below); !within {
			continue
		}
		l.entries[entry.Path] = entry
	}
	if len(submodules) == 0 {
		return nil
	}
	// Only a submodule of the index is opened. A branch could otherwise name any clone that lies in the folder.
	today, err := checkout.WorkTree(ctx)
	if err != nil {
		return err
	}
	for _, submodule := range submodules {
		l.listSubmodule(ctx, checkout, submodule, clonesFor(submodule, today.Submodules), path.Join(folder, submodule.Path))
	}
	return ctx.Err()
}

// clonesFor returns the submodules of today that may hold a commit: the one at
// the same path or, since it may have been moved, all.
func clonesFor(submodule git.Submodule, today []git.Submodule) []git.Submodule {
	if i := slices.IndexFunc(today, func(s git.Submodule) bool { return s.Path == submodule.Path }); i >= 0 {
		return today[i : i+1]
	}
	return today
}

func (l *commitLister) listSubmodule(ctx context.Context, parent *git.Checkout, submodule git.Submodule, clones []git.Submodule, folder string) {
	cause := SubmoduleNotCheckedOut
	for _, clone := range clones {
		nested := parent.Nested(ctx, clone.Path)
		if nested == nil {
			continue
		}
		if l.list(ctx, nested, submodule.Commit, folder) == nil {
			return
		}
		if clone.Path == submodule.Path {
			cause = SubmoduleLacksCommit
		}
	}
	if name, within := strings.CutPrefix(folder, l.below); within {
		l.unavailable = append(l.unavailable, UnavailableError{Path: name, ID: submodule.Commit, Cause: cause})
	}
}
