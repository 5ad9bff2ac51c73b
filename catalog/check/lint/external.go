package lint

import (
	"slices"

	"eventbook/catalog"
)

// ExternalFinding is a finding about an event that comes from outside its files. It is
// configured and waived like any other, and does not count in a score.
type ExternalFinding struct {
	catalog.Finding
	Event *catalog.Event
}

// applySettings applies a catalog's severities and its events' waivers.
func applySettings(snapshot *catalog.Snapshot, outside []ExternalFinding) (standing, waived []Finding) {
	all := newFindingSet(newCheckContext(snapshot, ""), 0)
	for _, o := range outside {
		all.add(&rawFinding{Finding: o.Finding, waiver: catalog.FindWaiver(o.Event.Contract.Waivers, o.Rule, "")}, o.Event)
	}
	return all.results()
}

func mergeFindings(a, b []Finding) []Finding {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, func(a, b Finding) int { return a.Compare(b.Finding) })
	return all
}

// With returns the report on a catalog with findings from outside added.
func (r *Report) With(snapshot *catalog.Snapshot, outside []ExternalFinding) *Report {
	if len(outside) == 0 {
		return r
	}
	copied := func(cards map[string]*Scorecard) map[string]*Scorecard {
		copies := make(map[string]*Scorecard, len(cards))
		for id, card := range cards {
			copies[id] = new(*card)
		}
		return copies
	}
	with := &Report{Scores: r.Scores, Total: new(*r.Total), Teams: copied(r.Teams), Services: copied(r.Services)}
	with.Findings, with.Waived = applySettings(snapshot, outside)
	with.tally()
	with.Findings, with.Waived = mergeFindings(r.Findings, with.Findings), mergeFindings(r.Waived, with.Waived)
	return with
}

// With returns the review of an event with findings from outside added.
func (r Review) With(snapshot *catalog.Snapshot, outside []ExternalFinding) Review {
	if len(outside) > 0 {
		standing, waived := applySettings(snapshot, outside)
		r.Findings, r.Waived = mergeFindings(r.Findings, standing), mergeFindings(r.Waived, waived)
	}
	return r
}
