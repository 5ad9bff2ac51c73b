package lint

import (
	"cmp"
	"context"
	"runtime"
	"slices"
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
	// Existing, in the report on a change, holds the findings that stood before it. No scorecard tallies them.
	Existing []Finding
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
	run, err := c.run(ctx, snapshot, snapshot.Events, today)
	if err != nil {
		return nil, err
	}
	count := len(run.others)
	for _, result := range run.results {
		count += len(result.notes)
	}
	all := newFindingSet(run.checkContext, count)
	run.addTo(all, func(*rawFinding, *catalog.Event) bool { return true })
	report, reach := run.scoredReport()
	report.Findings, report.Waived = all.results()
	report.Findings = run.sayOnce(report.Findings, reach)
	report.tally()
	return report, ctx.Err()
}

// checkRun is what the rules have found in a catalog, before it is merged into findings.
type checkRun struct {
	*checkContext
	// events holds every version, and results the result of each.
	events  []*catalog.Event
	results []cachedResult
	// others are the findings on all that is no event.
	others []*rawFinding
}

// run checks every version of some events, and all that is no event.
func (c *Checker) run(ctx context.Context, snapshot *catalog.Snapshot, events []*catalog.Event, today catalog.Date) (run *checkRun, err error) {
	run = &checkRun{checkContext: newCheckContext(snapshot, today)}
	for _, event := range events {
		run.events = append(run.events, event.Versions...)
	}
	if run.results, err = c.checkEvents(ctx, run.checkContext, run.events); err != nil {
		return nil, err
	}
	// What an event has reported, or waived, is not reported again for its service.
	run.others = run.checkCatalog()
	reported := make(map[findingKey]bool, len(run.others))
	for _, n := range run.others {
		reported[n.causeKey()] = false
	}
	for _, result := range run.results {
		for _, n := range result.notes {
			if _, repeated := reported[n.causeKey()]; repeated {
				reported[n.causeKey()] = true
			}
		}
	}
	run.others = slices.DeleteFunc(run.others, func(n *rawFinding) (repeated bool) {
		repeated, reported[n.causeKey()] = reported[n.causeKey()], true
		return repeated
	})
	return run, nil
}

// addTo adds the chosen findings to a set.
func (run *checkRun) addTo(set *findingSet, chosen func(*rawFinding, *catalog.Event) bool) {
	for i, event := range run.events {
		for _, n := range run.results[i].notes {
			if chosen(n, event) {
				set.add(n, event)
			}
		}
	}
	for _, n := range run.others {
		if chosen(n, nil) {
			set.add(n, nil)
		}
	}
}

// scoredReport returns a report with scores and no findings yet. It also counts the events that each omission applies to.
func (run *checkRun) scoredReport() (report *Report, reach map[reachKey]int) {
	report, reach = newReport(run.snapshot), map[reachKey]int{}
	var items []Item
	for i, event := range run.events {
		items = run.checklist(items[:0], event, run.results[i].eventResult)
		report.score(event, items, run.results[i].lacks(items))
		for _, item := range items {
			if item.isOmission {
				inSource, inService := reachKeys(item.Rule, event)
				reach[inSource]++
				reach[inService]++
			}
		}
	}
	return report, reach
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
