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
	// Row is the field that it is about, or nil.
	Row *catalog.Row
}

// Judge applies a catalog's severities and its events' waivers to findings from outside.
func Judge(snapshot *catalog.Snapshot, outside []ExternalFinding) (standing, waived []Finding) {
	all := newFindingSet(newCheckContext(snapshot, ""), 0)
	for _, o := range outside {
		n := (&rawFinding{Finding: o.Finding, waivers: o.Event.Contract.Waivers}).forField(o.Row)
		n.waiver = catalog.FindWaiver(withReasons(n.waivers), n.Rule, n.field)
		all.add(n, o.Event)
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
	return r.WithJudged(Judge(snapshot, outside))
}

// WithJudged is With for the results of Judge.
func (r *Report) WithJudged(standing, waived []Finding) *Report {
	copied := func(cards map[string]*Scorecard) map[string]*Scorecard {
		copies := make(map[string]*Scorecard, len(cards))
		for id, card := range cards {
			copies[id] = new(*card)
		}
		return copies
	}
	with := &Report{Existing: r.Existing, Scores: r.Scores, Total: new(*r.Total), Teams: copied(r.Teams), Services: copied(r.Services)}
	with.Findings, with.Waived = standing, waived
	with.tally()
	with.Findings, with.Waived = mergeFindings(r.Findings, with.Findings), mergeFindings(r.Waived, with.Waived)
	return with
}

// With returns the review of an event with findings from outside added.
func (r Review) With(snapshot *catalog.Snapshot, outside []ExternalFinding) Review {
	if len(outside) > 0 {
		standing, waived := Judge(snapshot, outside)
		r.Findings, r.Waived = mergeFindings(r.Findings, standing), mergeFindings(r.Waived, waived)
	}
	return r
}
