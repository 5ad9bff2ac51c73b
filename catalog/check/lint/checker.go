package lint

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
)

// Checker checks whole catalogs, and reuses what it found in events that have
// not changed since. Its zero value is ready, and it is safe for concurrent use.
type Checker struct {
	// Workers is how many events are checked at once. Zero means one for each core.
	Workers int

	cache atomic.Pointer[resultCache]
}

// Report is the verdict on a catalog.
type Report struct {
	// Findings stand, and Waived are set aside. Both are in file order.
	Findings, Waived []Finding
	// Scores holds the score of each version of each event.
	Scores map[*catalog.Event]Score
	// Total is the scorecard of the whole. Teams and Services hold theirs by id.
	Total           *Scorecard
	Teams, Services map[string]*Scorecard
}

// Failed reports whether an error stands.
func (r *Report) Failed() bool { return r.Total.Errors > 0 }

// Check runs every rule on a catalog. Its only error is that of the context.
func (c *Checker) Check(ctx context.Context, snapshot *catalog.Snapshot, today catalog.Date) (*Report, error) {
	s := newCheckContext(snapshot, today)
	var events []*catalog.Event
	for _, event := range snapshot.Events {
		events = append(events, event.Versions...)
	}
	results, err := c.checkEvents(ctx, s, events)
	if err != nil {
		return nil, err
	}
	report := newReport(snapshot)
	others := s.checkCatalog()
	notes := len(others)
	for _, result := range results {
		notes += len(result.notes)
	}
	all := newFindingSet(s, notes)
	var items []Item
	for i, event := range events {
		for _, n := range results[i].notes {
			all.add(n, event)
		}
		items = s.checklist(items[:0], event, results[i].eventResult)
		report.score(event, items, results[i].lacks(items))
	}
	// What an event has reported, or waived, is not reported again for its service.
	for _, n := range others {
		if !all.has(n) {
			all.add(n, nil)
		}
	}
	report.Findings, report.Waived = all.results()
	report.tally()
	return report, ctx.Err()
}

// checkEvents returns the result for each event, from the last check where that still holds.
func (c *Checker) checkEvents(ctx context.Context, s *checkContext, events []*catalog.Event) ([]cachedResult, error) {
	known := c.cache.Load().resultsFor(s)
	results, err := parallel.MapOn(ctx, cmp.Or(c.Workers, runtime.GOMAXPROCS(0)), events, func(event *catalog.Event) cachedResult {
		if result := known[event.Revision]; result.holds(event) {
			return result
		}
		return s.checkEvent(event, nil).cached()
	})
	if err != nil {
		return nil, err
	}
	next := &resultCache{today: s.today, config: s.snapshot.Config, results: make(map[catalog.Digest]cachedResult, len(events))}
	for i, event := range events {
		if results[i].reusable {
			next.results[event.Revision] = results[i]
		}
	}
	c.cache.Store(next)
	return results, nil
}

// checkCatalog returns the findings on all that is no event.
func (s *checkContext) checkCatalog() []*rawFinding {
	a := &ruleRun{scope: s}
	for _, service := range s.snapshot.Services {
		for _, finding := range service.Findings {
			a.add(finding).forService(service)
		}
	}
	for _, finding := range s.snapshot.Findings {
		a.add(finding)
	}
	a.runRules(func(rule *Rule) {
		if rule.catalog != nil {
			rule.catalog(a)
		}
		if rule.flow != nil {
			for _, flow := range s.snapshot.Flows {
				rule.flow(a, flow)
			}
		}
	})
	return a.notes
}
