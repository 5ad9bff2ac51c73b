package generate

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// variantsOf returns the variants of which a value takes one: the free choices,
// or else the cases of its conditions.
func variantsOf(t *catalog.Type) []*catalog.Type {
	for inner := range t.Inner() {
		if inner.Step == "" && inner.Of > 0 {
			return t.Variants[:inner.Of]
		}
	}
	return t.Variants
}

// shapesOf returns the types behind the restrictions that have a keyword.
func shapesOf(t *catalog.Type, keyword string) (shapes []*catalog.Type) {
	for _, r := range t.Restrictions {
		if r.Keyword == keyword {
			shapes = append(shapes, r.Shapes...)
		}
	}
	return shapes
}

// variant picks an alternative that does not unroll a recursion, if there is one.
func (d *generator) variant(variants []*catalog.Type, at target) *catalog.Type {
	finite := slices.DeleteFunc(slices.Clone(variants), func(v *catalog.Type) bool {
		return d.isRecursive(v) || slices.ContainsFunc(v.Fields, func(f catalog.Field) bool {
			return f.Required && !f.MayBeNull() && d.isRecursive(f.Type)
		})
	})
	if len(finite) == 0 {
		finite = variants
	}
	return finite[d.choice(at, len(finite))]
}

// fieldsOf returns an object's own fields, with those of one alternative of each of its choices.
func (d *generator) fieldsOf(t *catalog.Type, at target) []catalog.Field {
	fields := d.withNarrowings(t.Fields, t, at)
	for depth := 0; len(t.Variants) > 0 && depth < softMaxDepth; depth++ {
		variants := variantsOf(t)
		for _, further := range t.Variants[len(variants):] {
			if further.Kind == catalog.KindUnion && len(further.Variants) > 0 {
				fields = mergeFields(fields, d.variant(further.Variants, at).Fields)
			} else if at.retry > 0 {
				fields = mergeFields(fields, further.Fields)
			}
		}
		t, at = d.variant(variants, at), at.forAlternative(variants)
		fields = d.withNarrowings(mergeFields(fields, t.Fields), t, at)
	}
	if at.otherAlternatives == nil {
		return fields
	}
	return slices.Concat(fields, excludingFields(fields, at.otherAlternatives))
}

// withNarrowings applies the restrictions of t that narrow its fields. Which
// conditions hold is not known, so theirs are tried in turn once the validator has objected.
func (d *generator) withNarrowings(fields []catalog.Field, t *catalog.Type, at target) []catalog.Field {
	var conditional []*catalog.Type
	for _, r := range t.Restrictions {
		switch {
		case len(r.Shapes) == 0:
		case r.Keyword == "oneOf" || r.Keyword == "anyOf":
			fields = mergeFields(fields, d.variant(r.Shapes, at).Fields)
		default:
			conditional = append(conditional, r.Shapes...)
		}
	}
	if at.retry > 0 && len(conditional) > 0 {
		fields = mergeFields(fields, conditional[(at.retry-1)%len(conditional)].Fields)
	}
	return fields
}

// mergeFields returns a copy of fields, as those of an alternative narrow and extend them.
func mergeFields(fields, more []catalog.Field) []catalog.Field {
	fields = slices.Clone(fields)
	index := make(map[string]int, len(fields))
	for i, field := range fields {
		index[field.Name] = i
	}
	for _, field := range more {
		i, known := index[field.Name]
		if !known {
			fields = append(fields, field)
			continue
		}
		fields[i].Required = fields[i].Required || field.Required
		fields[i].Type = narrowed(fields[i].Type, field.Type)
		if len(field.Type.Enum) > 0 {
			// The default and the values that x-contract names may belong to another alternative.
			fields[i].Default, fields[i].Contract = "", nil
		}
	}
	return fields
}

// excludingFields returns, for each of the other alternatives, a field that keeps
// the object from fitting it. Open objects with optional fields all fit each
// other, which oneOf forbids.
func excludingFields(own []catalog.Field, others []*catalog.Type) (fields []catalog.Field) {
	taken := make(map[string]bool, len(own))
	for _, field := range own {
		taken[field.Name] = true
	}
	for _, other := range others {
		i := slices.IndexFunc(other.Fields, func(f catalog.Field) bool {
			return !taken[f.Name] && f.Type.Kind != catalog.KindAny && !f.MayBeNull()
		})
		if i >= 0 {
			taken[other.Fields[i].Name] = true
			fields = append(fields, catalog.Field{Name: other.Fields[i].Name, Type: &catalog.Type{Kind: catalog.KindNull}, Required: true})
		}
	}
	return fields
}

// narrowed returns a type as an alternative refines it.
func narrowed(general, special *catalog.Type) *catalog.Type {
	both := *general
	switch {
	case general.Kind == catalog.KindObject && len(general.Fields) > 0 && len(general.Variants) == 0 && len(special.Enum) == 0:
		both.Variants = []*catalog.Type{special}
	case special.Kind != catalog.KindAny || len(special.Enum) > 0:
		return special
	case len(special.Constraints) == 0 && special.Format == "":
		return general
	default:
		// The first constraint of a name is the one that counts.
		both.Constraints, both.Format = slices.Concat(special.Constraints, general.Constraints), cmp.Or(special.Format, general.Format)
	}
	return &both
}
