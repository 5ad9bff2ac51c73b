package jsonschema

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// A schema with a discriminator stands for itself and for every schema that
// extends it through allOf. The discriminator's value says which one applies.
// No validator knows that, so each use of such a base is linked to a unit that
// spells it out as plain JSON Schema:
//
//	allOf: [{$ref: Base}]
//	anyOf:
//	  - {allOf: [{$ref: Subtype}], required: [kind], properties: {kind: {enum: [Subtype]}}}
//	  - {properties: {kind: {enum: [Base]}}}
//
// Displaying, validating, comparing and bundling then need no rule of their own.

// subtype is a schema that extends a base, with the names that select it.
type subtype struct {
	node *document.Node
	name string
	// mapped holds the values that an OpenAPI mapping gives it.
	mapped []string
}

// asWritten returns the base of a unit that spells out subtypes, and any other unit itself.
func (u *unit) asWritten() *unit { return cmp.Or(u.base, u) }

// resolved returns the unit at the end of a chain of plain references.
func (u *unit) resolved() *unit {
	for range document.MaxRefChain {
		target := u.root().target()
		if target == nil || u.root().constraints() > 0 {
			break
		}
		u = target
	}
	return u
}

// discriminatorOf returns the property that a schema's discriminator names, or "".
func discriminatorOf(p schemaNode) string {
	discriminator := p.Get("discriminator")
	return cmp.Or(discriminator.Str(), discriminator.Get("propertyName").Str())
}

// mayHaveSubtypes reports whether a unit has a discriminator, and does not list its alternatives itself.
func (u *unit) mayHaveSubtypes() bool {
	p := u.resolved().root()
	return discriminatorOf(p) != "" && p.get("oneOf").Node == nil && p.get("anyOf").Node == nil
}

// linkSubtypes makes a unit's references to a base lead to the base with its subtypes.
func (r *Reader) linkSubtypes(u *unit) {
	for _, target := range u.targets {
		if target.mayHaveSubtypes() {
			// A named schema that refers to a base is an alias or a subtype of it.
			r.linkUses(u.root(), u.node.Key != "payload")
			return
		}
	}
}

// linkUses leaves alone the references by which a schema inherits, since a
// subtype is not all the other subtypes too.
func (r *Reader) linkUses(p schemaNode, inherits bool) {
	if target := p.target(); target != nil && !inherits && p.constraints() == 0 {
		p.unit.link(p.reference(), r.withSubtypes(target))
	}
	inner, _ := wrappedSchema(p)
	extends := inherits || inner.Node == nil
	for key, value := range p.keywords() {
		keywordTypeOf(key).subschemas(value.Node, func(n *document.Node) { r.linkUses(p.at(n), key == "allOf" && extends) })
	}
}

// withSubtypes returns the unit that spells out a base's subtypes, or u if it has none.
func (r *Reader) withSubtypes(u *unit) *unit {
	if !u.mayHaveSubtypes() {
		return u
	}
	if r.spelledOut == nil {
		r.spelledOut = map[*unit]*unit{}
	}
	if r.spelledOut[u] == nil {
		r.spelledOut[u] = u
		if subtypes := r.subtypesOf(u.resolved()); len(subtypes) > 0 {
			r.spelledOut[u] = r.spellOut(u, subtypes)
		}
	}
	return r.spelledOut[u]
}

// subtypesOf returns the schemas that a base's mapping names, and the named
// schemas that extend it, in its own file or in the document that is being read.
func (r *Reader) subtypesOf(base *unit) []subtype {
	found := []subtype{{node: base.node}}
	index := map[*document.Node]int{base.node: 0}
	for i := 0; i < len(found); i++ {
		for _, file := range slices.Compact([]*document.File{base.node.File, r.document}) {
			for _, child := range r.extensionsIn(file)[found[i].node] {
				if _, known := index[child.node]; !known {
					index[child.node] = len(found)
					found = append(found, child)
				}
			}
		}
	}
	for entry := range base.node.Get("discriminator").Get("mapping").Members() {
		i := slices.IndexFunc(found, func(s subtype) bool { return s.name == entry.Text })
		if i < 0 && strings.ContainsAny(entry.Str(), "#/.") {
			named := document.Follow(r.files, document.Resolve(r.files, entry, &base.findings), &base.findings)
			n := r.peek(named)
			if _, known := index[n]; !known && isSchema(n) {
				index[n] = len(found)
				found = append(found, subtype{node: n, name: cmp.Or(nameOf(named), path.Base(entry.Text))})
			}
			i = index[n]
		}
		if i > 0 {
			found[i].mapped = append(found[i].mapped, entry.Key)
		}
	}
	return found[1:]
}

