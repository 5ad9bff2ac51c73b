package jsonschema

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document/contract"
)

func (d *display) object(t *catalog.Type, f mergedSchemas) {
	names := requiredNames(f)
	required := make(map[string]bool, len(names))
	for _, name := range names {
		required[name] = true
	}
	declared := propertiesOf(f)
	if len(f.all) > 1 {
		d.copied += len(declared)
	}
	t.Fields = make([]catalog.Field, 0, len(declared))
	for _, definitions := range declared {
		name := definitions[0].Key
		if slices.ContainsFunc(definitions, schemaNode.False) {
			d.restrict(t, catalog.Restriction{Keyword: "properties", Text: code(name) + " must not be there."})
			continue
		}
		field := d.field(definitions)
		field.Required = required[name]
		t.Fields = append(t.Fields, field)
		delete(required, name)
	}
	d.additionalFields(t, f)
	d.onlyRequired(t, f, required)
	if len(t.Fields) == 0 && t.Elem != nil {
		t.Kind = catalog.KindMap
	}
}

// requiredNames returns the names that the schemas require, in the order written.
func requiredNames(f mergedSchemas) (names []string) {
	for _, list := range f.each("required") {
		for name := range list.Elements() {
			names = append(names, name.Text)
		}
	}
	return names
}

// onlyRequired adds the names that are required but not declared, which are
// still fields that are always there. If there are alternatives, those may
// declare them, so they become a restriction that holds for all of these.
func (d *display) onlyRequired(t *catalog.Type, f mergedSchemas, undeclared map[string]bool) {
	if len(undeclared) == 0 {
		return
	}
	hasAlternatives := f.last("oneOf").Node != nil || f.last("anyOf").Node != nil
	var names []string
	for _, list := range f.each("required") {
		for name := range list.Elements() {
			if !undeclared[name.Text] {
				continue
			}
			delete(undeclared, name.Text)
			if names = append(names, name.Text); !hasAlternatives {
				t.Fields = append(t.Fields, catalog.Field{Name: name.Text, Type: cmp.Or(t.Elem, d.scalar(scalar{})), At: name.Position(), Required: true})
			}
		}
	}
	if hasAlternatives {
		text := joinWith(codes(names), "and") + " must be there in every alternative."
		d.restrict(t, catalog.Restriction{Keyword: "required", Text: text, Requires: requirements(names, "")})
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

// field joins the definitions of one property. The later and the outer win.
func (d *display) field(definitions []schemaNode) catalog.Field {
	field := catalog.Field{Name: definitions[0].Key, At: definitions[0].Position()}
	if plain, ok := scalarOf(definitions[0]); ok && len(definitions) == 1 {
		field.Type = d.scalar(plain)
		d.annotate(&field, definitions[0], definitions[0].unit)
		return field
	}
	field.Type, field.Nullable = d.typeOf(definitions)
	d.annotateAll(&field, definitions)
	field.Description = cmp.Or(field.Description, field.Type.Description)
	field.Annotations = fieldAnnotations(definitions, field.Description)
	return field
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
	plain := s.kinds == stringKinds || s.kinds == integers || s.kinds == numbers || s.kinds == booleans
	return s, plain && faultyKeywords(p) == nil
}

func (d *display) scalar(s scalar) *catalog.Type {
	t := d.scalars[s]
	if t == nil {
		t = &catalog.Type{Kind: append(s.kinds.list(), catalog.KindAny)[0], Format: s.format}
		d.scalars[s] = t
	}
	return t
}
