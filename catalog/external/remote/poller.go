package remote

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"time"
)

// After a failure the pause starts at firstRetry, and doubles up to maxRetryDelay
// or the usual interval, whichever is longer.
const (
	firstRetry    = 5 * time.Second
	maxRetryDelay = 5 * time.Minute
)

// Reading is what is known of a service at one moment. It never changes.
type Reading[T any] struct {
	Address string
	// Data is the last that was good, read at At. It is nil until there is any.
	Data *T
	At   time.Time
	// Problem is why the last attempt failed, or "". Since is when attempts began to fail.
	Problem Problem
	Since   time.Time
	// Attempts counts those that have ended.
	Attempts int
}

// Poller reads a service at intervals.
type Poller[T any] struct {
	latest atomic.Pointer[Reading[T]]
	wake   chan struct{}
}

// NewPoller returns a poller that has read nothing yet.
func NewPoller[T any](address string) *Poller[T] {
	p := &Poller[T]{wake: make(chan struct{}, 1)}
	p.latest.Store(&Reading[T]{Address: address})
	return p
}

// Latest never waits. It returns nil only for a nil poller.
func (p *Poller[T]) Latest() *Reading[T] {
	if p == nil {
		return nil
	}
	return p.latest.Load()
}

// Wake asks for a reading ahead of time. A failing service is left in peace.
func (p *Poller[T]) Wake() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Run reads until ctx ends. Read is given the last good data, and may return
// data together with an error when only a part failed.
func (p *Poller[T]) Run(ctx context.Context, every time.Duration, logger *slog.Logger, read func(context.Context, *T) (*T, error)) {
	retry := min(firstRetry, every)
	for {
		last := p.Latest()
		data, err := read(ctx, last.Data)
		if ctx.Err() != nil {
			return
		}
		next := last.next(data, err)
		p.latest.Store(next)
		if next.Problem != last.Problem && err != nil {
			logger.Warn("cannot read; the last good data stays", "address", next.Address, "problem", string(next.Problem))
		} else if next.Problem != last.Problem {
			logger.Info("can read again", "address", next.Address)
		}
		pause, wake := every, p.wake
		if err != nil {
			pause, wake, retry = retry, nil, min(2*retry, max(every, maxRetryDelay))
		} else {
			retry = min(firstRetry, every)
		}
		// Replicas that started together drift apart.
		select {
		case <-time.After(pause + rand.N(pause/10+1)):
		case <-wake:
		case <-ctx.Done():
			return
		}
	}
}

// next returns the reading that follows from one more attempt.
func (r Reading[T]) next(data *T, err error) *Reading[T] {
	if r.Attempts++; data != nil {
		r.Data, r.At = data, time.Now()
	}
	if err == nil {
		r.Problem, r.Since = "", time.Time{}
	} else if r.Problem = Explain(err); r.Since.IsZero() {
		r.Since = time.Now()
	}
	return &r
}
