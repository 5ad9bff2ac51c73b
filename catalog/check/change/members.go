package change

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
)

// compareFields compares the fields of two objects. It returns the names of those
// that go between an object and its alternatives.
func (w *schemaDiff) compareFields(at location, old, now *catalog.Type) map[string]bool {
	olds, news := fieldsOf(old, at.moved), fieldsOf(now, at.moved)
	moved := map[string]bool{}
	olds, news = liftVariantFields(olds, old, news, moved), liftVariantFields(news, now, olds, moved)
	for _, match := range matchFields(olds, news) {
		switch here := at.forField(match.old, match.now); {
		case match.now == nil:
			// The field's own line is gone, so a neighbour's stands in for it.
			if len(news) > 0 {
				here.newPos = cmp.Or(news[0].At, here.newPos)
			}
			here = here.withFieldKeys(keysOf(w.oldKeys, here.oldPath, match.old), keysOf(w.newKeys, here.newPath, &catalog.Field{Type: &catalog.Type{}}))
			w.addRemovedField(here, match.old)
		case match.old == nil:
			w.addNewField(here.withFieldKeys(nil, keysOf(w.newKeys, here.newPath, match.now)), old, match.now)
		default:
			w.compareField(here, match.old, match.now)
		}
	}
	return moved
}

func fieldsOf(t *catalog.Type, except map[string]bool) []*catalog.Field {
	fields := make([]*catalog.Field, 0, len(t.Fields))
	for i := range t.Fields {
		if !except[t.Fields[i].Name] {
			fields = append(fields, &t.Fields[i])
		}
	}
	return fields
}

// liftVariantFields adds to an object's own fields those that only its alternatives have,
// and that are the other side's own. Such a field is always there only if every
// alternative says so.
func liftVariantFields(own []*catalog.Field, t *catalog.Type, others []*catalog.Field, moved map[string]bool) []*catalog.Field {
	if len(t.Variants) == 0 {
		return own
	}
	first, requiring := map[string]*catalog.Field{}, map[string]int{}
	for _, variant := range t.Variants {
		for i, field := range variant.Fields {
			if first[field.Name] = cmp.Or(first[field.Name], &variant.Fields[i]); field.Required {
				requiring[field.Name]++
			}
		}
	}
	for _, field := range own {
		delete(first, field.Name)
	}
	for _, other := range others {
		if found := first[other.Name]; found != nil {
			field := *found
			field.Type = joinedValues(t.Variants, found)
			field.Required = len(t.Variants) > 1 && requiring[field.Name] == len(t.Variants)
			own, moved[field.Name] = append(own, &field), true
		}
	}
	return own
}

// joinedValues returns the type of a field of some alternatives. If each of them
// lists its values, as for the tag that tells them apart, it has all of those.
func joinedValues(variants []*catalog.Type, first *catalog.Field) *catalog.Type {
	joined := *first.Type
	joined.Enum = nil
	for _, variant := range variants {
		field := variant.Field(first.Name)
		if field == nil {
			continue
		} else if len(field.Type.Enum) == 0 {
			return first.Type
		}
		joined.Enum = append(joined.Enum, field.Type.Enum...)
	}
	return &joined
}

// keysOf returns a field's keys, with a manual's over the schema's.
func keysOf(manual map[string]*catalog.FieldContract, path string, field *catalog.Field) *catalog.FieldContract {
	return cmp.Or(manual[path], manual[catalog.PlainPath(path)]).WithDefaults(field.Keys())
}

func (w *schemaDiff) addRemovedField(at location, field *catalog.Field) {
	f := w.add(at, Breaking, FieldRemoved, "%s is removed.", at)
	f.setValues(typeLabel(field.Type), "")
	if w.sendersSide {
		// The verdict makes a break of it where the receiver refuses what it does not know.
		f.Class, f.Message = Meaning, f.Message+" The receiver no longer reads what senders put there."
	}
}

func (w *schemaDiff) addNewField(at location, holder *catalog.Type, field *catalog.Field) {
	presence := "optional"
	if field.Required && w.sendersSide {
		presence = "required"
	} else if field.Required {
		presence = "always there"
	}
	f := w.add(at, Safe, FieldAdded, "%s is added (%s, %s).", at, field.Type.Label(), presence)
	f.setValues("", typeLabel(field.Type))
	switch rest := holder.Elem; {
	case w.sendersSide && field.Required && (w.format != catalog.Avro || field.Default == ""):
		f.Class, f.Message = Breaking, f.Message+" Those who send the message today leave it out."
	case w.format != catalog.JSONSchema || w.forwardCompatible || w.sendersSide:
	case rest == nil && holder.Content == catalog.Closed:
		f.Class, f.Message = Breaking, f.Message+" Its object was closed, so subscribers who validate will refuse it."
	case rest != nil && len(holder.Constraints) == 0 && !w.related(rest, field.Type):
		f.Class, f.Message = Breaking, f.Message+" Further fields had to be "+typeLabel(rest)+", so subscribers who validate will refuse it."
		w.blamed[catalog.PlainPath(strings.TrimSuffix(strings.TrimSuffix(at.newPath, field.Name), "."))] = true
	}
}

