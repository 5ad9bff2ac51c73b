package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document/contract"
)

func (d *display) object(t *catalog.Type, f mergedSchemas) {
	required := map[string]bool{}
	for _, list := range f.each("required") {
		for name := range list.Elements() {
			required[name.Text] = true
		}
	}
	declared := propertiesOf(f)
	if len(f.all) > 1 {
		d.copied += len(declared)
	}
	t.Fields = make([]catalog.Field, 0, len(declared))
	for _, definitions := range declared {
		if !slices.ContainsFunc(definitions, schemaNode.False) {
			field := d.field(definitions)
			field.Required = required[field.Name]
			t.Fields = append(t.Fields, field)
		}
		delete(required, definitions[0].Key)
	}
	d.additionalFields(t, f)
	// A name that is only required is still a field that is always there.
	for _, list := range f.each("required") {
		for name := range list.Elements() {
			if required[name.Text] && f.last("oneOf").Node == nil && f.last("anyOf").Node == nil {
				delete(required, name.Text)
				t.Fields = append(t.Fields, catalog.Field{Name: name.Text, Type: cmp.Or(t.Elem, d.scalar(scalar{})), At: name.Position(), Required: true})
			}
		}
	}
	if len(t.Fields) == 0 && t.Elem != nil {
		t.Kind = catalog.KindMap
	}
}

// propertiesOf returns the definitions of each property, in the order written.
func propertiesOf(f mergedSchemas) (declared [][]schemaNode) {
	lists := f.each("properties")
	index := map[string]int{}
	for _, list := range lists {
		properties := list.children()
		declared = slices.Grow(declared, len(properties))
		for i, property := range properties {
			if at, repeated := index[property.Key]; repeated {
				declared[at] = append(declared[at], property)
				continue
			}
			if len(lists) > 1 {
				index[property.Key] = len(declared)
			}
			declared = append(declared, properties[i:i+1:i+1])
		}
	}
	return declared
}

// additionalFields describes the fields that an object does not name.
func (d *display) additionalFields(t *catalog.Type, f mergedSchemas) {
	var others []*catalog.Type
	for _, patterns := range f.each("patternProperties") {
		for _, pattern := range patterns.children() {
			others = append(others, d.standaloneType(pattern))
			t.Constraints = append(t.Constraints, catalog.Constraint{Name: "patternProperties", Value: pattern.Key})
		}
	}
	for _, names := range f.each("propertyNames") {
		if pattern := names.get("pattern").Str(); pattern != "" {
			t.Constraints = append(t.Constraints, catalog.Constraint{Name: "propertyNames", Value: pattern})
		}
	}
	rest := append(f.each("additionalProperties"), f.each("unevaluatedProperties")...)
	if slices.ContainsFunc(rest, schemaNode.False) {
		t.Content = catalog.Closed
	} else if len(rest) > 0 {
		t.Content = catalog.Open
		if rest = slices.DeleteFunc(rest, func(p schemaNode) bool { return p.True() || isAnnotationOnly(p) }); len(rest) > 0 {
			others = append(others, d.standaloneType(rest...))
		}
	}
	t.Elem = unionOf(others)
}

// field joins the definitions of one property. The later and the outer win.
func (d *display) field(definitions []schemaNode) catalog.Field {
	field := catalog.Field{Name: definitions[0].Key, At: definitions[0].Position()}
	if plain, ok := scalarOf(definitions[0]); ok && len(definitions) == 1 {
		field.Type = d.scalar(plain)
		d.annotate(&field, definitions[0], definitions[0].unit)
		return field
	}
	field.Type, field.Nullable = d.typeOf(definitions)
	for _, definition := range slices.Backward(definitions) {
		layers, _ := unwrap(make([]schemaNode, 0, 4), definition)
		for _, layer := range layers {
			d.annotate(&field, layer, definition.unit)
			for _, note := range slices.DeleteFunc(layer.get("allOf").children(), func(p schemaNode) bool { return !isAnnotationOnly(p) }) {
				d.annotate(&field, note, definition.unit)
			}
		}
	}
	field.Description = cmp.Or(field.Description, field.Type.Description)
	return field
}

func (d *display) annotate(field *catalog.Field, p schemaNode, owner *unit) {
	field.Description = cmp.Or(field.Description, strings.TrimSpace(p.get("description").Str()))
	if field.Description == "" && p.Node != p.unit.node {
		field.Description = description(schemaNode{}, p.get("title"), field.Name)
	}
	field.Default = cmp.Or(field.Default, p.Get("default").JSON())
	if p.Get("deprecated").True() {
		field.Contract = field.Contract.WithDefaults(&catalog.FieldContract{Deprecated: true})
	}
	block := p.get(contract.Key)
	if block.Node == nil {
		return
	}
	var findings catalog.Findings
	field.Contract = field.Contract.WithDefaults(contract.Reader{Files: d.files, Findings: &findings}.Field(block.Node))
	for _, finding := range findings {
		// At the root of a file, the block may be that of an event.
		if p.Node != p.File.Root || finding.Rule != catalog.RuleUnknownKey {
			d.report(owner, finding)
		}
	}
}

// scalar is a type with nothing but a kind and a format. Most fields have such
// a type, and sharing it halves the memory that they take.
type scalar struct {
	kinds  kinds
	format string
}

func scalarOf(p schemaNode) (s scalar, ok bool) {
	for key, value := range p.keywords() {
		switch key {
		case "type":
			s.kinds = kindsOf(value.Node)
		case "format":
			s.format = value.Text
		case "description", "default", "deprecated", contract.Key:
		default:
			return s, false
		}
	}
	return s, s.kinds == stringKinds || s.kinds == integers || s.kinds == numbers || s.kinds == booleans
}

func (d *display) scalar(s scalar) *catalog.Type {
	t := d.scalars[s]
	if t == nil {
		t = &catalog.Type{Kind: append(s.kinds.list(), catalog.KindAny)[0], Format: s.format}
		d.scalars[s] = t
	}
	return t
}
