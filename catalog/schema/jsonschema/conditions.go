package jsonschema

import (
	"cmp"
	"strings"

	"eventbook/catalog"
)

// conditions shows the fields that an object has only in some cases, as
// alternatives that are named after the case.
func (d *display) conditions(t *catalog.Type, f mergedSchemas) {
	add := func(name string, branch schemaNode) {
		if branch.Node == nil || !isSchema(branch.Node) {
			return
		}
		if variant := *d.standaloneType(branch); addsTo(t, &variant) {
			variant.Name = name
			t.Kind, t.Variants = cmp.Or(t.Kind, catalog.KindObject), append(t.Variants, &variant)
		}
	}
	for _, p := range f.all {
		if test := p.get("if"); test.Node != nil {
			add("when "+condition(test), p.get("then"))
			add("unless "+condition(test), p.get("else"))
		}
		for _, dependent := range append(p.get("dependentSchemas").children(), p.get("dependencies").children()...) {
			add("when "+dependent.Key+" is there", dependent)
		}
	}
}

// condition puts the usual forms of an if into words.
func condition(test schemaNode) string {
	var clauses []string
	for _, property := range test.get("properties").children() {
		values := property.get("enum").Strings()
		if constant := property.get("const"); constant.Node != nil {
			values = []string{constant.JSON().Plain()}
		}
		if values == nil {
			return "a condition holds"
		}
		clauses = append(clauses, property.Key+" is "+strings.Join(values, " or "))
	}
	if clauses == nil {
		for _, name := range test.get("required").Strings() {
			clauses = append(clauses, name+" is there")
		}
	}
	return cmp.Or(strings.Join(clauses, " and "), "a condition holds")
}
