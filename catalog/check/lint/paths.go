package lint

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// rowsAlong returns the rows of the fields through which a path leads, outermost first, and
// whether it reaches a field. A repeated type's fields are found where the table shows them.
func rowsAlong(layout catalog.FieldIndex, path string) (rows []*catalog.Row, found bool) {
	known := path
	nearest := layout.Locate(known)
	for !nearest.Found() && strings.Contains(known, ".") {
		known = known[:strings.LastIndex(known, ".")]
		nearest = layout.Locate(known)
	}
	if nearest.Row == nil {
		return nil, nearest.Found() && known == path
	}
	table := layout.Fields
	if nearest.Header {
		table = layout.Headers
	}
	steps := strings.Split(catalog.PlainPath(nearest.Row.Path+path[len(known):]), ".")
	for i := range steps {
		same := table.SamePaths(strings.Join(steps[:i+1], "."))
		shown := slices.IndexFunc(same, func(path string) bool { return table.Find(path) != nil })
		if found = shown >= 0; found {
			rows = append(rows, table.Find(same[shown]))
		}
	}
	return rows, found
}

// lacksField reports whether an event certainly has no field at a path.
func lacksField(event *catalog.Event, layout catalog.FieldIndex, path string) bool {
	if layout.Locate(path).Found() || len(layout.Fields.Rows) == 0 || layout.Fields.Cut || layout.Headers.Cut {
		return false
	}
	rows, found := rowsAlong(layout, path)
	// The nearest known parent decides: one whose fields are not listed may hold anything.
	switch data := layout.Fields.Find(catalog.DataField); {
	case found || partlyUnknown(event.Message) || inKafkaKey(event, path):
		return false
	case len(rows) > 0:
		return !isOpaque(rows[len(rows)-1].Type)
	case event.Message.IsWholeCloudEvent():
		return data != nil && !isOpaque(data.Type)
	}
	return !isOpaque(event.Message.Payload.Root())
}

func inKafkaKey(event *catalog.Event, path string) bool {
	key := event.KeyFields()
	return key.Find(path) != nil || key.Find(strings.TrimPrefix(path, "key.")) != nil
}

// isOpaque reports whether a value, one of its items or one of its alternatives may have fields that its type does not list.
func isOpaque(value *catalog.Type) bool {
	holdsOthers := func(t *catalog.Type) bool { return t.Kind == catalog.KindArray || t.Kind == catalog.KindUnion }
	for t := range value.ReachableThrough(holdsOthers) {
		switch {
		case t.Kind == catalog.KindAny, t.Kind == catalog.KindUnresolved, t.Kind == catalog.KindMap, t.Kind == catalog.KindArray && t.Elem == nil:
			return true
		case t.Kind == catalog.KindObject && (len(t.Fields) == 0 && len(t.Variants) == 0 || t.Elem != nil):
			return true
		}
	}
	return false
}
