package lint

import (
	"slices"

	"eventbook/catalog"
)

// Outside is a finding about an event that comes from outside its files. It is
// configured and waived like any other, and does not count in a score.
type Outside struct {
	catalog.Finding
	Event *catalog.Event
}

// settled applies a catalog's severities and its events' waivers.
func settled(snapshot *catalog.Snapshot, outside []Outside) (standing, waived []Finding) {
	all := newLedger(newScope(snapshot, ""), 0)
	for _, o := range outside {
		all.enter(&note{Finding: o.Finding, waiver: catalog.Waiving(o.Event.Contract.Waivers, o.Rule, "")}, o.Event)
	}
	return all.close()
}

func merged(a, b []Finding) []Finding {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, func(a, b Finding) int { return a.Compare(b.Finding) })
	return all
}

// With returns the report on a catalog with findings from outside added.
func (r *Report) With(snapshot *catalog.Snapshot, outside []Outside) *Report {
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
	with.Findings, with.Waived = settled(snapshot, outside)
	with.tally()
	with.Findings, with.Waived = merged(r.Findings, with.Findings), merged(r.Waived, with.Waived)
	return with
}

// With returns the review of an event with findings from outside added.
func (r Review) With(snapshot *catalog.Snapshot, outside []Outside) Review {
	if len(outside) > 0 {
		standing, waived := settled(snapshot, outside)
		r.Findings, r.Waived = merged(r.Findings, standing), merged(r.Waived, waived)
	}
	return r
}
