package source

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/source/tree"
)

const (
	// defaultPoll is the time between two looks at a remote.
	defaultPoll = 3 * time.Minute
	// After a failure the pause starts at firstRetry, or at poll if that is less,
	// and doubles up to poll, or to lastRetry if that is more.
	firstRetry = 5 * time.Second
	lastRetry  = 30 * time.Second
	// minGap keeps a burst of webhooks from being a burst of fetches.
	minGap = time.Second
)

// remoteReader reads one ref and folder of a mirror.
type remoteReader struct {
	mirror   *mirror
	ref, dir string
	poll     time.Duration
	// refreshRequests holds a request for a refresh.
	refreshRequests chan struct{}
	// damaged is set when a listed file cannot be read.
	damaged atomic.Bool

	// since is when the next attempt became due, and created when the mirror that is open was made.
	since, created time.Time
	failures       int
}

func (r *remoteReader) key() string { return catalog.DigestOf(r.ref, r.dir).String() }

// requestRefresh asks for an attempt soon. Requests that come meanwhile are one.
func (r *remoteReader) requestRefresh() {
	select {
	case r.refreshRequests <- struct{}{}:
	default:
	}
}

// openCached opens the last good copy, if the cache has one, without the network.
func (r *remoteReader) openCached(ctx context.Context, p *Part) {
	if known := r.mirror.readRecord(); known.Kept[r.key()].Commit != "" && r.mirror.isIntact(ctx, known) {
		// The first attempt, which follows, says what is wrong.
		_ = r.open(ctx, p, known)
	}
}

func (r *remoteReader) attempt(ctx context.Context, p *Part) error {
	damaged := r.damaged.Swap(false)
	known, err := r.mirror.update(ctx, r.since, damaged, func(known *mirrorRecord) error { return r.keepRefCommit(ctx, known) })
	if known.Stamp != "" && known.Kept[r.key()].Commit != "" {
		if damaged {
			r.created = time.Time{}
		}
		err = cmp.Or(err, r.open(ctx, p, known))
	}
	r.failures++
	if err == nil {
		r.failures = 0
	}
	return err
}

// keepRefCommit keeps the commit that the ref leads to. If there is none, the last one stays.
func (r *remoteReader) keepRefCommit(ctx context.Context, known *mirrorRecord) error {
	last := known.Kept[r.key()]
	last.Used = time.Now()
	defer func() { known.Kept[r.key()] = last }()
	if !last.Fetched.Equal(known.Fetched) {
		checkout, err := r.mirror.Checkout(r.dir)
		if err != nil {
			return err
		}
		commit, branch, err := resolveRef(ctx, checkout, r.ref, known.Offer)
		if err != nil {
			return err
		}
		if r.dir != "" {
			if entries, err := checkout.Entries(ctx, commit); len(entries) == 0 {
				return cmp.Or(err, fmt.Errorf("it has no folder %s in commit %.7s", r.dir, commit))
			}
		}
		if err := r.mirror.Keep(ctx, r.key(), commit); err != nil {
			return err
		}
		last.Commit, last.Branch, last.Fetched = commit, branch, known.Fetched
	}
	last.Confirmed = known.Tried
	return nil
}

// open makes a part show the kept commit.
func (r *remoteReader) open(ctx context.Context, p *Part, known mirrorRecord) error {
	last := known.Kept[r.key()]
	if p.Commit != last.Commit || !r.created.Equal(known.Created) {
		checkout, err := r.mirror.Checkout(r.dir)
		if err != nil {
			return r.mirror.cache.explainError(err)
		}
		files, err := tree.Commit(ctx, checkout, last.Commit)
		if err != nil {
			r.damaged.Store(true)
			return errDamaged
		}
		p.Checkout, p.Committed, r.created = checkout, true, known.Created
		p.setFiles(&mirrorTree{Committed: files, damaged: func() { r.damaged.Store(true); r.requestRefresh() }})
	}
	p.Commit, p.Branch, p.LastSuccess = last.Commit, last.Branch, last.Confirmed
	p.EditURL = r.mirror.Remote.EditURL(last.Branch, p.Checkout.Prefix)
	return nil
}

// nextDelay returns the time until the next attempt.
func (r *remoteReader) nextDelay() time.Duration {
	if r.failures == 0 {
		return r.poll
	}
	const maxDoublings = 10
	first, longest := min(r.poll, firstRetry), max(r.poll, lastRetry)
	return min(first<<min(r.failures-1, maxDoublings), longest)
}

func (r *remoteReader) wait(ctx context.Context) {
	rested := time.After(minGap)
	select {
	case <-time.After(r.nextDelay()):
	case <-r.refreshRequests:
	case <-ctx.Done():
	}
	select {
	case <-rested:
	case <-ctx.Done():
	}
	// The attempt that follows answers the requests that have come meanwhile too.
	select {
	case <-r.refreshRequests:
	default:
	}
	r.since = time.Now()
}

func (*remoteReader) close() {}
