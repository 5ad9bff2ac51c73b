package retire

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// Subscriber is a service that has yet to move.
type Subscriber struct {
	*catalog.Service
	Progress Progress
}

// Progress is how far a subscriber has come.
type Progress int

// The stages of progress, the most pressing first.
const (
	// Staying reads what is going away, and not its replacement.
	Staying Progress = iota
	// Moving reads both.
	Moving
	// UsageUnstated receives the event of a field, and does not say which fields it
	// reads. Or it listens on the event's channel, and names another message or none.
	UsageUnstated
)

// AllProgress returns them all, in order.
func AllProgress() []Progress { return []Progress{Staying, Moving, UsageUnstated} }

// With returns the remaining subscribers that have come so far.
func (p *Plan) With(progress Progress) []Subscriber {
	return slices.DeleteFunc(slices.Clone(p.Remaining), func(s Subscriber) bool { return s.Progress != progress })
}

// Label returns the heading of the subscribers that have come so far.
func (s Progress) Label() string {
	switch s {
	case Staying:
		return "Yet to move"
	case Moving:
		return "Moving"
	}
	return "May use it"
}

// endOfTime is a day on which every announced deprecation has begun.
const endOfTime catalog.Date = "9999-12-31"

// eventFields is an event's fields, with who reads which.
type eventFields struct {
	catalog.FieldIndex
	readers []change.Reader
}

type fieldsCache map[*catalog.Event]eventFields

func (u fieldsCache) of(event *catalog.Event) eventFields {
	if _, known := u[event]; !known {
		layout := event.FieldIndex()
		u[event] = eventFields{layout, change.Readers(event, layout)}
	}
	return u[event]
}

// remainingSubscribers gives each service once, with the most telling progress of its operations.
func remainingSubscribers(plan *Plan, unfolded fieldsCache) []Subscriber {
	reading, moved := map[*catalog.Service]Progress{}, map[*catalog.Service]bool{}
	switch dependents, areSenders := change.Dependents(plan.Event); {
	case plan.Channel != nil:
		readersOfChannel(plan, dependents, reading, moved)
	case plan.Field.Row == nil:
		for _, party := range dependents {
			reading[party.Service] = Staying
		}
	case areSenders:
		// A sender has no way to say which fields it fills in.
		for _, party := range dependents {
			reading[party.Service] = UsageUnstated
		}
	default:
		readersOfField(plan, unfolded, reading, moved)
	}
	for _, listener := range plan.Event.Listeners {
		elsewhere := plan.Channel != nil && change.UsesChannel(listener, plan.Event, plan.Channel.Route) == catalog.No
		if _, listed := reading[listener.Service]; !listed && !elsewhere {
			reading[listener.Service] = UsageUnstated
		}
	}
	for _, event := range replacements(plan) {
		dependents, _ := change.Dependents(event)
		for _, party := range dependents {
			moved[party.Service] = true
		}
	}
	var subscribers []Subscriber
	for service, progress := range reading {
		if progress == Staying && moved[service] {
			progress = Moving
		}
		subscribers = append(subscribers, Subscriber{service, progress})
	}
	slices.SortFunc(subscribers, func(a, b Subscriber) int {
		return cmp.Or(cmp.Compare(a.Progress, b.Progress), strings.Compare(a.ID, b.ID))
	})
	return subscribers
}

// readersOfChannel notes who is on the channel that the event leaves, and who is on another.
func readersOfChannel(plan *Plan, dependents []catalog.Party, reading map[*catalog.Service]Progress, moved map[*catalog.Service]bool) {
	for _, party := range dependents {
		switch change.UsesChannel(party, plan.Event, plan.Channel.Route) {
		case catalog.Yes:
			reading[party.Service] = Staying
		case catalog.No:
			moved[party.Service] = true
		case catalog.Unknown:
			if _, listed := reading[party.Service]; !listed {
				reading[party.Service] = UsageUnstated
			}
		}
	}
}

// readersOfField notes who reads the field, and who reads its replacement, in the versions that the notice holds for.
func readersOfField(plan *Plan, unfolded fieldsCache, reading map[*catalog.Service]Progress, moved map[*catalog.Service]bool) {
	known := func(why change.HitReason) bool { return why == change.Uses || why == change.OwnCopy }
	for _, version := range plan.Versions {
		for _, reader := range unfolded.of(version).readers {
			why := reader.Reads(plan.Field)
			if _, listed := reading[reader.Service]; known(why) {
				reading[reader.Service] = Staying
			} else if why == change.Unstated && !listed {
				reading[reader.Service] = UsageUnstated
			}
			if successor := plan.Successor.Field; successor.Row != nil && known(reader.Reads(successor)) {
				moved[reader.Service] = true
			}
		}
	}
}

// replacements returns the versions whose subscribers have begun to move: the
// successor, and any version of it or of the event that is not itself ending.
func replacements(plan *Plan) (events []*catalog.Event) {
	var versions []*catalog.Event
	if plan.Field.Row == nil && plan.Channel == nil {
		versions = plan.Event.Versions
	}
	if successor := plan.Successor.Event; successor != nil && plan.Successor.Field.Row == nil {
		events = append(events, successor)
		if successor.ID != plan.Event.ID {
			versions = slices.Concat(versions, successor.Versions)
		}
	}
	for _, version := range versions {
		if version.Status(endOfTime) == catalog.Active {
			events = append(events, version)
		}
	}
	return events
}

// WithSubscribers returns the plan as it is if further parties receive its event. Each
// receives the versions that it asks for, or else that of its own copy, or else the latest.
func (p *Plan) WithSubscribers(parties []catalog.Party) *Plan {
	if len(parties) == 0 {
		return p
	}
	widened := map[*catalog.Event]*catalog.Event{}
	versions := slices.Clone(p.Event.Versions)
	for i, version := range versions {
		wider := *version
		wider.Versions, wider.Subscribers = versions, slices.Clone(version.Subscribers)
		for _, party := range parties {
			if wouldReceive(party.Use, version) {
				wider.Subscribers = append(wider.Subscribers, party)
			}
		}
		widened[version], versions[i] = &wider, &wider
	}
	supposed, plan := *p, *p
	supposed.Event, supposed.Versions = widened[p.Event], nil
	for _, version := range p.Versions {
		supposed.Versions = append(supposed.Versions, widened[version])
	}
	plan.Remaining = remainingSubscribers(&supposed, fieldsCache{})
	return &plan
}

func wouldReceive(use *catalog.Use, version *catalog.Event) bool {
	if asked := use.Consumer.Versions; asked != nil {
		return catalog.InRange(version.Version(), asked.Value)
	}
	if own := use.Message; own != nil && own.Contract.Version != nil {
		return version == cmp.Or(version.AtVersion(own.Contract.Version.Value), version.Latest())
	}
	return version == version.Latest()
}
