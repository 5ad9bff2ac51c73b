package glossary

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"eventbook/catalog"
)

// fieldRefs visits the fields of the payload, then the headers.
func fieldRefs(layout catalog.FieldIndex) iter.Seq[catalog.FieldRef] {
	return func(yield func(catalog.FieldRef) bool) {
		for i, table := range [...]catalog.Table{layout.Fields, layout.Headers} {
			for row := range table.Rows {
				if !yield(catalog.FieldRef{Row: &table.Rows[row], Header: i == 1}) {
					return
				}
			}
		}
	}
}

// In returns the fields of an event that have the term's name.
func (t *Term) In(layout catalog.FieldIndex) (found []catalog.FieldRef) {
	for spot := range fieldRefs(layout) {
		if Key(spot.Row.Name) == t.key {
			found = append(found, spot)
		}
	}
	return found
}

// Users returns the subscribers whose consumer contract names one of the
// fields, an object that holds one, or something within one.
func Users(event *catalog.Event, layout catalog.FieldIndex, fields ...catalog.FieldRef) []*catalog.Service {
	known := map[string]bool{}
	touches := func(path catalog.Text) bool {
		if _, ok := known[path.Value]; !ok {
			known[path.Value] = slices.ContainsFunc(layout.Fields.SamePaths(path.Value), func(same string) bool {
				used := layout.Locate(same)
				return used.Row != nil && slices.ContainsFunc(fields, func(field catalog.FieldRef) bool { return overlaps(used, field) })
			})
		}
		return known[path.Value]
	}
	return catalog.ServicesOf(slices.DeleteFunc(slices.Clone(event.Subscribers), func(party catalog.Party) bool {
		return !slices.ContainsFunc(party.Use.Consumer.Uses, touches)
	}))
}

func overlaps(a, b catalog.FieldRef) bool {
	return a.Header == b.Header && (catalog.PathWithin(a.Row.Path, b.Row.Path) || catalog.PathWithin(b.Row.Path, a.Row.Path))
}

// PersonalField is a field that is marked as personal data.
type PersonalField struct {
	Event *catalog.Event
	Field catalog.FieldRef
}

// Retention returns the retention of the channel that keeps the data longest.
func (p PersonalField) Retention() catalog.Retention {
	all := []catalog.Retention{p.Event.Contract.Retention}
	// Other services need not repeat what the event's own says, so only what they state counts.
	addIfStated := func(retention catalog.Retention) {
		if retention.Period != nil || Compacted(retention) {
			all = append(all, retention)
		}
	}
	for _, channel := range p.Event.Channels {
		if channel.Contract != nil {
			all = append(all, channel.Contract.Retention)
		} else if channel.Foreign {
			addIfStated(channel.Route.Contract.Retention)
		}
	}
	for _, sent := range p.Event.OtherSenders {
		addIfStated(sent.Contract.Retention)
	}
	return slices.MaxFunc(all, func(a, b catalog.Retention) int { return cmp.Compare(keptFor(a), keptFor(b)) })
}

// Compacted reports that the latest event of each key is kept, whatever the period.
func Compacted(retention catalog.Retention) bool { return retention.Cleanup.Get() == "compact" }

// keptFor is how long data may be kept. An unstated period may be any.
func keptFor(retention catalog.Retention) time.Duration {
	switch {
	case Compacted(retention):
		return catalog.Forever
	case retention.Period == nil:
		return catalog.Forever - 1
	}
	return retention.Period.Value
}

func worstFirst(a, b PersonalField) int {
	return cmp.Or(cmp.Compare(keptFor(b.Retention()), keptFor(a.Retention())), len(b.Event.Subscribers)-len(a.Event.Subscribers))
}
