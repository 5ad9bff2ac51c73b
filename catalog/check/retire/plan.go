// Package retire works out, for each deprecation in a catalog, what takes the
// place of the event or field and who has yet to move.
package retire

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// Plan is a notice, with how far the subscribers have come.
type Plan struct {
	catalog.Notice
	Key       Key
	Successor Successor
	// Remaining lists those who have yet to move, by progress and then by id.
	Remaining []Subscriber
}

// Stage is where a plan stands on a given day.
type Stage int

// The stages, in the order in which they need attention.
const (
	// Overdue is past its end, and still relied on.
	Overdue Stage = iota
	Upcoming
	Undated
	Finished
)

// ReminderDays returns how many days before a sunset its subscribers are reminded of it.
func ReminderDays() []int { return []int{90, 30, 7, 1} }

// Plans returns a plan for every notice, by sunset. It walks every schema, so keep the result.
func Plans(snapshot *catalog.Snapshot) []*Plan {
	byEvent := map[string][]*Plan{}
	var plans []*Plan
	for _, notice := range snapshot.Notices() {
		plan := &Plan{Notice: notice}
		plans = append(plans, plan)
		byEvent[notice.Event.ID] = append(byEvent[notice.Event.ID], plan)
	}
	// An event's schemas are unfolded once for all its plans, and then freed.
	for _, same := range byEvent {
		unfolded := fieldsCache{}
		for _, plan := range same {
			plan.Key = keyOf(snapshot, plan.Notice, same)
			plan.Successor = successorOf(snapshot, plan.Notice, unfolded)
			plan.Remaining = remainingSubscribers(plan, unfolded)
		}
	}
	return plans
}

// Stage returns where the plan stands.
func (p *Plan) Stage(today catalog.Date) Stage {
	sunset := p.Sunset.Get()
	ended := p.Status(today) == catalog.Retired || sunset != "" && sunset < today
	switch {
	case ended && len(p.Remaining) > 0 && p.Remaining[0].Progress == Staying:
		return Overdue
	case ended:
		return Finished
	case sunset == "":
		return Undated
	}
	return Upcoming
}

// ByStage returns plans in the order of their stages, and within one by sunset:
// the soonest first, but of those that are over the latest.
func ByStage(plans []*Plan, today catalog.Date) []*Plan {
	return slices.SortedStableFunc(slices.Values(plans), func(a, b *Plan) int {
		stage, byDate := a.Stage(today), cmp.Compare(a.Sunset.Get(), b.Sunset.Get())
		if stage == Finished {
			byDate = -byDate
		}
		return cmp.Or(cmp.Compare(stage, b.Stage(today)), byDate)
	})
}

// Subject names what is going away, as in "weight in ParcelScanned 1.0.0".
func (p *Plan) Subject() string {
	name := p.Event.Title()
	if version := p.Event.Version(); len(p.Event.Versions) > 1 && version != "" {
		name += " " + version
	}
	if p.Channel != nil {
		return name + " on " + p.Channel.Route.Label()
	}
	if p.Field.Row != nil {
		return p.Field.Row.Path + " in " + name
	}
	return name
}
