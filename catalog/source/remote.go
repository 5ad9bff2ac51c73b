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

// remote reads one ref and folder of a mirror.
type remote struct {
	mirror   *mirror
	ref, dir string
	poll     time.Duration
	// nudged holds a request for a refresh.
	nudged chan struct{}
	// damaged is set when a listed file cannot be read.
	damaged atomic.Bool

	// since is when the next attempt became due, and created when the mirror that is open was made.
	since, created time.Time
	failures       int
}

func (r *remote) key() string { return catalog.DigestOf(r.ref, r.dir).String() }

// nudge asks for an attempt soon. Requests that come meanwhile are one.
func (r *remote) nudge() {
	select {
	case r.nudged <- struct{}{}:
	default:
	}
}

// recall opens the last good copy, if the cache has one, without the network.
func (r *remote) recall(ctx context.Context, p *Part) {
	if known := r.mirror.read(); known.Kept[r.key()].Commit != "" && r.mirror.sound(ctx, known) {
		// The first attempt, which follows, says what is wrong.
		_ = r.open(ctx, p, known)
	}
}

func (r *remote) attempt(ctx context.Context, p *Part) error {
	damaged := r.damaged.Swap(false)
	known, err := r.mirror.update(ctx, r.since, damaged, func(known *record) error { return r.choose(ctx, known) })
	if known.Stamp != "" && known.Kept[r.key()].Commit != "" {
		if damaged {
			r.created = time.Time{}
		}
		err = cmp.Or(err, r.open(ctx, p, known))
	}
	if r.failures++; err == nil {
		r.failures = 0
	}
	return err
}

// choose keeps the commit that the ref leads to. If there is none, the last one stays.
func (r *remote) choose(ctx context.Context, known *record) error {
	last := known.Kept[r.key()]
	last.Used = time.Now()
	defer func() { known.Kept[r.key()] = last }()
	if !last.Fetched.Equal(known.Fetched) {
		checkout, err := r.mirror.Checkout(r.dir)
		if err != nil {
			return err
		}
		commit, branch, err := resolve(ctx, checkout, r.ref, known.Offer)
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
func (r *remote) open(ctx context.Context, p *Part, known record) error {
	last := known.Kept[r.key()]
	if p.Commit != last.Commit || !r.created.Equal(known.Created) {
		checkout, err := r.mirror.Checkout(r.dir)
		if err != nil {
			return r.mirror.cache.explain(err)
		}
		files, err := tree.Commit(ctx, checkout, last.Commit)
		if err != nil {
			r.damaged.Store(true)
			return errDamaged
		}
		p.Checkout, p.Committed, r.created = checkout, true, known.Created
		p.setFiles(&mirrored{Committed: files, damaged: func() { r.damaged.Store(true); r.nudge() }})
	}
	p.Commit, p.Branch, p.LastSuccess = last.Commit, last.Branch, last.Confirmed
	p.EditURL = r.mirror.Remote.EditURL(last.Branch, p.Checkout.Prefix)
	return nil
}

// pause returns the time until the next attempt.
func (r *remote) pause() time.Duration {
	if r.failures == 0 {
		return r.poll
	}
	const maxDoublings = 10
	return min(min(r.poll, firstRetry)<<min(r.failures-1, maxDoublings), max(r.poll, lastRetry))
}

func (r *remote) wait(ctx context.Context) {
	rested := time.After(minGap)
	select {
	case <-time.After(r.pause()):
	case <-r.nudged:
	case <-ctx.Done():
	}
	select {
	case <-rested:
	case <-ctx.Done():
	}
	// The attempt that follows answers the requests that have come meanwhile too.
	select {
	case <-r.nudged:
	default:
	}
	r.since = time.Now()
}

func (*remote) close() {}
