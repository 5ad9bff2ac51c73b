package lint

import (
	"cmp"
	"fmt"
	"slices"

	"eventbook/catalog"
)

// MaxFindingsPerRule is how many errors or warnings of one rule are listed for one file.
const MaxFindingsPerRule = 50

// findingSet merges raw findings into findings, one for each cause.
type findingSet struct {
	*checkContext
	findings []Finding
	index    map[findingKey]int
	// alike counts, by finding, the events of which a finding says much the same.
	alike map[int]int
}

type findingKey struct {
	at     catalog.Position
	rule   catalog.Rule
	text   string
	waived bool
}

// newFindingSet makes room for a number of findings, since a large catalog has many thousands.
func newFindingSet(s *checkContext, notes int) *findingSet {
	return &findingSet{checkContext: s, findings: make([]Finding, 0, notes), index: make(map[findingKey]int, notes), alike: map[int]int{}}
}

func (n *rawFinding) key() findingKey {
	return findingKey{n.Position, n.Rule, cmp.Or(n.cause, n.Message), n.waiver != nil}
}

// causeKey is the same for a finding whether or not it is waived.
func (n *rawFinding) causeKey() findingKey {
	key := n.key()
	key.waived = false
	return key
}

// add records a finding about an event, which may be nil.
func (l *findingSet) add(n *rawFinding, event *catalog.Event) {
	severity := l.severity(n.Rule, n.Severity)
	if severity == catalog.Off {
		return
	}
	i, known := l.index[n.key()]
	if !known {
		i = len(l.findings)
		l.index[n.key()], l.findings = i, append(l.findings, l.newFinding(n, severity, event))
	}
	f := &l.findings[i]
	if event == nil || len(f.Events) > 0 && f.Events[len(f.Events)-1] == event {
		return
	}
	f.Events = append(f.Events, event)
	f.OneEdit = len(f.Events) > 1
	if n.Message != f.Message {
		l.alike[i]++
	}
}

func (l *findingSet) newFinding(n *rawFinding, severity catalog.Severity, event *catalog.Event) Finding {
	f := Finding{Finding: n.Finding, Waiver: n.waiver, isOmission: n.isOmission, setting: n.setting}
	f.HasSnippet = n.hasSnippet && event != nil && n.isForOwnerOf(event)
	f.Severity, f.Fix = severity, cmp.Or(f.Fix, l.byID[f.Rule].Fix)
	if service := l.snapshot.Service(n.service); service != nil {
		f.Service, f.Team = service, service.Owner
	} else if event != nil {
		f.Service, f.Team = event.Service, event.Owner
	}
	return f
}

// results returns the findings that stand and those that are waived, in file order.
func (l *findingSet) results() (standing, waived []Finding) {
	for i, others := range l.alike {
		l.findings[i].Message += fmt.Sprintf(" The same goes for %s.", catalog.Count(others, "other event"))
	}
	slices.SortFunc(l.findings, func(a, b Finding) int { return a.Compare(b.Finding) })
	for _, f := range l.findings {
		if f.Waiver != nil {
			waived = append(waived, f)
		}
	}
	return collapseRepeats(slices.DeleteFunc(l.findings, func(f Finding) bool { return f.Waiver != nil })), waived
}

// collapseRepeats returns the findings with all past MaxFindingsPerRule of a kind as one, which
// stands where the first of those does and concerns all their events.
func collapseRepeats(findings []Finding) []Finding {
	type kind struct {
		file     string
		rule     catalog.Rule
		severity catalog.Severity
		service  *catalog.Service
		team     *catalog.Team
	}
	counts, rests := map[kind]int{}, map[kind]int{}
	kept := findings[:0]
	for _, f := range findings {
		k := kind{f.File, f.Rule, f.Severity, f.Service, f.Team}
		// Advice is counted, and listed only on request.
		if f.Severity != catalog.Info {
			counts[k]++
		}
		switch {
		case counts[k] <= MaxFindingsPerRule:
			kept = append(kept, f)
		case counts[k] == MaxFindingsPerRule+1:
			rests[k], kept = len(kept), append(kept, f)
		default:
			kept[rests[k]].Events = append(kept[rests[k]].Events, f.Events...)
		}
	}
	for k, i := range rests {
		if more := counts[k] - MaxFindingsPerRule - 1; more > 0 {
			kept[i].Message += fmt.Sprintf(" This file has %s of this rule further on.", catalog.Count(more, "more finding"))
			kept[i].Events = distinctEvents(kept[i].Events)
		}
	}
	return kept
}

func distinctEvents(events []*catalog.Event) []*catalog.Event {
	seen := map[*catalog.Event]bool{}
	return slices.DeleteFunc(events, func(event *catalog.Event) (again bool) {
		again, seen[event] = seen[event], true
		return again
	})
}
