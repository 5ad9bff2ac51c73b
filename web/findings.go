package web

import (
	"context"
	"errors"
	"time"

	"eventbook/catalog/check/lint"
	"eventbook/web/filter"
	"eventbook/web/view"
	"eventbook/web/view/status/quality"
)

// How long a page waits for the check of the whole catalog: one that is about
// the findings, and one that only has a scorecard among other things.
const (
	findingsTimeout  = 2 * time.Second
	scorecardTimeout = 100 * time.Millisecond
)

// report returns the edition's findings, with those about the schema registry.
func (r *request) report(ctx context.Context) (*lint.Report, error) {
	report, err := r.edition.Report(ctx, r.portal.Today)
	if err != nil {
		return nil, err
	}
	return r.portal.Running.AddRegistryFindings(report, r.portal.Today), nil
}

// withReport answers with the edition's report, or with nil if that takes too
// long. The second kind of answer is not kept.
func (r *request) withReport(timeout time.Duration, answer func(*lint.Report) (*response, error)) (*response, error) {
	ctx, cancel := r.withTimeout(timeout)
	defer cancel()
	report, err := r.report(ctx)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	}
	res, err := answer(report)
	if err == nil && report == nil {
		res.noStore()
	}
	return res, err
}

func findingsPage(r *request) (*response, error) {
	return r.withReport(findingsTimeout, func(report *lint.Report) (*response, error) {
		if report == nil {
			return r.pendingPage(quality.PendingFindingsPage(r.portal))
		}
		type findingsKey string
		list := shared(r, findingsKey(r.queryWithout("page", "part")), func() filter.FindingList { return filter.Findings(report, r.query()) })
		return r.page(quality.FindingsPage(r.portal, report, list, r.query()))
	})
}

// showWithScorecard is showSubject for a page with a scorecard.
func showWithScorecard[T pageSubject](r *request, noun, id string, find func(string) T, page func(*view.Portal, T, *lint.Report) view.Page) (*response, error) {
	return r.withReport(scorecardTimeout, func(report *lint.Report) (*response, error) {
		return showSubject(r, noun, id, find, func(p *view.Portal, found T) view.Page { return page(p, found, report) })
	})
}
