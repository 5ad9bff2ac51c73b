package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Beside a oneOf or an anyOf, a discriminator says which alternative applies. Read
// as plain JSON Schema, a right payload would often fit several, and a wrong one
// exactly one: the other. So each alternative is limited to the values that select it:
//
//	oneOf:
//	  - {allOf: [{$ref: Van}], properties: {kind: {enum: [Van]}}}
//
// An alternative that fixes the value itself needs no help, and stays as it is.

// selectAlternatives limits the alternatives of a schema that has a discriminator.
func (r *Reader) selectAlternatives(holder schemaNode) {
	list := cmp.Or(holder.get("oneOf").Node, holder.get("anyOf").Node)
	property := discriminatorOf(holder)
	if list == nil || property == "" {
		return
	}
	limited := listNode(list.Key, slices.Clone(list.Items)...)
	changed := false
	for i, option := range holder.at(list).children() {
		if isNull(option) || r.fixedValues(r.peek(option.Node), property) != nil {
			continue
		}
		target := option.target()
		if target == nil || option.constraints() > 0 {
			return
		}
		values := r.valuesSelecting(holder, target, property)
		if len(values) == 0 {
			return
		}
		// A copy of a node shares its members, so the reference keeps its link.
		parts := listNode("allOf", *option.Node)
		limited.Items[i] = objectNode("", parts, textNode("title", cmp.Or(titleOf(target.node), target.name)), limitedTo(property, values))
		placeAt(&limited.Items[i], option.Node)
		changed = true
	}
	if changed {
		limited.File, limited.Line, limited.Column = list.File, list.Line, list.Column
		holder.unit.substitute(list, &limited)
		holder.unit.beyondPins = true
	}
}

// valuesSelecting returns the values of a discriminator that select an alternative, if it is certain which do.
func (r *Reader) valuesSelecting(holder schemaNode, alternative *unit, property string) []document.Node {
	schema := alternative.asWritten().resolved().node
	s := subtype{node: schema, name: alternative.name}
	for entry := range holder.Get("discriminator").Get("mapping").Members() {
		if entry.Text == s.name || strings.ContainsAny(entry.Text, "#/.") && r.mappedSchema(entry) == schema {
			s.mapped = append(s.mapped, entry.Key)
		}
	}
	listed, extendsHolder := r.fixedValues(holder.Node, property), false
	for parent := range schema.Get("allOf").Elements() {
		extendsHolder = extendsHolder || r.peek(parent) == holder.Node
		if listed == nil {
			listed = r.fixedValues(r.peek(parent), property)
		}
	}
	// Only AsyncAPI demands that the value be a schema's name. A file has no name of that kind, nor a further choice one value.
	byName := holder.unit.dialect == AsyncAPI || extendsHolder
	if s.mapped == nil && (!byName || alternative.node == alternative.node.File.Root || cmp.Or(schema.Get("oneOf"), schema.Get("anyOf")) != nil) {
		return nil
	}
	values := r.selectors(s, property, listed)
	// Java's generators name a schema after its class with the package, which the value leaves out.
	if dot := strings.LastIndexByte(s.name, '.'); dot >= 0 && s.mapped == nil && listed == nil {
		values = append(values, textNode("", s.name[dot+1:]))
	}
	return values
}

// mappedSchema returns what an entry of a discriminator's mapping refers to, or nil.
func (r *Reader) mappedSchema(entry *document.Node) *document.Node {
	return r.peek(document.Resolve(r.files, entry, &catalog.Findings{}))
}

// alternativeOf returns the schema that an alternative refers to, or only adds to. It may be nil.
func alternativeOf(option schemaNode) *unit {
	if parts := option.get("allOf").children(); len(parts) == 1 && option.reference() == nil {
		return parts[0].target()
	}
	return option.target()
}
