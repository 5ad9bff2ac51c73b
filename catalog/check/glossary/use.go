package glossary

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"eventbook/catalog"
)

// spots visits the fields of the payload, then the headers.
func spots(layout catalog.Layout) iter.Seq[catalog.Spot] {
	return func(yield func(catalog.Spot) bool) {
		for i, table := range [...]catalog.Table{layout.Fields, layout.Headers} {
			for row := range table.Rows {
				if !yield(catalog.Spot{Row: &table.Rows[row], Header: i == 1}) {
					return
				}
			}
		}
	}
}

// In returns the fields of an event that have the term's name.
func (t *Term) In(layout catalog.Layout) (found []catalog.Spot) {
	for spot := range spots(layout) {
		if Key(spot.Row.Name) == t.key {
			found = append(found, spot)
		}
	}
	return found
}

// Users returns the subscribers whose consumer contract names one of the
// fields, an object that holds one, or something within one.
func Users(event *catalog.Event, layout catalog.Layout, fields ...catalog.Spot) []*catalog.Service {
	known := map[string]bool{}
	touches := func(path catalog.Text) bool {
		if _, ok := known[path.Value]; !ok {
			used := layout.Locate(path.Value)
			known[path.Value] = used.Row != nil && slices.ContainsFunc(fields, func(field catalog.Spot) bool { return nested(used, field) })
		}
		return known[path.Value]
	}
	return catalog.ServicesOf(slices.DeleteFunc(slices.Clone(event.Subscribers), func(party catalog.Party) bool {
		return !slices.ContainsFunc(party.Use.Consumer.Uses, touches)
	}))
}

func nested(a, b catalog.Spot) bool {
	return a.Header == b.Header && (catalog.Within(a.Row.Path, b.Row.Path) || catalog.Within(b.Row.Path, a.Row.Path))
}

// Personal is a field that is marked as personal data.
type Personal struct {
	Event *catalog.Event
	Field catalog.Spot
}

// Compacted reports that the latest event of each key is kept, whatever the period.
func (p Personal) Compacted() bool { return p.Event.Contract.Retention.Cleanup.Get() == "compact" }

// exposure is how long the data may be kept. An unstated period may be any.
func (p Personal) exposure() time.Duration {
	switch period := p.Event.Contract.Retention.Period; {
	case p.Compacted():
		return catalog.Forever
	case period == nil:
		return catalog.Forever - 1
	default:
		return period.Value
	}
}

func worstFirst(a, b Personal) int {
	return cmp.Or(cmp.Compare(b.exposure(), a.exposure()), len(b.Event.Subscribers)-len(a.Event.Subscribers))
}
