package fieldtable

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/markdown"
	"eventbook/web/wording"
)

// Innermost returns the type of a list's items or a map's values, through any
// nesting, and any other type as it is.
func Innermost(t *catalog.Type) *catalog.Type {
	inner, _ := innermost(t)
	return inner
}

// innermost also reports whether the items or values may be null.
func innermost(t *catalog.Type) (_ *catalog.Type, nullable bool) {
	// A list can hold itself.
	for range catalog.MaxRowDepth {
		next := t
		for inner := range t.Inner() {
			if !inner.IsAlternative() {
				next, nullable = inner.Type, inner.Field().MayBeNull()
			}
			break
		}
		if next == t {
			break
		}
		t = next
	}
	return t, nullable
}

// Qualifiers returns the few words that qualify a type's label.
func Qualifiers(t *catalog.Type, nullable bool) []string {
	var words []string
	inner, innerNullable := innermost(t)
	if format := cmp.Or(t.Format, inner.Format); format != "" && format != t.Label() {
		words = append(words, format)
	}
	if inner.Name != "" && inner.Native == "enum" {
		words = append(words, inner.Name)
	}
	if inner.Kind == catalog.KindObject || inner.Content == catalog.Closed {
		words = append(words, openness(inner))
	}
	if nullable {
		words = append(words, "nullable")
	}
	if innerNullable {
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

// Bounds returns constraints with their names in words.
func Bounds(constraints []catalog.Constraint) (bounds []catalog.Constraint) {
	for _, c := range constraints {
		if c.Name == "patternProperties" || c.Name == "propertyNames" {
			// The cases and the restrictions of the type say these in full.
			continue
		}
		if c.Value == "true" && c.Name != "pattern" {
			c.Value = ""
		}
		bounds = append(bounds, catalog.Constraint{Name: strings.Join(catalog.LowerWords(c.Name), " "), Value: c.Value})
	}
	return bounds
}

// ShowsLabel reports whether an inner type's label adds to its title. That of
// plain items is in the label of their array, and a condition has none.
func ShowsLabel(inner catalog.InnerType) bool {
	return inner.Of > 0 || inner.Case != "" && inner.Step != ""
}

// IsPlainObject reports whether a table of fields is enough to introduce a schema's root.
func IsPlainObject(root *catalog.Type, fields Fields) bool {
	return root.Kind == catalog.KindObject && len(fields.Rows) > 0
}

// ForTheWhole returns the details of a plain object that stand below its table.
// Its holes stand above it, and its examples have a section of their own.
func ForTheWhole(details catalog.Details) catalog.Details {
	details.Unread, details.Examples, details.Default = nil, nil, ""
	if len(Bounds(details.Constraints)) == 0 {
		details.Constraints = nil
	}
	return details
}

// maxOneLineRule is the length of the longest rule that is shown without indentation.
const maxOneLineRule = 60

// RuleSource returns a rule as it is written, as JSON to be read.
func RuleSource(restriction catalog.Restriction) string {
	if len(restriction.Source) <= maxOneLineRule {
		return string(restriction.Source)
	}
	return markdown.Indented(restriction.Source)
}

// HasMeanings reports whether any value says what it means.
func HasMeanings(values []catalog.Value) bool {
	return slices.ContainsFunc(values, func(v catalog.Value) bool { return v.Meaning != "" })
}

// ValueTexts spells each value for a reader.
func ValueTexts(values []catalog.Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = ValueText(value)
	}
	return texts
}

// ValueText spells a value, with its number if it has one, as in "AIR = 2".
func ValueText(value catalog.Value) string {
	return wording.Join(" = ", value.JSON.Text(), string(value.Number))
}

// A row shows this many of a field's own examples, each cut to this many letters.
const (
	MaxFieldExamples      = 5
	maxFieldExampleLength = 80
)

func exampleLabel(index int) string {
	if index == 0 {
		return "e.g."
	}
	return "or"
}

// MoreExamples counts the examples that a row has no room for, or returns "".
func MoreExamples(details catalog.Details) string {
	if more := len(details.Examples) - MaxFieldExamples; more > 0 {
		return "and " + wording.Count(more, "more example") + " in the schema"
	}
	return ""
}

// TitleForTheWhole introduces what ForTheWhole returns.
func TitleForTheWhole(details catalog.Details) string {
	if details.Annotations = nil; details.IsEmpty() {
		return "Also in the schema"
	}
	return "Rules for the whole"
}

// RootNote explains a schema that is not an object with fields.
func RootNote(t *catalog.Type, hasRows bool) string {
	switch {
	case t.Kind == catalog.KindAny && len(t.Restrictions)+len(t.Constraints)+len(t.Enum) > 0, len(t.Unread()) > 0:
		return ""
	case t.Kind == catalog.KindAny:
		return "The schema allows any value."
	case t.Kind == catalog.KindObject:
		return "The schema declares no fields."
	case t.Kind == catalog.KindUnion:
		return "It takes one of several shapes."
	case t.Native == "tuple":
		return "It is a list whose items each have their place."
	case t.Kind == catalog.KindArray && hasRows:
		return "Each item has these fields."
	case t.Kind == catalog.KindMap && hasRows:
		return "Each value has these fields."
	case t.Kind == catalog.KindArray, t.Kind == catalog.KindMap:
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
