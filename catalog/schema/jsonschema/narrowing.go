package jsonschema

import (
	"eventbook/catalog"
)

// addNarrowing puts into words a choice whose alternatives have no fields of
// their own, but require or narrow those of t.
func (d *display) addNarrowing(t *catalog.Type, c choice) {
	r := catalog.Restriction{Keyword: c.keyword, Text: "At least one of these holds:"}
	if c.keyword == "oneOf" {
		r.Text = "Exactly one of these holds:"
	}
	for _, option := range c.options {
		words, complete := describe(option, t)
		if !complete || words == "" {
			r = verbatim(c.holder, c.keyword)
			break
		}
		r.Options = append(r.Options, sentence(words, option))
	}
	r.Shapes, r.Requires = c.variants, requiredByTag(t, c.variants)
	d.restrict(t, r)
	for i := range t.Fields {
		limitValues(&t.Fields[i], c.variants)
	}
}

// tagOf returns the field whose value tells the alternatives apart, or "".
func tagOf(variants []*catalog.Type) string {
	for _, candidate := range variants[0].Fields {
		seen := map[catalog.JSON]bool{}
		values := valuesIn(variants, candidate.Name)
		for _, value := range values {
			seen[value.JSON] = true
		}
		if len(values) > 0 && len(seen) == len(values) {
			return candidate.Name
		}
	}
	return ""
}

// valuesIn returns the values that the alternatives allow a field, or nil unless each of them lists some.
func valuesIn(variants []*catalog.Type, name string) (values []catalog.Value) {
	for _, variant := range variants {
		field := variant.Field(name)
		if field == nil || len(field.Type.Enum) == 0 {
			return nil
		}
		values = append(values, field.Type.Enum...)
	}
	return values
}

// requiredByTag returns the fields that a value of the alternatives' tag makes required.
func requiredByTag(t *catalog.Type, variants []*catalog.Type) (all []catalog.Requirement) {
	tag := tagOf(variants)
	if t.Field(tag) == nil {
		return nil
	}
	for _, variant := range variants {
		when := code(tag) + " is " + valuesInWords(variant.Field(tag).Type.Enum)
		for _, field := range variant.Fields {
			if field.Required && field.Name != tag {
				all = append(all, catalog.Requirement{Field: field.Name, When: when})
			}
		}
	}
	return all
}

// limitValues lists the values of a field that states none, if every alternative does.
func limitValues(field *catalog.Field, variants []*catalog.Type) {
	isScalar := field.Type.Kind != catalog.KindAny && field.Type.Kind < catalog.KindObject
	if !isScalar || len(field.Type.Enum) > 0 {
		return
	}
	limited, seen := *field.Type, map[catalog.JSON]bool{}
	for _, value := range valuesIn(variants, field.Name) {
		if !seen[value.JSON] {
			seen[value.JSON] = true
			limited.Enum = append(limited.Enum, value)
		}
	}
	if len(limited.Enum) > 0 {
		field.Type = &limited
	}
}

func valuesInWords(values []catalog.Value) string {
	var texts []string
	for _, value := range values[:min(len(values), maxDescribedValues)] {
		texts = append(texts, code(value.JSON.Text()))
	}
	if more := len(values) - len(texts); more > 0 {
		texts = append(texts, catalog.Count(more, "other"))
	}
	return joinWith(texts, "or")
}
