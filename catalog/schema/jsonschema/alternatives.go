package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// choice is one oneOf or anyOf, without the alternatives that are null or accept nothing.
type choice struct {
	// holder is the schema that has the keyword.
	holder   schemaNode
	keyword  string
	options  []schemaNode
	variants []*catalog.Type
}

// alternatives adds what oneOf and anyOf say to a type. Typed reports that the
// schema states a type of its own, which alternatives can only narrow.
func (d *display) alternatives(t *catalog.Type, f mergedSchemas, typed bool) {
	for _, keyword := range [...]string{"oneOf", "anyOf"} {
		for _, p := range f.all {
			options := p.get(keyword).children()
			// A schema may be one of the alternatives, and extend the type that lists them.
			isListed := slices.ContainsFunc(options, func(option schemaNode) bool {
				target := alternativeOf(option)
				return target != nil && f.seen[target.node]
			})
			if len(options) > 0 && !isListed {
				d.addChoice(t, d.readChoice(t, choice{holder: p, keyword: keyword, options: options}, typed))
			}
		}
	}
}

// readChoice reads the types of a choice's options, and notes in t if one of them is null.
func (d *display) readChoice(t *catalog.Type, c choice, typed bool) choice {
	t.Nullable = t.Nullable || !typed && slices.ContainsFunc(c.options, isNull)
	if c.options = slices.DeleteFunc(c.options, isNull); len(c.options) > 1 {
		c.options = slices.DeleteFunc(c.options, isNever)
	}
	for i, option := range c.options {
		variant, nullable := d.typeOf(c.options[i : i+1])
		t.Nullable = t.Nullable || !typed && (nullable || variant.Nullable)
		if c.ofSubtypes() {
			dropInherited(variant, t)
		}
		c.variants = append(c.variants, withMeaning(variant, option))
	}
	return c
}

// ofSubtypes reports whether the choice is one that spellOut has made.
func (c choice) ofSubtypes() bool { return c.holder.unit.base != nil }

// dropInherited leaves a subtype only with what it adds to its base, whose rows come first.
func dropInherited(subtype, base *catalog.Type) {
	subtype.Fields = slices.DeleteFunc(subtype.Fields, func(field catalog.Field) bool {
		inherited := base.Field(field.Name)
		return inherited != nil && inherited.Type == field.Type && inherited.Required == field.Required && inherited.Description == field.Description
	})
	if slices.Equal(subtype.Annotations, base.Annotations) {
		subtype.Annotations = nil
	}
	if subtype.Description == base.Description {
		subtype.Description = ""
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

func (d *display) addChoice(t *catalog.Type, c choice) {
	onlyValues := !slices.ContainsFunc(c.variants, func(v *catalog.Type) bool { return len(v.Enum) == 0 || v.Kind != c.variants[0].Kind })
	switch {
	case len(c.variants) == 0:
		t.Kind = cmp.Or(t.Kind, catalog.KindNull)
	case onlyValues:
		d.addValues(t, c)
	case t.Kind == catalog.KindAny:
		t.Kind = catalog.KindUnion
		d.addVariants(t, c)
	case t.Kind < catalog.KindObject:
		for i, variant := range c.variants {
			c.variants[i] = formOf(t, variant)
		}
		t.Kind = catalog.KindUnion
		d.addVariants(t, c)
	case !c.ofSubtypes() && !slices.ContainsFunc(c.variants, func(v *catalog.Type) bool { return addsTo(t, v) }):
		d.addNarrowing(t, c)
	case len(t.Variants) > 0:
		// A value makes each of several choices, so they cannot be numbered as one.
		further := &catalog.Type{Kind: catalog.KindUnion}
		d.addVariants(further, c)
		addVariant(t, further, catalog.Notes{Case: "In addition"})
	default:
		d.addVariants(t, c)
	}
}

// formOf returns an alternative of a scalar, such as one of two formats of a string, with all that holds for it.
func formOf(scalar, variant *catalog.Type) *catalog.Type {
	form := *variant
	if form.Kind != catalog.KindUnresolved && (form.Kind != catalog.KindInteger || scalar.Kind != catalog.KindNumber) {
		form.Kind = scalar.Kind
	}
	form.Format = cmp.Or(form.Format, scalar.Format)
	form.Constraints = slices.Concat(scalar.Constraints, form.Constraints)
	return &form
}

func (d *display) addVariants(t *catalog.Type, c choice) {
	for i, variant := range c.variants {
		addVariant(t, variant, d.notes("", variant, c.options[i]))
	}
	if tagOf(c.variants) != "" || c.ofSubtypes() || !mayOverlap(c.variants) {
		return
	}
	text := "It must fit at least one of the alternatives, and may fit several."
	if c.keyword == "oneOf" {
		text = "It must fit exactly one of the alternatives."
	}
	d.restrict(t, catalog.Restriction{Keyword: c.keyword, Text: text})
}

// mayOverlap reports whether two alternatives are of one kind, so that it matters whether a value may fit both.
func mayOverlap(variants []*catalog.Type) bool {
	var seen kinds
	for _, variant := range variants {
		own := cmp.Or(kindsOfType(variant), allKinds)
		if seen&own != 0 {
			return true
		}
		seen |= own
	}
	return false
}

// addValues shows a choice between lists of values as one list.
func (d *display) addValues(t *catalog.Type, c choice) {
	var values []catalog.Value
	for i, variant := range c.variants {
		values = append(values, variant.Enum...)
		if len(variant.Enum) > 1 && variant.Description != "" {
			d.restrict(t, catalog.Restriction{Keyword: c.keyword, Text: sentence("it may be "+valuesInWords(variant.Enum), flatten(c.options[i:i+1]).all...)})
		}
	}
	if own := t.Enum; own != nil {
		values = slices.DeleteFunc(values, func(value catalog.Value) bool {
			return !slices.ContainsFunc(own, func(other catalog.Value) bool { return other.JSON == value.JSON })
		})
	}
	t.Kind, t.Enum = cmp.Or(t.Kind, c.variants[0].Kind), values
}

// addsTo reports whether an alternative shows anything that its parent does
// not. One that only requires or narrows the parent's fields does not.
func addsTo(parent, variant *catalog.Type) bool {
	return variant.Elem != nil || len(variant.Variants) > 0 || variant.Kind == catalog.KindUnresolved ||
		variant.Name != "" && variant.Kind == catalog.KindObject && len(parent.Fields) == 0 ||
		slices.ContainsFunc(variant.Fields, func(field catalog.Field) bool {
			own := parent.Field(field.Name)
			if own == nil || showsStructure(field.Type) {
				return true
			}
			return field.Description != "" && field.Description != own.Description || field.Contract != nil && own.Contract == nil
		})
}

// showsStructure reports whether a type declares fields or items, as opposed
// to only naming fields as required.
func showsStructure(t *catalog.Type) bool {
	return t.Elem != nil || len(t.Variants) > 0 ||
		slices.ContainsFunc(t.Fields, func(field catalog.Field) bool { return field.Type.Kind != catalog.KindAny })
}
