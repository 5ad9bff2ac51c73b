package jsonschema

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// A schema is put into words only while a reader can still follow them.
const (
	maxDescribedDepth   = 4
	maxDescribedClauses = 24
	maxDescribedValues  = 12
)

// describer puts a schema into words, such as "`mode` is `air` and `waybill` is
// there". It reports any keyword that it has no words for, so that the caller
// can show the schema itself.
type describer struct {
	// holder is the type that the schema narrows. What that states is not repeated.
	holder     *catalog.Type
	depth      int
	clauses    int
	incomplete bool
}

// subject is the value that a clause is about.
type subject struct {
	// path is "" for the value that the whole schema is about.
	path string
	// optional reports that the clause also holds when the value is missing.
	optional bool
}

func (s subject) String() string {
	switch {
	case s.path == "":
		return "it"
	case s.optional:
		return code(s.path) + ", if there,"
	}
	return code(s.path)
}

func (s subject) field(name string) subject {
	if s.path == "" {
		return subject{path: name}
	}
	return subject{path: s.path + "." + name, optional: s.optional}
}

// describe returns a schema in words, or false if words cannot say all of it.
// The words are empty for a schema that adds nothing to holder.
func describe(p schemaNode, holder *catalog.Type) (words string, complete bool) {
	d := describer{holder: holder}
	words = joinWith(d.schema(p, subject{}), "and")
	return words, !d.incomplete
}

// schema returns the clauses that must all hold.
func (d *describer) schema(p schemaNode, about subject) (clauses []string) {
	if d.depth++; d.depth > maxDescribedDepth || d.clauses > maxDescribedClauses {
		d.incomplete = true
	}
	defer func() { d.depth-- }()
	if d.incomplete {
		return nil
	}
	f := flatten([]schemaNode{p})
	for _, part := range f.all {
		if part.False() {
			return []string{forbidden(about)}
		}
		d.incomplete = d.incomplete || unresolved(part) || part.get("nullable").True()
		for key, value := range part.keywords() {
			if keywordTypeOf(key).constrains() {
				clauses = append(clauses, d.keyword(part, key, value, about)...)
			}
		}
	}
	clauses = append(clauses, d.fields(f, about)...)
	d.clauses += len(clauses)
	return clauses
}

func forbidden(about subject) string {
	if about.path == "" {
		return "no value is allowed"
	}
	return code(about.path) + " is missing"
}

func (d *describer) keyword(p schemaNode, key string, value schemaNode, about subject) []string {
	switch key {
	case "allOf", "properties", "required":
		// flatten and fields see to these.
		return nil
	case "type":
		if d.goesWithoutSaying(p, kindsOf(value.Node), about) {
			return nil
		}
		return []string{about.String() + " is " + kindsInWords(kindsOf(value.Node))}
	case "const", "enum":
		values := d.values(value)
		if about.optional {
			return []string{code(about.path) + " is " + joinWith(append(values, "missing"), "or")}
		}
		return []string{about.String() + " is " + joinWith(values, "or")}
	case "not":
		return d.negation(value, about)
	case "anyOf":
		return []string{"either " + strings.Join(d.options(value, about), ", or ")}
	case "oneOf":
		return []string{"exactly one holds of (" + strings.Join(d.options(value, about), "; ") + ")"}
	}
	if value.False() && key == "uniqueItems" || value.Type == document.Bool && keywordTypeOf(key) == exclusiveBoundKeyword {
		return nil
	}
	before, after, known := boundInWords(boundName(p, key))
	if d.incomplete = d.incomplete || !known; key == "uniqueItems" {
		return []string{about.String() + " " + before}
	}
	return []string{strings.TrimSpace(about.String() + " " + before + " " + code(value.JSON().Plain()) + " " + after)}
}

// goesWithoutSaying reports whether a type is that of the holder, or that of an object whose fields are described.
func (d *describer) goesWithoutSaying(p schemaNode, set kinds, about subject) bool {
	if about.path != "" {
		field := d.holder.Field(about.path)
		return field != nil && !field.MayBeNull() && set == kindsOfType(field.Type) || set == objects && p.get("properties").Node != nil
	}
	return !d.holder.Nullable && set == kindsOfType(d.holder)
}

func kindsOfType(t *catalog.Type) kinds {
	if t.Kind == catalog.KindMap {
		return objects
	}
	return kindsNamed(t.Kind.String())
}

