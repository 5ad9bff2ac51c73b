package fieldtable

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"eventbook/catalog"
)

// Innermost returns the type of a list's items or a map's values, through any
// nesting, and any other type as it is.
func Innermost(t *catalog.Type) *catalog.Type {
	// A list can hold itself.
	for range catalog.MaxRowDepth {
		if t.Elem == nil || t.Kind != catalog.KindArray && t.Kind != catalog.KindMap {
			break
		}
		t = t.Elem
	}
	return t
}

// Qualifiers returns the few words that qualify a type's label.
func Qualifiers(t *catalog.Type, nullable bool) []string {
	var words []string
	inner := Innermost(t)
	if format := cmp.Or(t.Format, inner.Format); format != "" && format != t.Label() {
		words = append(words, format)
	}
	if inner.Name != "" && inner.Native == "enum" {
		words = append(words, inner.Name)
	}
	if inner.Kind == catalog.KindObject {
		words = append(words, openness(inner))
	}
	if nullable {
		words = append(words, "nullable")
	}
	if inner != t && inner.Nullable {
		words = append(words, "items nullable")
	}
	return words
}

func openness(t *catalog.Type) string {
	if t.Content == catalog.Closed {
		return "closed"
	}
	return "open"
}

// Bounds returns a type's constraints in words, those of its items after its own.
func Bounds(t *catalog.Type) []catalog.Constraint {
	var all []catalog.Constraint
	add := func(prefix string, constraints []catalog.Constraint) {
		for _, c := range constraints {
			words := prefix + strings.ToLower(strings.Join(catalog.Words(c.Name), " "))
			if c.Value == "true" && c.Name != "pattern" {
				c.Value = ""
			}
			all = append(all, catalog.Constraint{Name: words, Value: c.Value})
		}
	}
	add("", t.Constraints)
	if inner := Innermost(t); inner != t {
		add("each: ", inner.Constraints)
	}
	if t.Kind == catalog.KindObject && t.Elem != nil {
		all = append(all, catalog.Constraint{Name: "other fields", Value: t.Elem.Label()})
	}
	return all
}

// PlainVariants returns the alternatives that have no rows of their own, when
// there is more to say about them than the type's label does.
func PlainVariants(t *catalog.Type) []*catalog.Type {
	plain := slices.DeleteFunc(slices.Clone(Innermost(t).Variants), func(v *catalog.Type) bool { return len(Innermost(v).Fields) > 0 })
	telling := func(v *catalog.Type) bool {
		return v.Format != "" || v.Description != "" || len(v.Enum)+len(v.Constraints) > 0 || v.Kind == catalog.KindUnresolved
	}
	if slices.ContainsFunc(plain, telling) {
		return plain
	}
	return nil
}

// HasMeanings reports whether any value says what it means.
func HasMeanings(values []catalog.Value) bool {
	return slices.ContainsFunc(values, func(v catalog.Value) bool { return v.Meaning != "" })
}

// ValueText spells a value without quotes, unless that would make it invisible
// or let a string pass for a number or for null.
func ValueText(value catalog.JSON) string {
	plain := value.Plain()
	if plain == "" || plain != strings.TrimSpace(plain) || json.Valid([]byte(plain)) {
		return string(value)
	}
	return plain
}

// ValueTexts is ValueText for each value.
func ValueTexts(values []catalog.Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = ValueText(value.JSON)
	}
	return texts
}

// A row shows this many of a field's own examples, each cut to this many letters.
const (
	MaxFieldExamples      = 1
	maxFieldExampleLength = 80
)

// RootNote explains a schema that is not an object with fields.
func RootNote(t *catalog.Type, hasRows bool) string {
	switch {
	case t.Kind == catalog.KindAny:
		return "The schema allows any value."
	case t.Kind == catalog.KindObject:
		return "The schema declares no fields."
	case t.Kind == catalog.KindUnion:
		return "It takes one of several shapes."
	case t.Kind == catalog.KindArray && hasRows:
		return "Each item has these fields."
	case t.Kind == catalog.KindMap && hasRows:
		return "Each value has these fields."
	case t.Kind == catalog.KindUnresolved, t.Kind == catalog.KindArray, t.Kind == catalog.KindMap:
		return ""
	}
	return "It is a single value, with no fields."
}

// Downloadable reports whether a schema, which may be nil, can be made into one
// file. One that was read without a finding can, which spares most pages the try.
func Downloadable(schema catalog.Schema) bool {
	if schema == nil || schema.Root().Kind == catalog.KindUnresolved {
		return false
	}
	if len(schema.Findings()) == 0 {
		return true
	}
	_, err := schema.Bundle()
	return err == nil
}
