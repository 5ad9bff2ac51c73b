package lint

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
)

// Checker checks whole catalogs, and reuses what it found in events that have
// not changed since. Its zero value is ready, and it is safe for concurrent use.
type Checker struct {
	// Workers is how many events are reviewed at once. Zero means one for each core.
	Workers int

	mu sync.Mutex
	// known is replaced and never changed, so that checks can read it at once.
	known map[revision]eventResult
}

// revision covers all that a review reads when it does not look at the whole catalog.
type revision struct {
	event, service, settings catalog.Digest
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
	outcomes, err := c.checkEvents(ctx, s, events)
	if err != nil {
		return nil, err
	}
	report := newReport(snapshot)
	others := s.checkCatalog()
	notes := len(others)
	for _, o := range outcomes {
		notes += len(o.notes)
	}
	all := newFindingSet(s, notes)
	var items []Item
	for i, event := range events {
		for _, n := range outcomes[i].notes {
			all.add(n, event)
		}
		items = s.checklist(items[:0], event, outcomes[i])
		report.score(event, items)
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

func (c *Checker) checkEvents(ctx context.Context, s *checkContext, events []*catalog.Event) ([]eventResult, error) {
	c.mu.Lock()
	known := c.known
	c.mu.Unlock()

	// Maps print in the order of their keys.
	settings := catalog.DigestOf(fmt.Sprint(s.today, s.snapshot.Config.RecoveryTime, s.snapshot.Config.Rules))
	key := func(e *catalog.Event) revision { return revision{e.Revision, e.Service.Revision, settings} }
	// An outcome that looked at the catalog as a whole holds only for this snapshot.
	var passing sync.Map
	outcomes, err := parallel.MapOn(ctx, cmp.Or(c.Workers, runtime.GOMAXPROCS(0)), events, func(event *catalog.Event) eventResult {
		if found, ok := known[key(event)]; ok {
			return found
		}
		r := s.checkEvent(event, nil)
		if r.readCatalog {
			passing.Store(event, true)
		}
		return r.result()
	})
	if err != nil {
		return nil, err
	}

	known = make(map[revision]eventResult, len(events))
	for i, event := range events {
		if _, passes := passing.Load(event); !passes {
			known[key(event)] = outcomes[i]
		}
	}
	c.mu.Lock()
	c.known = known
	c.mu.Unlock()
	return outcomes, nil
}

// checkCatalog returns the notes on all that is no event.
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
