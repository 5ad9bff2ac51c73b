package catalog

import (
	"cmp"
	"slices"
)

// Notice announces the end of an event, of one of its fields, or of the event on one of its channels.
type Notice struct {
	// Event is the latest of Versions.
	Event *Event
	// Versions are those that the notice holds for, latest first. Several share the
	// notice of a field if they give it the same dates and the same replacement.
	Versions []*Event
	// Field is where the field lies. It is empty when the whole event is meant.
	Field FieldRef
	// Channel is set when the event goes on, but not there.
	Channel *EventChannel
	Deprecation
}

// Status returns the status of what the notice is about, on a given day.
func (n Notice) Status(today Date) Status {
	if n.Field.Row != nil {
		return n.Field.Row.Contract.StatusOn(today)
	}
	if n.Channel != nil {
		return n.Channel.Contract.StatusOn(today)
	}
	return n.Event.Status(today)
}

// Notices are sorted by sunset, with those that have none first.
type Notices []Notice

// Notices finds every deprecation. It walks every schema, so keep the result.
func (s *Snapshot) Notices() Notices {
	var all Notices
	for _, latest := range s.Events {
		for _, event := range latest.Versions {
			if event.Contract.announcesEnd() {
				all = append(all, Notice{Event: event, Versions: []*Event{event}, Deprecation: event.Contract.Deprecation})
			}
			all = append(all, ChannelNotices(event)...)
		}
		all = append(all, FieldNotices(latest.Versions...)...)
	}
	slices.SortStableFunc(all, func(a, b Notice) int { return cmp.Compare(a.Sunset.Get(), b.Sunset.Get()) })
	return all
}

// announcesEnd reports whether the contract is deprecated or retired, or will be.
func (c *Contract) announcesEnd() bool {
	return c.Status.Get() == Deprecated || c.Status.Get() == Retired || c.Deprecation.Stated()
}

// ChannelNotices finds the channels that one version of an event is to leave.
func ChannelNotices(event *Event) (found Notices) {
	for i, channel := range event.Channels {
		if own := event.OwnLifecycleOn(channel); own != nil && own.announcesEnd() {
			found = append(found, Notice{Event: event, Versions: []*Event{event}, Channel: &event.Channels[i], Deprecation: own.Deprecation})
		}
	}
	return found
}

// FieldNotices finds the deprecated fields in some versions of one event, which come latest first.
func FieldNotices(versions ...*Event) Notices {
	type terms struct {
		anchor, replacedBy string
		since, sunset      Date
	}
	var found Notices
	indexOf := map[terms]int{}
	add := func(event *Event, table Table, header bool) {
		for i := range table.Rows {
			contract := table.Rows[i].Contract
			if !contract.isDeprecated() {
				continue
			}
			// The copy lets the rest of the table be freed.
			field, d := FieldRef{Row: new(table.Rows[i]), Header: header}, contract.Deprecation
			key := terms{field.Anchor(), d.ReplacedBy.Get(), d.Since.Get(), d.Sunset.Get()}
			if _, known := indexOf[key]; !known {
				indexOf[key] = len(found)
				found = append(found, Notice{Event: event, Field: field, Deprecation: d})
			}
			if notice := &found[indexOf[key]]; !slices.Contains(notice.Versions, event) {
				notice.Versions = append(notice.Versions, event)
			}
		}
	}
	for _, event := range versions {
		if len(event.FieldKeys) > 0 || deprecatesField(event.Message.Payload) {
			add(event, event.Fields(), false)
		}
		if deprecatesField(event.Message.Headers) {
			add(event, event.Headers(), true)
		}
	}
	return found
}

// deprecatesField spares most schemas an unfolding, which costs far more than this walk.
func deprecatesField(schema Schema) bool {
	if schema == nil {
		return false
	}
	for t := range schema.Root().Reachable() {
		if slices.ContainsFunc(t.Fields, func(field Field) bool { return field.Contract.isDeprecated() }) {
			return true
		}
	}
	return false
}

func (f *FieldContract) isDeprecated() bool {
	return f != nil && (f.Deprecated || f.Deprecation.Stated())
}