func (w *schemaDiff) compareField(at location, old, now *catalog.Field) {
	oldKeys, newKeys := keysOf(w.oldKeys, at.oldPath, old), keysOf(w.newKeys, at.newPath, now)
	at = at.withFieldKeys(oldKeys, newKeys)
	if old.Name != now.Name {
		w.add(at, Breaking, FieldRenamed, "%s is renamed to %s.%s", at, now.Name, w.renameNote(old, now)).setValues(old.Name, now.Name)
	}
	if was, is := jsonNameOf(old), jsonNameOf(now); old.Name == now.Name && was != is {
		was, is = cmp.Or(was, "the usual one"), cmp.Or(is, "the usual one")
		w.add(at, Breaking, FieldRenamed, "%s changes its name in JSON from %s to %s. The wire is the same.", at, was, is).setValues(was, is)
	}
	if old.Number != now.Number {
		w.add(at, Breaking, NumberChanged, "%s changes its number from %d to %d.", at, old.Number, now.Number).
			setValues(strconv.Itoa(int(old.Number)), strconv.Itoa(int(now.Number)))
	}
	alike := w.compareTypes(at, old.Type, now.Type)
	if alike {
		w.compareNullability(at, old.MayBeNull(), now.MayBeNull())
	}
	// In Avro, to be optional is to be nullable.
	if old.Required != now.Required && w.format != catalog.Avro {
		w.addPresenceChange(at, now.Required)
	}
	if alike && canonicalJSON(old.Default) != canonicalJSON(now.Default) && (old.MayBeNull() == now.MayBeNull() || cmp.Or(old.Default, now.Default) != "null") {
		w.addDefaultChange(at, old.Default, now.Default)
	}
	w.compareProse(at, "description", old.Description, now.Description)
	if oldKeys != nil || newKeys != nil {
		w.compareFieldKeys(at, cmp.Or(oldKeys, &catalog.FieldContract{}), cmp.Or(newKeys, &catalog.FieldContract{}), now)
	}
}

func jsonNameOf(field *catalog.Field) string {
	if field.Contract == nil {
		return ""
	}
	return field.Contract.JSONName
}

func (w *schemaDiff) renameNote(old, now *catalog.Field) string {
	switch {
	case w.format == catalog.Protobuf && old.Number == now.Number:
		return " The wire is the same, but JSON and generated code are not."
	case slices.Contains(aliasesOf(now), old.Name):
		return " Its alias helps only readers of the new schema."
	}
	return ""
}

func (w *schemaDiff) addPresenceChange(at location, required bool) {
	switch {
	case w.sendersSide && required:
		w.add(at, Breaking, PresenceChanged, "%s is now required, and senders may leave it out today.", at).setValues("optional", "required")
	case w.sendersSide:
		w.add(at, Safe, PresenceChanged, "%s is no longer required.", at).setValues("required", "optional")
	case required:
		w.add(at, Safe, PresenceChanged, "%s is now always there.", at).setValues("optional", "always there")
	default:
		w.add(at, Breaking, PresenceChanged, "%s is no longer always there.", at).setValues("always there", "optional")
	}
}

// addDefaultChange notes a change of what a field's absence means.
func (w *schemaDiff) addDefaultChange(at location, old, now catalog.JSON) {
	var f *pendingChange
	switch {
	case old == "":
		f = w.add(at, Safe, DefaultChanged, "%s now has the default %s.", at, abbreviate(string(now)))
	case now == "":
		f = w.add(at, Meaning, DefaultChanged, "%s no longer has the default %s.", at, abbreviate(string(old)))
	default:
		f = w.add(at, Meaning, DefaultChanged, "the default of %s changes from %s to %s.", at, abbreviate(string(old)), abbreviate(string(now)))
	}
	f.setValues(string(old), string(now))
}

// compareFieldKeys compares what x-contract says on a field.
func (w *schemaDiff) compareFieldKeys(at location, old, now *catalog.FieldContract, field *catalog.Field) {
	w.compareDeprecation(at, deprecationOf(old), deprecationOf(now), w.today)
	if was, is := old.PersonalData.Get(), now.PersonalData.Get(); is && !was {
		w.add(at, Safe, PromiseChanged, "%s is now marked as personal data.", at)
	} else if was && !is {
		w.add(at, Safe, PromiseChanged, "%s is no longer marked as personal data.", at)
	}
	w.compareValueMeanings(at, old, now, field.Type)
}

// compareValueMeanings compares what each value means, for a type that is now t.
func (w *schemaDiff) compareValueMeanings(at location, old, now *catalog.FieldContract, t *catalog.Type) {
	meanings, sent := map[string]catalog.ValueMeaning{}, map[string]bool{}
	for _, value := range now.Values {
		meanings[value.Value] = value
	}
	for _, value := range (&catalog.Field{Type: t}).Values() {
		sent[value.JSON.Plain()] = true
	}
	for _, was := range old.Values {
		// A value that is no longer sent needs no meaning.
		if is, stated := meanings[was.Value]; stated || len(sent) == 0 || sent[was.Value] {
			w.compareMeaning(at.withPositions(was.At, is.At), "the meaning of "+was.Value+" in "+at.String(), was.Meaning, is.Meaning)
		}
		delete(meanings, was.Value)
	}
	for _, is := range now.Values {
		if _, fresh := meanings[is.Value]; fresh {
			w.compareMeaning(at.withPositions(catalog.Position{}, is.At), "the meaning of "+is.Value+" in "+at.String(), "", is.Meaning)
		}
	}
}
