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

// Picture is the current catalog against what is running, at one moment. The
// zero Picture, which previews have, knows nothing.
type Picture struct {
	// Registry and Usage are nil when they are not followed.
	Registry *remote.Reading[registry.State]
	Usage    *remote.Reading[usage.Figures]
	Now      time.Time
	derived
}

// Stamp changes whenever a page made from a picture would. Pages give ages in minutes.
type Stamp struct {
	registry, usage int
	minute          int64
}

// Picture returns the latest readings for the snapshot of the work tree.
func (m *Monitor) Picture(snapshot *catalog.Snapshot) Picture {
	if m == nil {
		return Picture{}
	}
	p := Picture{Registry: m.subjects.Latest(), Usage: m.figures.Latest(), Now: time.Now()}
	var state *registry.State
	if p.Registry != nil {
		state = p.Registry.Data
	}
	p.derived = m.derive(snapshot, state)
	return p
}

// Stamp returns the picture's part of a cache key.
func (p *Picture) Stamp() Stamp {
	stamp := Stamp{minute: p.Now.Unix() / 60}
	if p.Registry != nil {
		stamp.registry = p.Registry.Attempts
	}
	if p.Usage != nil {
		stamp.usage = p.Usage.Attempts
	}
	return stamp
}

// Report returns the whole catalog against the registry. It is empty until that has been read.
func (p *Picture) Report() *registry.Report {
	if p.state == nil {
		return new(registry.Report)
	}
	return p.report()
}

// Expects reports whether a registry is followed, and the event may have a subject in it.
func (p *Picture) Expects(event *catalog.Event) bool {
	return p.Registry != nil && p.claims().Any(event)
}

// Links returns an event's subjects.
func (p *Picture) Links(event *catalog.Event) []registry.Link {
	if p.state == nil {
		return nil
	}
	return p.claims().Links(event, p.state)
}

// Review is lint.Event with the findings about the registry.
func (p *Picture) Review(snapshot *catalog.Snapshot, event *catalog.Event, today catalog.Date) lint.Review {
	return lint.Event(snapshot, event, today).With(snapshot, registry.Findings(p.Links(event), today))
}

// amendment is a report with the findings about the registry, and all that it was made from.
type amendment struct {
	from, report *lint.Report
	state        *registry.State
	today        catalog.Date
}

// Amend adds the findings about the registry to a report. That takes as long as
// the catalog is large, so the result is kept for the next page.
func (p *Picture) Amend(report *lint.Report, today catalog.Date) *lint.Report {
	if p.state == nil {
		return report
	}
	last := p.amended.Load()
	if last == nil || last.from != report || last.state != p.state || last.today != today {
		last = &amendment{report, report.With(p.snapshot, registry.Findings(p.Report().Links, today)), p.state, today}
		p.amended.Store(last)
	}
	return last.report
}

// Use says who reads an event. It is nil when usage is not followed, and for a state from the event's history.
func (p *Picture) Use(event *catalog.Event) *usage.Use {
	if p.Usage == nil {
		return nil
	}
	if current := p.snapshot.Event(event.ID); current == nil || !slices.Contains(current.Versions, event) {
		return nil
	}
	if p.Usage.Data == nil {
		return &usage.Use{Verdict: usage.Unknown, Reason: "There are no figures yet."}
	}
	return p.directory().Of(event, p.Usage.Data, p.Now)
}
