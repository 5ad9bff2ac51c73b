package live

import (
	"context"
	"maps"
	"sync"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/lint"
)

// check holds an edition's reports.
type check struct {
	// checker is the site's, so that a reload checks only what has changed.
	checker *lint.Checker
	// after, unless nil, holds checking back until it is closed.
	after <-chan struct{}
	mu    sync.Mutex
	runs  map[catalog.Date]*checkRun
}

// checkRun is the check of one day. Once done is closed, the rest is set.
type checkRun struct {
	done   chan struct{}
	report *lint.Report
	err    error
}

// Report returns the edition's findings and scorecards on a day. They are worked
// out once, in the background, and that goes on if ctx ends the wait for them.
func (e *Edition) Report(ctx context.Context, today catalog.Date) (*lint.Report, error) {
	run := e.check.start(context.WithoutCancel(ctx), e.Snapshot, today)
	select {
	case <-run.done:
		return run.report, run.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *check) start(ctx context.Context, snapshot *catalog.Snapshot, today catalog.Date) *checkRun {
	c.mu.Lock()
	defer c.mu.Unlock()
	if run := c.runs[today]; run != nil {
		return run
	}
	if c.runs == nil {
		c.runs = map[catalog.Date]*checkRun{}
	}
	maps.DeleteFunc(c.runs, func(day catalog.Date, _ *checkRun) bool { return day < today })
	run := &checkRun{done: make(chan struct{})}
	c.runs[today] = run
	go func() {
		defer close(run.done)
		if c.after != nil {
			<-c.after
		}
		run.report, run.err = c.checker.Check(ctx, snapshot, today)
	}()
	return run
}

// checkAhead checks each edition before a page asks. It skips those that are
// replaced meanwhile, so that quick edits do not pile up work. It looks again
// every hour, since some findings depend on the day.
func (s *Site) checkAhead(ctx context.Context) {
	for {
		changed := s.Changed()
		report, err := s.Current().Report(ctx, catalog.Today())
		if err != nil {
			return
		}
		s.stats.checked(report)
		select {
		case <-changed:
		case <-time.After(time.Hour):
		case <-ctx.Done():
			return
		}
	}
}
