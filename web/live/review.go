package live

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// maxReviews is how many reports are kept, so that paging through one costs nothing.
const maxReviews = 2

// WorkTree names the files as they are now, as the head of a review. No ref can have this name.
const WorkTree = "."

type reviewKey struct {
	before, after, exclude catalog.Digest
	today                  catalog.Date
}

// Review is what a head changes since it parted from a base.
type Review struct {
	*change.Report
	// Base is the commit that both have in common, and Head the head's. For the work tree that is HEAD.
	Base, Head string
	// After is the catalog at the head.
	After *catalog.Snapshot
}

// UnrelatedError is the error for two commits that have none in common.
type UnrelatedError struct{ error }

// Review compares a head, which may be WorkTree, with its merge base. Both are
// commits that Commit has given.
func (r *Repository) Review(ctx context.Context, base, head string, today catalog.Date) (*Review, error) {
	before, after := (*Edition)(nil), r.site.Current()
	exclude := catalog.DigestOf(after.Snapshot.Config.Exclude...)
	review := &Review{Head: head}
	source, from := splitRef(base)
	if head == WorkTree {
		review.Head = joinRef(source, cmp.Or(after.originOf(source).Commit, from))
	}
	other, to := splitRef(review.Head)
	part := after.view.Part(source)
	if other != source || part == nil || part.Checkout == nil {
		return nil, UnrelatedError{errors.New("they belong to different repositories")}
	}
	var loads errgroup.Group
	loads.Go(func() (err error) {
		common, err := part.Checkout.MergeBase(ctx, from, to)
		if err != nil {
			return UnrelatedError{err}
		}
		review.Base = joinRef(source, common)
		before, err = r.Preview(ctx, review.Base)
		return err
	})
	if head != WorkTree {
		loads.Go(func() (err error) {
			after, err = r.Preview(ctx, head)
			return err
		})
	}
	err := loads.Wait()
	if err != nil {
		return nil, err
	}
	review.After = after.Snapshot
	review.Report, err = r.reviews.Get(ctx, reviewKey{before.Snapshot.Digest, after.Snapshot.Digest, exclude, today}, func() (*change.Report, error) {
		return change.Compare(before.Snapshot, after.Snapshot, today), nil
	})
	return review, err
}
