package design

import "eventbook/catalog"

// namesInUse holds what others rely on already. A proposal that takes such a
// field or channel over has not chosen it, and could not change it alone.
type namesInUse struct {
	fields    map[catalog.Position]bool
	addresses map[string]bool
}

// namesInUse walks the whole catalog, so ask only when there is something to report.
func (r *reviewer) namesInUse() *namesInUse {
	return r.inUse.Get(func() *namesInUse {
		used := &namesInUse{fields: map[catalog.Position]bool{}, addresses: map[string]bool{}}
		proposals := map[*catalog.Event]*Proposal{}
		for _, p := range r.proposals {
			proposals[p.Event] = p
		}
		for _, latest := range r.snapshot.Events {
			for _, event := range latest.Versions {
				switch p := proposals[event]; {
				case p == nil:
					used.add(event, event, nil)
				case p.Before != nil:
					used.add(p.Before, event, p.newRows)
				}
			}
		}
		return used
	})
}

// add records the channels that an event had, and the fields that it has other than the new ones.
func (u *namesInUse) add(before, now *catalog.Event, newRows []*catalog.Row) {
	for _, address := range ownAddresses(before) {
		u.addresses[address] = true
	}
	isNew := make(map[catalog.Position]bool, len(newRows))
	for _, row := range newRows {
		isNew[row.At] = true
	}
	eachField(now.Message.Payload, func(field *catalog.Field) {
		if !isNew[field.At] {
			u.fields[field.At] = true
		}
	})
}

// isNewDefinition reports whether a field that is new to its event is new to the catalog too.
// A field with no position belongs to a built-in type.
func (r *reviewer) isNewDefinition(row *catalog.Row) bool {
	return row.At.File != "" && !r.namesInUse().fields[row.At]
}