// extensionsIn returns a file's named schemas by the schema that each extends.
func (r *Reader) extensionsIn(file *document.File) map[*document.Node][]subtype {
	if known, ok := r.extensions[file]; ok {
		return known
	}
	extensions := map[*document.Node][]subtype{}
	root := file.Root
	holders := []*document.Node{r.peek(r.peek(root.Get("components")).Get("schemas")), root.Get("definitions"), root.Get("$defs"), root}
	for _, holder := range holders {
		for member := range holder.Members() {
			if holder == root && member.Get("allOf") == nil {
				// Only a file that is a plain mapping of schemas has subtypes at its root.
				continue
			}
			n := r.peek(member)
			for parent := range n.Get("allOf").Elements() {
				if base := r.peek(parent); base != parent {
					extensions[base] = append(extensions[base], subtype{node: n, name: member.Key})
				}
			}
		}
	}
	if r.extensions == nil {
		r.extensions = map[*document.File]map[*document.Node][]subtype{}
	}
	r.extensions[file] = extensions
	return extensions
}

// spellOut builds the unit that the comment at the top of this file shows.
func (r *Reader) spellOut(written *unit, subtypes []subtype) *unit {
	base := written.resolved()
	property := discriminatorOf(base.root())
	listed := r.fixedValues(base.node, property)
	claimed := map[catalog.JSON]bool{}
	var options []document.Node
	for _, s := range subtypes {
		values := r.selectors(s, property, listed)
		for i := range values {
			claimed[values[i].JSON()] = true
		}
		option := objectNode("", inheritance(), textNode("title", s.name))
		if len(values) > 0 {
			option.Items = append(option.Items, textListNode("required", []string{property}), limitedTo(property, values))
		}
		options = append(options, option)
	}
	unclaimed := slices.DeleteFunc(slices.Clone(listed), func(n document.Node) bool { return claimed[n.JSON()] })
	if listed == nil {
		unclaimed = []document.Node{textNode("", base.name)}
	}
	// The base applies alone to the values that select no subtype, and where the property is left out.
	mayBeLeftOut := !slices.Contains(base.root().get("required").Strings(), property)
	if len(unclaimed) > 0 && base.name != "" || mayBeLeftOut {
		options = append(options, objectNode("", textNode("title", base.name), limitedTo(property, unclaimed)))
	}

	root := objectNode(base.node.Key, inheritance(), listNode("anyOf", options...))
	placeAt(&root, base.node)
	for key, value := range base.root().keywords() {
		if keywordTypeOf(key) == annotationKeyword && key != "discriminator" {
			root.Items = append(root.Items, withKey(key, *value.Node))
		}
	}
	u := &unit{node: &root, name: base.name, dialect: base.dialect, base: written}
	u.link(inheritedRef(&root), written)
	for i, s := range subtypes {
		u.link(inheritedRef(&root.Get("anyOf").Items[i]), r.unitAt(s.node, base.dialect, base.scope))
	}
	return u
}

// selectors returns the values of the discriminator that select a subtype. There
// are none if the base lists its values and none of them is the subtype's name.
func (r *Reader) selectors(s subtype, property string, listed []document.Node) []document.Node {
	if len(s.mapped) > 0 {
		return textListNode("", s.mapped).Items
	}
	if own := r.fixedValues(s.node, property); own != nil {
		return own
	}
	if listed == nil {
		return []document.Node{textNode("", s.name)}
	}
	return slices.DeleteFunc(slices.Clone(listed), func(n document.Node) bool { return catalog.Slug(n.Text) != catalog.Slug(s.name) })
}

// fixedValues returns the values to which a schema itself limits a property, or nil.
func (r *Reader) fixedValues(schema *document.Node, property string) []document.Node {
	for _, part := range slices.AppendSeq([]*document.Node{schema}, schema.Get("allOf").Elements()) {
		definition := r.peek(part.Get("properties").Get(property))
		if constant := definition.Get("const"); constant != nil {
			return []document.Node{withKey("", *constant)}
		}
		if values := r.peek(definition.Get("enum")); values.Kind() == document.Array {
			return slices.Clone(values.Items)
		}
	}
	return nil
}

// inheritance returns an allOf with one reference, which the caller links.
func inheritance() document.Node { return listNode("allOf", objectNode("", textNode("$ref", "#"))) }

func inheritedRef(schema *document.Node) *document.Node { return schema.Get("allOf").Items[0].Ref() }

// limitedTo returns the properties keyword that allows a property only some values, or none.
func limitedTo(property string, values []document.Node) document.Node {
	if len(values) == 0 {
		return objectNode("properties", document.Node{Key: property, Type: document.Bool, Text: "false"})
	}
	return objectNode("properties", objectNode(property, listNode("enum", values...)))
}

// placeAt gives made-up nodes the position of a real one.
func placeAt(n, written *document.Node) {
	if n.File != nil {
		return
	}
	n.File, n.Line, n.Column = written.File, written.Line, written.Column
	for i := range n.Items {
		placeAt(&n.Items[i], written)
	}
}
