package external

import (
	"slices"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/external/registry"
	"eventbook/catalog/external/remote"
	"eventbook/catalog/external/usage"
)

// State is what the registry and Prometheus say of the current catalog, at one moment.
// The zero State, which previews have, knows nothing.
type State struct {
	// Registry and Usage are nil when they are not followed.
	Registry *remote.Reading[registry.State]
	Usage    *remote.Reading[usage.Metrics]
	Now      time.Time
	derived
}

// CacheKey changes whenever a page made from a State would. Pages give ages in minutes.
type CacheKey struct {
	registry, usage int
	minute          int64
}

// State returns the latest readings for the snapshot of the work tree.
func (m *Monitor) State(snapshot *catalog.Snapshot) State {
	if m == nil {
		return State{}
	}
	p := State{Registry: m.subjects.Latest(), Usage: m.metrics.Latest(), Now: time.Now()}
	var state *registry.State
	if p.Registry != nil {
		state = p.Registry.Data
	}
	p.derived = m.derive(snapshot, state)
	return p
}

// CacheKey returns the state's part of a cache key.
func (p *State) CacheKey() CacheKey {
	stamp := CacheKey{minute: p.Now.Unix() / 60}
	if p.Registry != nil {
		stamp.registry = p.Registry.Attempts
	}
	if p.Usage != nil {
		stamp.usage = p.Usage.Attempts
	}
	return stamp
}

// Report returns the comparison of the whole catalog with the registry. It is empty until that has been read.
func (p *State) Report() *registry.Report {
	if p.state == nil {
		return new(registry.Report)
	}
	return p.report()
}

// ExpectsSubject reports whether a registry is followed, and the event may have a subject in it.
func (p *State) ExpectsSubject(event *catalog.Event) bool {
	return p.Registry != nil && p.claims().HasCandidates(event)
}

// SubjectsOf returns an event's subjects.
func (p *State) SubjectsOf(event *catalog.Event) []registry.Link {
	if p.state == nil {
		return nil
	}
	return p.claims().Links(event, p.state)
}

// Review is lint.Event with the findings about the registry.
func (p *State) Review(snapshot *catalog.Snapshot, event *catalog.Event, today catalog.Date) lint.Review {
	return lint.Event(snapshot, event, today).With(snapshot, registry.Findings(p.SubjectsOf(event), today))
}

// amendedReport is a report with the findings about the registry, and all that it was made from.
type amendedReport struct {
	from, report *lint.Report
	state        *registry.State
	today        catalog.Date
}

// AddRegistryFindings adds the findings about the registry to a report. That takes as long as
// the catalog is large, so the result is kept for the next page.
func (p *State) AddRegistryFindings(report *lint.Report, today catalog.Date) *lint.Report {
	if p.state == nil {
		return report
	}
	last := p.amended.Load()
	if last == nil || last.from != report || last.state != p.state || last.today != today {
		last = &amendedReport{report, report.With(p.snapshot, registry.Findings(p.Report().Links, today)), p.state, today}
		p.amended.Store(last)
	}
	return last.report
}

// UsageOf says who reads an event. It is nil when usage is not followed, and for a state from the event's history.
func (p *State) UsageOf(event *catalog.Event) *usage.EventUsage {
	if p.Usage == nil {
		return nil
	}
	if current := p.snapshot.Event(event.ID); current == nil || !slices.Contains(current.Versions, event) {
		return nil
	}
	if p.Usage.Data == nil {
		return &usage.EventUsage{Verdict: usage.Unknown, Reason: "There are no figures yet."}
	}
	return p.directory().UsageOf(event, p.Usage.Data, p.Now)
}
