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
	if len(old.Enum)+len(now.Enum) > 0 {
		w.compareEnums(at, old, now)
	}
	if !slices.Equal(old.Constraints, now.Constraints) {
		w.compareConstraints(at, old, now)
	}
}

func (w *schemaDiff) compareEnums(at location, old, now *catalog.Type) {
	added, removed := missingValues(now.Enum, old.Enum), missingValues(old.Enum, now.Enum)
	var f *pendingChange
	switch {
	case len(old.Enum) == 0:
		f = w.add(at, w.narrowingClass(), ValuesRemoved, "%s is now limited to %s.", at, added)
	case len(now.Enum) == 0:
		f = w.add(at, w.wideningClass(), ValuesAdded, "%s is no longer limited to %s.", at, removed)
	case w.sendersSide && removed != "":
		f = w.add(at, Breaking, ValuesRemoved, "%s no longer takes %s, which senders may still send.", at, removed)
	case w.sendersSide && added != "":
		f = w.add(at, Safe, ValuesAdded, "%s now also takes %s.", at, added)
	case added != "" && removed != "":
		f = w.add(at, w.wideningClass(), ValuesAdded, "%s can now be %s, and no longer %s.", at, added, removed)
	case added != "" && old.Extensible:
		f = w.add(at, Safe, ValuesAdded, "%s can now be %s, which old readers take for the enum's default.", at, added)
	case added != "":
		f = w.add(at, w.wideningClass(), ValuesAdded, "%s can now be %s, which subscribers do not know.", at, added)
	case removed != "":
		f = w.add(at, Safe, ValuesRemoved, "%s is no longer sent as %s.", at, removed)
	}
	if f != nil {
		f.setValues(joinValues(old.Enum), joinValues(now.Enum))
	}
	meanings := make(map[catalog.JSON]string, len(old.Enum))
	for _, value := range old.Enum {
		meanings[value.JSON] = value.Meaning
	}
	for _, value := range now.Enum {
		if meaning, kept := meanings[value.JSON]; kept {
			w.compareProse(at, "description of the value "+value.JSON.Plain(), meaning, value.Meaning)
		}
	}
}

// missingValues returns in words the values that the others lack.
func missingValues(values, others []catalog.Value) string {
	known := make(map[catalog.JSON]bool, len(others))
	for _, other := range others {
		known[canonicalJSON(other.JSON)] = true
	}
	var texts []string
	for _, value := range values {
		if !known[canonicalJSON(value.JSON)] {
			texts = append(texts, cmp.Or(value.JSON.Plain(), `""`))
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

func joinValues(values []catalog.Value) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.JSON.Plain()
	}
	slices.Sort(texts)
	return strings.Join(texts, ", ")
}
