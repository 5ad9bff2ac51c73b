package change

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/schema"
)

var kindsByAspect = map[schema.Aspect]Kind{
	schema.TypeName: TypeRenamed, schema.Interpretation: ConstraintsChanged, schema.Reservation: ReservationChanged,
	schema.Presence: PresenceChanged, schema.Membership: OneofChanged, schema.NewMember: AlternativeAdded, schema.Order: OrderChanged,
}

// addFormatDifferences lists what Avro and Protobuf know to differ beyond the field table.
func (w *schemaDiff) addFormatDifferences(root location, old, now catalog.Schema) {
	differences := schema.Differences(old, now)
	if len(differences) == 0 {
		return
	}
	// Such a field is no mere addition, and one change says all about it.
	addedWithRisk := map[string]bool{}
	for _, d := range differences {
		if d.Aspect == schema.NewMember || d.Aspect == schema.Reservation && d.Breaking && d.After != "" {
			addedWithRisk[catalog.PlainPath(d.Path)] = true
		}
	}
	w.changeList = slices.DeleteFunc(w.changeList, func(f *pendingChange) bool {
		return f.Kind == FieldAdded && f.Class == Safe && addedWithRisk[catalog.PlainPath(f.Path)]
	})
	_, gravest := w.byPath()
	for _, d := range differences {
		if d.Aspect == schema.Unread {
			w.explained[catalog.PlainPath(d.Path)] = true
			continue
		}
		known := gravest[catalog.PlainPath(d.Path)]
		if d.Aspect == schema.Interpretation && known != nil && known.Kind == TypeChanged {
			continue
		}
		// A receiver that accepts one more member, or asks less of a field, breaks no sender.
		harmless := w.sendersSide && (d.Aspect == schema.NewMember || d.Aspect == schema.Presence)
		at := w.locationOf(root, d.Path).withPositions(d.Was, d.At)
		f := w.add(at, breakingIf(d.Breaking && !harmless), kindsByAspect[d.Aspect], "%s %s", at, d.Predicate)
		f.setValues(d.Before, d.After)
		f.related = d.Related
	}
}

// compareNamespace notes a record or a message that keeps its name in another
// namespace. The formats' own rules allow that, so no verdict shows it.
func (fs *changeList) compareNamespace(at location, old, now catalog.Schema) {
	was, is := schema.FullName(old), schema.FullName(now)
	if was == "" || is == "" || was == is || old.Format() != now.Format() || old.Root().Name != now.Root().Name {
		return
	}
	message := "the record %s is now %s. The bytes are the same, but generated classes and registry subjects are found by the full name."
	if old.Format() == catalog.Protobuf {
		message = "the message %s is now %s. The bytes are the same, but generated code, registry subjects and the type of an Any go by the full name."
	}
	fs.add(at.withPositions(old.Position(), now.Position()), Breaking, SchemaChanged, message, was, is).setValues(was, is)
}
