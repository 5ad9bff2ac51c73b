package change

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
)

// members compares the fields of two objects. It returns the names of those
// that go between an object and its alternatives.
func (w *walk) members(at place, old, now *catalog.Type) map[string]bool {
	olds, news := fieldsOf(old, at.moved), fieldsOf(now, at.moved)
	moved := map[string]bool{}
	olds, news = lifted(olds, old, news, moved), lifted(news, now, olds, moved)
	for _, match := range matchFields(olds, news) {
		switch here := at.member(match.old, match.now); {
		case match.now == nil:
			// The field's own line is gone, so a neighbour's stands in for it.
			if len(news) > 0 {
				here.at = cmp.Or(news[0].At, here.at)
			}
			here = here.under(keysOf(w.oldKeys, here.old, match.old), keysOf(w.newKeys, here.now, &catalog.Field{}))
			w.add(here, Breaking, FieldRemoved, "%s is removed.", here).texts(label(match.old.Type), "")
		case match.old == nil:
			w.added(here.under(nil, keysOf(w.newKeys, here.now, match.now)), old, match.now)
		default:
			w.field(here, match.old, match.now)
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

// lifted adds to an object's own fields those that only its alternatives have,
// and that are the other side's own. Such a field is always there only if every
// alternative says so.
func lifted(own []*catalog.Field, t *catalog.Type, others []*catalog.Field, moved map[string]bool) []*catalog.Field {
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
	return cmp.Or(manual[path], manual[catalog.PlainPath(path)]).Over(field.Contract)
}

func (w *walk) added(at place, holder *catalog.Type, field *catalog.Field) {
	presence := "optional"
	if field.Required {
		presence = "always there"
	}
	f := w.add(at, Safe, FieldAdded, "%s is added (%s, %s).", at, field.Type.Label(), presence)
	f.texts("", label(field.Type))
	switch rest := holder.Elem; {
	case w.format != catalog.JSONSchema || w.proven:
	case rest == nil && holder.Content == catalog.Closed:
		f.Class, f.Message = Breaking, f.Message+" Its object was closed, so subscribers who validate will refuse it."
	case rest != nil && len(holder.Constraints) == 0 && !w.related(rest, field.Type):
		f.Class, f.Message = Breaking, f.Message+" Further fields had to be "+label(rest)+", so subscribers who validate will refuse it."
		w.blamed[catalog.PlainPath(strings.TrimSuffix(strings.TrimSuffix(at.now, field.Name), "."))] = true
	}
}

func (w *walk) field(at place, old, now *catalog.Field) {
	oldKeys, newKeys := keysOf(w.oldKeys, at.old, old), keysOf(w.newKeys, at.now, now)
	at = at.under(oldKeys, newKeys)
	if old.Name != now.Name {
		w.add(at, Breaking, FieldRenamed, "%s is renamed to %s.%s", at, now.Name, w.renameNote(old, now)).texts(old.Name, now.Name)
	}
	if was, is := jsonNameOf(old), jsonNameOf(now); old.Name == now.Name && was != is {
		was, is = cmp.Or(was, "the usual one"), cmp.Or(is, "the usual one")
		w.add(at, Breaking, FieldRenamed, "%s changes its name in JSON from %s to %s. The wire is the same.", at, was, is).texts(was, is)
	}
	if old.Number != now.Number {
		w.add(at, Breaking, NumberChanged, "%s changes its number from %d to %d.", at, old.Number, now.Number).
			texts(strconv.Itoa(int(old.Number)), strconv.Itoa(int(now.Number)))
	}
	alike := w.types(at, old.Type, now.Type)
	if alike {
		w.nullability(at, old.MayBeNull(), now.MayBeNull())
	}
	// In Avro, to be optional is to be nullable.
	if old.Required != now.Required && w.format != catalog.Avro {
		w.presence(at, now.Required)
	}
	if alike && canonical(old.Default) != canonical(now.Default) && (old.MayBeNull() == now.MayBeNull() || cmp.Or(old.Default, now.Default) != "null") {
		w.fallback(at, old.Default, now.Default)
	}
	w.reworded(at, "description", old.Description, now.Description)
	if oldKeys != nil || newKeys != nil {
		w.fieldKeys(at, cmp.Or(oldKeys, &catalog.FieldContract{}), cmp.Or(newKeys, &catalog.FieldContract{}), now)
	}
}

func jsonNameOf(field *catalog.Field) string {
	if field.Contract == nil {
		return ""
	}
	return field.Contract.JSONName
}

func (w *walk) renameNote(old, now *catalog.Field) string {
	switch {
	case w.format == catalog.Protobuf && old.Number == now.Number:
		return " The wire is the same, but JSON and generated code are not."
	case slices.Contains(aliasesOf(now), old.Name):
		return " Its alias helps only readers of the new schema."
	}
	return ""
}

func (w *walk) presence(at place, required bool) {
	if required {
		w.add(at, Safe, PresenceChanged, "%s is now always there.", at).texts("optional", "always there")
	} else {
		w.add(at, Breaking, PresenceChanged, "%s is no longer always there.", at).texts("always there", "optional")
	}
}

// fallback notes a change of what a field's absence means.
func (w *walk) fallback(at place, old, now catalog.JSON) {
	var f *finding
	switch {
	case old == "":
		f = w.add(at, Safe, DefaultChanged, "%s now has the default %s.", at, brief(string(now)))
	case now == "":
		f = w.add(at, Meaning, DefaultChanged, "%s no longer has the default %s.", at, brief(string(old)))
	default:
		f = w.add(at, Meaning, DefaultChanged, "the default of %s changes from %s to %s.", at, brief(string(old)), brief(string(now)))
	}
	f.texts(string(old), string(now))
}

// fieldKeys compares what x-contract says on a field.
func (w *walk) fieldKeys(at place, old, now *catalog.FieldContract, field *catalog.Field) {
	w.deprecation(at, ending{old.Deprecation, old.Deprecated}, ending{now.Deprecation, now.Deprecated}, w.today)
	if was, is := old.PersonalData.Get(), now.PersonalData.Get(); is && !was {
		w.add(at, Safe, PromiseChanged, "%s is now marked as personal data.", at)
	} else if was && !is {
		w.add(at, Safe, PromiseChanged, "%s is no longer marked as personal data.", at)
	}
	meanings, sent := map[string]catalog.ValueMeaning{}, map[string]bool{}
	for _, value := range now.Values {
		meanings[value.Value] = value
	}
	for _, value := range (&catalog.Field{Type: field.Type}).Values() {
		sent[value.JSON.Plain()] = true
	}
	for _, was := range old.Values {
		// A value that is no longer sent needs no meaning.
		if is, stated := meanings[was.Value]; stated || len(sent) == 0 || sent[was.Value] {
			w.declared(at.stated(was.At, is.At), "the meaning of "+was.Value+" in "+at.String(), was.Meaning, is.Meaning)
		}
		delete(meanings, was.Value)
	}
	for _, is := range now.Values {
		if _, fresh := meanings[is.Value]; fresh {
			w.declared(at.stated(catalog.Position{}, is.At), "the meaning of "+is.Value+" in "+at.String(), "", is.Meaning)
		}
	}
}
