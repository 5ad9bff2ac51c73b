package live

import (
	"context"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/lint"
)

// check holds an edition's latest report.
type check struct {
	// checker is the site's, so that a reload checks only what has changed.
	checker *lint.Checker
	mu      sync.Mutex
	day     catalog.Date
	report  *lint.Report
}

// Report returns the edition's findings and scorecards on a day. They are worked
// out when first asked for, so that no other page waits for them.
func (e *Edition) Report(ctx context.Context, today catalog.Date) (*lint.Report, error) {
	c := &e.check
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.day != today {
		report, err := c.checker.Check(ctx, e.Snapshot, today)
		if err != nil {
			return nil, err
		}
		c.day, c.report = today, report
	}
	return c.report, nil
}
