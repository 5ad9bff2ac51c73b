package live

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
)

// maxReviews is how many reports are kept, so that paging through one costs nothing.
const maxReviews = 2

// WorkTree names the files as they are now, as the head of a review. No ref can have this name.
const WorkTree = "."

type reviewKey struct {
	fork, tip, after, exclude catalog.Digest
	today                     catalog.Date
}

// Review is what a head changes since it parted from a base.
type Review struct {
	*change.Report
	// Design is the review of what the head proposes.
	Design *design.Review
	// Errors are those that the head brings by any other rule, as "check --base" would fail on.
	Errors []lint.Finding
	// Base is the commit that both have in common, and Head the head's. For the work tree that is HEAD.
	Base, Head string
	// After is the catalog at the head.
	After *catalog.Snapshot
}

// IncomparableError says why two refs cannot be reviewed: they have no commit in
// common, or this clone lacks some of their files.
type IncomparableError struct{ error }

// Review compares a head, which may be WorkTree, with its merge base. Rules,
// statuses and subscribers are those of base itself. Both are commits that Commit has given.
func (r *Repository) Review(ctx context.Context, base, head string, today catalog.Date) (*Review, error) {
	current := r.site.Current()
	review := &Review{Head: head}
	source, from := splitRef(base)
	if head == WorkTree {
		review.Head = joinRef(source, cmp.Or(current.originOf(source).Commit, from))
	}
	other, to := splitRef(review.Head)
	part := current.view.Part(source)
	if other != source || part == nil || part.Checkout == nil {
		return nil, IncomparableError{errors.New("they belong to different repositories")}
	}
	common, err := part.Checkout.MergeBase(ctx, from, to)
	if err != nil {
		return nil, IncomparableError{err}
	}
	review.Base = joinRef(source, common)

	fork, tip, after := tree.Side{Name: "the merge base"}, tree.Side{Name: "the base"}, tree.Side{Name: "the head"}
	var loads errgroup.Group
	loads.Go(func() error { return r.loadSide(ctx, &fork, review.Base, current) })
	loads.Go(func() error { return r.loadSide(ctx, &tip, base, current) })
	loads.Go(func() error { return r.loadSide(ctx, &after, head, current) })
	if err := loads.Wait(); err != nil {
		return nil, err
	}
	if err := cmp.Or(tree.RequireComparable(fork, after), tree.RequireComparable(fork, tip)); err != nil {
		return nil, IncomparableError{err}
	}

	review.After = after.Snapshot
	exclude := catalog.DigestOf(current.Snapshot.Config.Exclude...)
	key := reviewKey{fork.Snapshot.Digest, tip.Snapshot.Digest, after.Snapshot.Digest, exclude, today}
	judged, err := r.reviews.Get(ctx, key, func() (*Review, error) {
		base := change.Base{Fork: fork.Snapshot, Tip: tip.Snapshot}
		changes := change.CompareToBase(base, after.Snapshot, today)
		baseline := lint.NewBaseline(fork, after, changes.Earlier())
		brought, err := lint.BroughtErrors(context.WithoutCancel(ctx), lint.HeldToBase(base.Tip.Config, after.Snapshot), baseline, today)
		// As in a check, only what can be mended in this repository counts.
		brought = slices.DeleteFunc(brought, func(f lint.Finding) bool { return catalog.SourceOf(f.File) != source })
		return &Review{Report: changes, Design: design.OfChange(changes, base, after.Snapshot, today), Errors: brought}, err
	})
	if err != nil {
		return nil, err
	}
	review.Report, review.Design, review.Errors = judged.Report, judged.Design, judged.Errors
	return review, nil
}

// loadSide fills in one side of a review from a commit, or from WorkTree.
// It takes the files as they are written: a review must report one that cannot be read.
func (r *Repository) loadSide(ctx context.Context, side *tree.Side, commit string, current *Edition) error {
	if commit != WorkTree {
		preview, err := r.Preview(ctx, commit)
		if err != nil {
			return err
		}
		side.Files, side.Snapshot = preview.view.Tree(), preview.loaded.AsWritten().Snapshot
		return preview.requireComparable()
	}
	if err := current.requireComparable(); err != nil {
		return err
	}
	served := current.view.Tree()
	side.Files, side.Snapshot = tree.Complete(served), current.loaded.AsWritten().Snapshot
	if side.Files == served {
		return nil
	}
	// The portal serves a sparse checkout as it is, but what that leaves out is not removed.
	complete, err := load.Load(ctx, side.Files, r.loadOptions(current), current.loaded)
	if err == nil {
		side.Snapshot = complete.Snapshot
	}
	return err
}