func boundInWords(key string) (before, after string, known bool) {
	switch key {
	case "minimum":
		return "is at least", "", true
	case "maximum":
		return "is at most", "", true
	case "exclusiveMinimum":
		return "is above", "", true
	case "exclusiveMaximum":
		return "is below", "", true
	case "multipleOf":
		return "is a multiple of", "", true
	case "minLength":
		return "has a length of at least", "", true
	case "maxLength":
		return "has a length of at most", "", true
	case "pattern":
		return "matches", "", true
	case "format":
		return "has the format", "", true
	case "minItems":
		return "has", "or more items", true
	case "maxItems":
		return "has", "or fewer items", true
	case "uniqueItems":
		return "has no item twice", "", true
	case "minProperties":
		return "has", "or more fields", true
	case "maxProperties":
		return "has", "or fewer fields", true
	}
	return "", "", false
}

// fields describes properties and required together, since a field that has a
// certain value need not be said to be there too.
func (d *describer) fields(f mergedSchemas, about subject) (clauses []string) {
	required := requiredNames(f)
	for _, definitions := range propertiesOf(f) {
		name := definitions[0].Key
		field := about.field(name)
		known := d.holder.Field(field.path)
		field.optional = field.optional || !slices.Contains(required, name) && (known == nil || !known.Required)
		before := len(clauses)
		for _, definition := range definitions {
			clauses = append(clauses, d.schema(definition, field)...)
		}
		if len(clauses) > before && !field.optional {
			required = slices.DeleteFunc(required, func(other string) bool { return other == name })
		}
	}
	for _, name := range required {
		clause := code(about.field(name).path) + " is there"
		if about.optional {
			clause += " if " + code(about.path) + " is"
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

func (d *describer) options(list schemaNode, about subject) (options []string) {
	for _, option := range list.children() {
		clauses := d.schema(option, about)
		d.incomplete = d.incomplete || len(clauses) == 0
		options = append(options, joinWith(clauses, "and"))
	}
	return options
}

// negation has words of its own for the usual forms of not.
func (d *describer) negation(p schemaNode, about subject) []string {
	switch key, value := onlyConstraint(p); {
	case isAnnotationOnly(p) || p.True():
		return []string{forbidden(about)}
	case key == "required" && len(value.Items) == 1:
		return []string{forbidden(about.field(value.Items[0].Text))}
	case key == "required" && len(value.Items) > 1:
		var names []string
		for _, name := range value.Items {
			names = append(names, code(about.field(name.Text).path))
		}
		return []string{joinWith(names, "and") + " are not there together"}
	case key == "const" || key == "enum":
		return []string{about.String() + " is not " + joinWith(d.values(value), "or")}
	case key == "type":
		return []string{about.String() + " is not " + kindsInWords(kindsOf(value.Node))}
	case key == "pattern":
		return []string{about.String() + " does not match " + code(value.Text)}
	case key == "anyOf" && len(value.Items) <= maxDescribedClauses:
		var clauses []string
		for _, option := range value.children() {
			clauses = append(clauses, d.negation(option, about)...)
		}
		return clauses
	}
	clauses := d.schema(p, subject{path: about.path})
	d.incomplete = d.incomplete || len(clauses) == 0 || about.optional
	return []string{"it is never so that (" + joinWith(clauses, "and") + ")"}
}

// onlyConstraint returns a schema's keyword, if it has just one that constrains.
func onlyConstraint(p schemaNode) (key string, value schemaNode) {
	if p.reference() == nil && p.constraints() == 1 {
		for key, value := range p.keywords() {
			if keywordTypeOf(key).constrains() {
				return key, value
			}
		}
	}
	return "", schemaNode{}
}

// values returns those of an enum or a const, each as code.
func (d *describer) values(keyword schemaNode) (values []string) {
	nodes := []*document.Node{keyword.Node}
	if keyword.Key != "const" {
		nodes = slices.Collect(keyword.Elements())
	}
	if len(nodes) == 0 || len(nodes) > maxDescribedValues {
		d.incomplete = true
		return nil
	}
	for _, n := range nodes {
		values = append(values, code(n.JSON().Text()))
	}
	return values
}

func kindsInWords(set kinds) string {
	names := set.names()
	for i, name := range names {
		switch name {
		case "null":
		case "array", "integer", "object":
			names[i] = "an " + name
		default:
			names[i] = "a " + name
		}
	}
	return joinWith(names, "or")
}

// code puts a name or a value between backticks. One within it would end that early, so it is escaped as in JSON.
func code(text string) string {
	if text == "" {
		text = `""`
	}
	return "`" + strings.ReplaceAll(text, "`", `\u0060`) + "`"
}

func codes(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = code(text)
	}
	return quoted
}

// joinWith joins parts as in "a, b and c".
func joinWith(parts []string, conjunction string) string {
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	last := len(parts) - 1
	return strings.Join(parts[:last], ", ") + " " + conjunction + " " + parts[last]
}
