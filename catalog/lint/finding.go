package lint

import (
	"cmp"
	"fmt"
	"slices"

	"eventbook/catalog"
)

// Finding is a finding with its configured severity, its fix and its context.
type Finding struct {
	catalog.Finding
	// Events are the versions of events that it concerns.
	Events []*catalog.Event
	// Service and Team are those who can mend it. Either may be nil.
	Service *catalog.Service
	Team    *catalog.Team
	// Waiver is what set it aside, or nil.
	Waiver *catalog.Waiver
}

// Services returns the services that the finding counts against. A fault in a
// shared file concerns every service that publishes from it.
func (f *Finding) Services() []*catalog.Service {
	return concerned(f, f.Service, func(e *catalog.Event) *catalog.Service { return e.Service })
}

// Teams returns the teams that the finding counts against.
func (f *Finding) Teams() []*catalog.Team {
	return concerned(f, f.Team, func(e *catalog.Event) *catalog.Team { return e.Owner })
}

func concerned[T any](f *Finding, first *T, of func(*catalog.Event) *T) (all []*T) {
	seen := map[*T]bool{nil: true}
	add := func(one *T) {
		if !seen[one] {
			seen[one], all = true, append(all, one)
		}
	}
	add(first)
	// What a subscriber gets wrong does not count against the publisher.
	if len(f.Events) > 0 && f.Events[0].Service == f.Service {
		for _, event := range f.Events {
			add(of(event))
		}
	}
	return all
}

// Filter chooses findings. Team and Service are ids. An empty member allows any.
type Filter struct {
	Rule          catalog.Rule
	Severity      catalog.Severity
	Team, Service string
}

// Apply returns the findings that the filter allows.
func (by Filter) Apply(findings []Finding) (chosen []Finding) {
	for _, f := range findings {
		if cmp.Or(by.Rule, f.Rule) == f.Rule && cmp.Or(by.Severity, f.Severity) == f.Severity &&
			(by.Team == "" || slices.ContainsFunc(f.Teams(), func(t *catalog.Team) bool { return t.ID == by.Team })) &&
			(by.Service == "" || slices.ContainsFunc(f.Services(), func(s *catalog.Service) bool { return s.ID == by.Service })) {
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// Plain returns findings without their context.
func Plain(findings []Finding) catalog.Findings {
	plain := make(catalog.Findings, len(findings))
	for i := range findings {
		plain[i] = findings[i].Finding
	}
	return plain
}

// Tally counts findings by severity.
type Tally struct {
	Errors, Warnings, Advice int
}

// TallyOf counts findings.
func TallyOf(findings []Finding) (t Tally) {
	for i := range findings {
		t.add(findings[i].Severity)
	}
	return t
}

func (t *Tally) add(severity catalog.Severity) {
	switch severity {
	case catalog.Error:
		t.Errors++
	case catalog.Warning:
		t.Warnings++
	default:
		t.Advice++
	}
}

// ledger gathers notes into findings, one for each cause.
type ledger struct {
	*scope
	findings []Finding
	index    map[cause]int
	// alike counts, by finding, the events of which a note says much the same.
	alike map[int]int
}

type cause struct {
	at     catalog.Position
	rule   catalog.Rule
	text   string
	waived bool
}

func newLedger(s *scope) *ledger {
	return &ledger{scope: s, index: map[cause]int{}, alike: map[int]int{}}
}

func (n *note) key() cause {
	return cause{n.Position, n.Rule, cmp.Or(n.cause, n.Message), n.waiver != nil}
}

// enter records a note about an event, which may be nil.
func (l *ledger) enter(n *note, event *catalog.Event) {
	severity := l.severity(n.Rule, n.Severity)
	if severity == catalog.Off {
		return
	}
	i, known := l.index[n.key()]
	if !known {
		i = len(l.findings)
		l.index[n.key()], l.findings = i, append(l.findings, l.open(n, severity, event))
	}
	f := &l.findings[i]
	if event == nil || len(f.Events) > 0 && f.Events[len(f.Events)-1] == event {
		return
	}
	if f.Events = append(f.Events, event); n.Message != f.Message {
		l.alike[i]++
	}
}

func (l *ledger) open(n *note, severity catalog.Severity, event *catalog.Event) Finding {
	f := Finding{Finding: n.Finding, Waiver: n.waiver}
	f.Severity, f.Fix = severity, cmp.Or(f.Fix, l.byID[f.Rule].Fix)
	if service := l.snapshot.Service(n.service); service != nil {
		f.Service, f.Team = service, service.Owner
	} else if event != nil {
		f.Service, f.Team = event.Service, event.Owner
	}
	return f
}

// has reports whether a note's cause is on record, waived or not.
func (l *ledger) has(n *note) bool {
	key := n.key()
	_, standing := l.index[key]
	key.waived = true
	_, waived := l.index[key]
	return standing || waived
}

// close returns the findings that stand and those that are waived, in file order.
func (l *ledger) close() (standing, waived []Finding) {
	for i, others := range l.alike {
		l.findings[i].Message += fmt.Sprintf(" The same goes for %s.", catalog.Count(others, "other event"))
	}
	slices.SortFunc(l.findings, func(a, b Finding) int { return a.Compare(b.Finding) })
	for _, f := range l.findings {
		if f.Waiver != nil {
			waived = append(waived, f)
		}
	}
	return slices.DeleteFunc(l.findings, func(f Finding) bool { return f.Waiver != nil }), waived
}
