package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

// compareDetails compares what two types of one family allow.
func (w *schemaDiff) compareDetails(at location, old, now *catalog.Type) {
	if old.Format != now.Format {
		w.add(at, w.narrowingClass(), ConstraintsChanged, "%s now has the format %s.", at, now.Format).setValues(old.Format, now.Format)
	}
	if reason := whyNoValueFits(now); reason != "" && whyNoValueFits(old) == "" {
		// A verdict would take this for a schema that only allows less.
		w.add(at, Breaking, TypeChanged, "%s no longer allows what was sent. %s", at, reason)
	} else if len(old.Enum)+len(now.Enum) > 0 {
		w.compareEnums(at, old, now)
	}
	if !slices.Equal(old.Constraints, now.Constraints) {
		w.compareConstraints(at, old, now)
	}
}

// whyNoValueFits returns the sentence that says so of a type whose keywords contradict each other, or "".
func whyNoValueFits(t *catalog.Type) string {
	for _, restriction := range t.Restrictions {
		if restriction.Keyword == "type" || restriction.Keyword == "enum" {
			return restriction.Text
		}
	}
	return ""
}

func (w *schemaDiff) compareEnums(at location, old, now *catalog.Type) {
	spell := spellingOf(old.Enum, now.Enum)
	added, removed := missingValues(now.Enum, old.Enum, spell), missingValues(old.Enum, now.Enum, spell)
	var f *pendingChange
	switch {
	case len(old.Enum) == 0:
		f = w.add(at, w.narrowingClass(), ValuesRemoved, "%s is now limited to %s.", at, added)
	case len(now.Enum) == 0:
		f = w.add(at, w.valuesClass(at, now.Enum), ValuesAdded, "%s is no longer limited to %s.", at, removed)
	case w.sendersSide && removed != "":
		f = w.add(at, Breaking, ValuesRemoved, "%s no longer takes %s, which senders may still send.", at, removed)
	case w.sendersSide && added != "":
		f = w.add(at, Safe, ValuesAdded, "%s now also takes %s.", at, added)
	case w.format == catalog.JSONSchema && added != "" && removed != "" && len(ofAnotherType(now)) > len(ofAnotherType(old)):
		// A verdict takes such a value for one that is never sent, which its author cannot mean.
		f = w.add(at, Breaking, ValuesAdded, "%s can now be %s, and no longer %s. Its type is still %s.", at, added, removed, typeLabel(now))
	case added != "" && removed != "":
		f = w.add(at, w.valuesClass(at, now.Enum), ValuesAdded, "%s can now be %s, and no longer %s.", at, added, removed)
	case added != "" && old.Extensible:
		f = w.add(at, Safe, ValuesAdded, "%s can now be %s, which old readers take for the enum's default.", at, added)
	case added != "":
		f = w.add(at, w.valuesClass(at, now.Enum), ValuesAdded, "%s can now be %s, which subscribers do not know.", at, added)
	case removed != "":
		f = w.add(at, Safe, ValuesRemoved, "%s is no longer sent as %s.", at, removed)
	}
	if f != nil {
		f.setValues(joinValues(old.Enum, spell), joinValues(now.Enum, spell))
	}
	meanings := make(map[catalog.JSON]string, len(old.Enum))
	for _, value := range old.Enum {
		meanings[value.JSON] = value.Meaning
	}
	for _, value := range now.Enum {
		if meaning, kept := meanings[value.JSON]; kept {
			w.compareProse(at, "description of the value "+spell(value.JSON), meaning, value.Meaning)
		}
	}
}

// ofAnotherType returns the values of an enum that are text where its type is not, or the reverse, as happens when YAML loses its quotes.
func ofAnotherType(t *catalog.Type) []catalog.Value {
	return slices.DeleteFunc(slices.Clone(t.Enum), func(value catalog.Value) bool {
		return value.JSON == "null" || t.Kind == catalog.KindUnion || strings.HasPrefix(string(value.JSON), `"`) == (t.Kind == catalog.KindString)
	})
}

// spellingOf returns how to write the values of two enums: without quotes, unless two different values would then read alike.
func spellingOf(old, now []catalog.Value) func(catalog.JSON) string {
	seen := map[string]catalog.JSON{}
	for _, value := range slices.Concat(old, now) {
		text, canonical := oneLine(value.JSON.Plain()), canonicalJSON(value.JSON)
		if other, known := seen[text]; known && other != canonical {
			return func(value catalog.JSON) string { return string(value) }
		}
		seen[text] = canonical
	}
	return catalog.JSON.Plain
}

// missingValues returns in words the values that the others lack.
func missingValues(values, others []catalog.Value, spell func(catalog.JSON) string) string {
	known := make(map[catalog.JSON]bool, len(others))
	for _, other := range others {
		known[canonicalJSON(other.JSON)] = true
	}
	var texts []string
	for _, value := range values {
		if !known[canonicalJSON(value.JSON)] {
			texts = append(texts, cmp.Or(spell(value.JSON), `""`))
		}
	}
	return abbreviate(strings.Join(texts, " or "))
}

// canonicalJSON returns one spelling for the equal values, such as 1 and 1.0.
func canonicalJSON(value catalog.JSON) catalog.JSON {
	text := jsontext.Value(value)
	if text.Format(jsontext.CanonicalizeRawFloats(true), jsontext.ReorderRawObjects(true)) != nil {
		return value
	}
	return catalog.JSON(text)
}

func joinValues(values []catalog.Value, spell func(catalog.JSON) string) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = spell(value.JSON)
	}
	slices.Sort(texts)
	return strings.Join(texts, ", ")
}
