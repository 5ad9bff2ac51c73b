package jsonschema

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/support/textutil"
)

// additionalFields describes the fields that an object does not name.
func (d *display) additionalFields(t *catalog.Type, f mergedSchemas) {
	rest := append(f.each("additionalProperties"), f.each("unevaluatedProperties")...)
	if slices.ContainsFunc(rest, schemaNode.False) {
		t.Content, rest = catalog.Closed, nil
	} else if len(rest) > 0 {
		t.Content = catalog.Open
	}
	rest = slices.DeleteFunc(rest, func(p schemaNode) bool { return p.True() || isAnnotationOnly(p) && !isAnnotated(p) })

	var patterns []schemaNode
	for _, list := range f.each("patternProperties") {
		patterns = append(patterns, list.children()...)
	}
	if len(patterns) > 0 {
		t.Elem = &catalog.Type{Kind: catalog.KindUnion}
		for _, pattern := range patterns {
			d.addCase(t.Elem, "Fields whose names match "+code(pattern.Key), pattern)
			t.Constraints = append(t.Constraints, catalog.Constraint{Name: "patternProperties", Value: pattern.Key})
		}
		if len(rest) > 0 {
			d.addCase(t.Elem, "Other fields", rest...)
		}
	} else if len(rest) > 0 {
		d.setElem(t, rest...)
	}
	for _, p := range f.all {
		d.propertyNames(t, p)
		d.checkRequiredAllowed(f, p)
		if len(f.all) > 1 {
			d.shutOut(t, p)
		}
	}
}

// isAnnotated reports whether a schema has something to tell a reader.
func isAnnotated(p schemaNode) bool {
	return p.get("description").Node != nil || p.get(contract.Key).Node != nil
}

func (d *display) propertyNames(t *catalog.Type, p schemaNode) {
	names := p.get("propertyNames")
	if names.Node == nil {
		return
	}
	if pattern := names.get("pattern").Str(); pattern != "" {
		t.Constraints = append(t.Constraints, catalog.Constraint{Name: "propertyNames", Value: pattern})
	}
	r := verbatim(p, "propertyNames")
	if words, complete := describe(names, &catalog.Type{Kind: catalog.KindString}); complete && words == "" {
		return
	} else if complete {
		r = catalog.Restriction{Keyword: "propertyNames", Text: sentence("for the name of each field, "+words, names)}
	}
	r.Shapes = []*catalog.Type{d.standaloneType(names)}
	d.restrict(t, r)
}

// shutOut names the fields that one part of an allOf declares and that the
// additionalProperties of another part, p, applies to all the same.
func (d *display) shutOut(t *catalog.Type, p schemaNode) {
	rest := p.get("additionalProperties")
	if rest.Node == nil || rest.True() || isAnnotationOnly(rest) {
		return
	}
	var names []string
	for _, field := range t.Fields {
		if isAdditional(p, field.Name) {
			names = append(names, code(field.Name))
		}
	}
	if len(names) == 0 {
		return
	}
	consequence := " must also fit the `additionalProperties` of another part of the schema."
	if rest.False() {
		consequence = " must not be there, because another part of the schema has `additionalProperties: false`."
	}
	d.restrict(t, catalog.Restriction{Keyword: "additionalProperties", Text: joinWith(names, "and") + consequence})
}

// maxNamesListed is the most fields that one finding names.
const maxNamesListed = 5

// checkRequiredAllowed warns of the required fields that one of the schemas, p, forbids.
func (d *display) checkRequiredAllowed(f mergedSchemas, p schemaNode) {
	closed := p.get("additionalProperties")
	if !closed.False() {
		return
	}
	var names []string
	for _, name := range requiredNames(f) {
		if isAdditional(p, name) {
			names = append(names, name)
		}
	}
	if slices.Sort(names); len(names) == 0 {
		return
	}
	finding := catalog.Warningf(catalog.RuleSchema, closed.Position(),
		"No object can pass here: additionalProperties: false forbids what is required, namely %s.", textutil.List(slices.Compact(names), maxNamesListed)).
		WithFix("Declare each under the properties beside this keyword, or stop requiring it. Those of other parts of an allOf do not count.")
	// A part may be sound by itself, so the fault is that of the schema which brings them together.
	d.report(f.all[len(f.all)-1].unit, finding)
}

// isAdditional reports whether a schema's additionalProperties applies to a name.
func isAdditional(p schemaNode, name string) bool {
	return p.get("properties").Get(name) == nil && !matchesAny(p.get("patternProperties"), name)
}

// matchesAny reports whether a name matches one of the keys of patternProperties.
func matchesAny(patterns schemaNode, name string) bool {
	return slices.ContainsFunc(patterns.children(), func(pattern schemaNode) bool {
		compiled, err := compilePattern(pattern.Key)
		if err != nil {
			return false
		}
		matched, _ := compiled.match(name)
		return matched
	})
}
