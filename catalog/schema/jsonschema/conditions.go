package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// branch is a schema that applies in one case only.
type branch struct {
	schemaNode
	// word is "When" or "Unless", and test is the case in words.
	word, test string
}

// conditions adds what holds only in some cases: if, and the keywords for dependencies.
func (d *display) conditions(t *catalog.Type, f mergedSchemas) {
	for _, p := range f.all {
		for key, value := range p.keywords() {
			switch key {
			case "if":
				d.ifThenElse(t, p)
			case "dependencies", "dependentRequired", "dependentSchemas":
				d.dependencies(t, p, key, value)
			}
		}
	}
}

func (d *display) ifThenElse(t *catalog.Type, p schemaNode) {
	test, complete := describe(p.get("if"), t)
	if !complete || test == "" {
		test, complete = "the rule's `if` holds", false
	}
	var restrictions []catalog.Restriction
	var shapes []*catalog.Type
	for _, b := range []branch{{p.get("then"), "When", test}, {p.get("else"), "Unless", test}} {
		if !isSchema(b.Node) {
			continue
		}
		r, described := d.branch(t, b)
		r.Keyword = "if"
		complete = complete && described
		restrictions, shapes = append(restrictions, r), append(shapes, r.Shapes...)
	}
	if len(restrictions) > 0 && !complete {
		restrictions = []catalog.Restriction{verbatim(p, "if", "then", "else")}
	}
	for _, r := range restrictions {
		if r.Text != "" {
			r.Shapes, shapes = shapes, nil
			d.restrict(t, r)
		}
	}
}

func (d *display) dependencies(t *catalog.Type, p schemaNode, key string, value schemaNode) {
	complete := true
	for _, dependent := range value.children() {
		test := code(dependent.Key) + " is there"
		var r catalog.Restriction
		if names := dependent.Strings(); !isSchema(dependent.Node) && len(names) > 0 {
			r = catalog.Restriction{Text: "When " + test + ", " + joinWith(codes(names), "and") + " must be there too.", Requires: requirements(names, test)}
		} else if isSchema(dependent.Node) {
			var described bool
			r, described = d.branch(t, branch{dependent, "When", test})
			complete = complete && described
		}
		if r.Keyword = key; r.Text != "" {
			d.restrict(t, r)
		}
	}
	if !complete {
		d.restrict(t, verbatim(p, key))
	}
}

// branch shows the fields that a case brings as rows below a heading. One that
// only narrows what t has is put into words, and described is false if that fails.
// The restriction has no text if there is nothing more to say.
func (d *display) branch(t *catalog.Type, b branch) (r catalog.Restriction, described bool) {
	heading := b.word + " " + b.test
	when := b.test
	if b.word == "Unless" {
		when = "it is not so that " + b.test
	}
	required := slices.DeleteFunc(requiredNames(flatten([]schemaNode{b.schemaNode})), func(name string) bool { return t.Field(name) == nil })
	r.Requires = requirements(required, when)

	variant := *d.standaloneType(b.schemaNode)
	if (t.Kind == catalog.KindAny || t.Kind >= catalog.KindObject) && addsTo(t, &variant) {
		notes := d.notes(heading, &variant, b.schemaNode)
		// The name lets a review pair the cases of two versions.
		variant.Name = strings.ToLower(b.word) + " " + strings.ReplaceAll(b.test, "`", "")
		t.Kind = cmp.Or(t.Kind, catalog.KindObject)
		addVariant(t, &variant, notes)
		if len(required) > 0 {
			r.Text = heading + ", " + joinWith(codes(required), "and") + " must be there."
		}
		return r, true
	}
	words, described := describe(b.schemaNode, t)
	if described && words != "" {
		r.Text = sentence(heading+": "+words, b.schemaNode)
	}
	r.Shapes = []*catalog.Type{&variant}
	return r, described
}

func requirements(names []string, when string) []catalog.Requirement {
	all := make([]catalog.Requirement, len(names))
	for i, name := range names {
		all[i] = catalog.Requirement{Field: name, When: when}
	}
	return all
}
