package live

import (
	"context"
	"maps"
	"sync"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/support/memo"
)

// reportCache holds an edition's reports.
type reportCache struct {
	// checker is the site's, so that a reload checks only what has changed.
	checker *lint.Checker
	// after, unless nil, holds checking back until it is closed.
	after <-chan struct{}
	mu    sync.Mutex
	runs  map[catalog.Date]*memo.Task[*lint.Report]
}

// Report returns the edition's findings and scorecards on a day. They are worked
// out once, in the background, and that goes on if ctx ends the wait for them.
func (e *Edition) Report(ctx context.Context, today catalog.Date) (*lint.Report, error) {
	return e.reports.forDay(context.WithoutCancel(ctx), e.Snapshot, today).Wait(ctx)
}

func (c *reportCache) forDay(ctx context.Context, snapshot *catalog.Snapshot, today catalog.Date) *memo.Task[*lint.Report] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.runs == nil {
		c.runs = map[catalog.Date]*memo.Task[*lint.Report]{}
	}
	if c.runs[today] == nil {
		maps.DeleteFunc(c.runs, func(day catalog.Date, _ *memo.Task[*lint.Report]) bool { return day < today })
		c.runs[today] = memo.NewTask(func() (*lint.Report, error) {
			if c.after != nil {
				<-c.after
			}
			return c.checker.Check(ctx, snapshot, today)
		})
	}
	return c.runs[today]
}

// checkInBackground checks each edition before a page asks. It skips those that are
// replaced meanwhile, so that quick edits do not pile up work. It looks again
// every hour, since some findings depend on the day.
func (s *Site) checkInBackground(ctx context.Context) {
	for {
		changed := s.Changed()
		if report, err := s.Current().Report(ctx, catalog.Today()); err == nil {
			s.stats.recordCheck(report)
		} else if ctx.Err() == nil {
			s.options.Logger.Error("cannot check the catalog", "error", err)
		}
		select {
		case <-changed:
		case <-time.After(time.Hour):
		case <-ctx.Done():
			return
		}
	}
}
