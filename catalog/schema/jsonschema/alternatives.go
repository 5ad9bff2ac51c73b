package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// alternatives adds what oneOf and anyOf say to a type. Typed reports that the
// schema states a type of its own, which alternatives can only narrow.
func (d *display) alternatives(t *catalog.Type, f mergedSchemas, typed bool) {
	for _, list := range append(f.each("oneOf"), f.each("anyOf")...) {
		options := list.children()
		if slices.ContainsFunc(options, func(p schemaNode) bool { return p.target() != nil && f.seen[p.target().node] }) {
			// This is one of the alternatives, which extends the type that lists them.
			continue
		}
		t.Nullable = t.Nullable || !typed && slices.ContainsFunc(options, isNull)
		if options = slices.DeleteFunc(options, isNull); len(options) > 1 {
			options = slices.DeleteFunc(options, isNever)
		}
		variants := make([]*catalog.Type, len(options))
		for i, option := range options {
			var nullable bool
			variants[i], nullable = d.typeOf(options[i : i+1])
			t.Nullable = t.Nullable || !typed && (nullable || variants[i].Nullable)
			variants[i] = withMeaning(variants[i], option)
		}
		mergeVariants(t, variants)
	}
}

// isNever reports whether a schema plainly accepts nothing. Generators write
// such an alternative for a value that may be undefined.
func isNever(p schemaNode) bool {
	not := p.get("not")
	return p.False() || not.True() || not.Kind() == document.Object && len(not.Items) == 0
}

// withMeaning gives a lone constant the meaning that is written beside it.
func withMeaning(variant *catalog.Type, option schemaNode) *catalog.Type {
	if len(variant.Enum) != 1 || variant.Enum[0].Meaning != "" {
		return variant
	}
	constant := *variant
	meaning := cmp.Or(option.get("description").Str(), option.get("title").Str(), variant.Description)
	constant.Enum = []catalog.Value{{JSON: variant.Enum[0].JSON, Meaning: strings.TrimSpace(meaning)}}
	return &constant
}

func mergeVariants(t *catalog.Type, variants []*catalog.Type) {
	switch {
	case len(variants) == 0:
		t.Kind = cmp.Or(t.Kind, catalog.KindNull)
	case !slices.ContainsFunc(variants, func(v *catalog.Type) bool { return len(v.Enum) == 0 || v.Kind != variants[0].Kind }):
		t.Kind, t.Enum = cmp.Or(t.Kind, variants[0].Kind), nil
		for _, variant := range variants {
			t.Enum = append(t.Enum, variant.Enum...)
		}
	case t.Kind == catalog.KindAny:
		t.Kind, t.Variants = catalog.KindUnion, variants
	case t.Kind >= catalog.KindObject:
		if slices.ContainsFunc(variants, func(v *catalog.Type) bool { return addsTo(t, v) }) {
			t.Variants = append(t.Variants, variants...)
		}
	default:
		// The alternatives are forms of one scalar, such as two formats of a string.
		for _, variant := range variants {
			form := *variant
			form.Kind, form.Format = t.Kind, cmp.Or(form.Format, t.Format)
			form.Constraints = slices.Concat(t.Constraints, form.Constraints)
			t.Variants = append(t.Variants, &form)
		}
		t.Kind = catalog.KindUnion
	}
}

// addsTo reports whether an alternative shows anything that its parent does
// not. One that only requires or narrows the parent's fields does not.
func addsTo(parent, variant *catalog.Type) bool {
	return variant.Elem != nil || len(variant.Variants) > 0 || variant.Kind == catalog.KindUnresolved ||
		variant.Name != "" && variant.Kind == catalog.KindObject && len(parent.Fields) == 0 ||
		slices.ContainsFunc(variant.Fields, func(field catalog.Field) bool {
			return parent.Field(field.Name) == nil || showsStructure(field.Type)
		})
}

// showsStructure reports whether a type declares fields or items, as opposed
// to only naming fields as required.
func showsStructure(t *catalog.Type) bool {
	return t.Elem != nil || len(t.Variants) > 0 ||
		slices.ContainsFunc(t.Fields, func(field catalog.Field) bool { return field.Type.Kind != catalog.KindAny })
}
