package jsonschema

import (
	"slices"
	"strconv"

	"eventbook/catalog/document"
)

// rewriter turns a schema of any dialect into a valid one of draft 7 or
// 2020-12. Its nodes belong to no file.
type rewriter struct {
	// useDraft2020 chooses 2020-12.
	useDraft2020 bool
	// omitAnnotations leaves out annotations.
	omitAnnotations bool
	// refer returns the text of a reference to a unit.
	refer func(*unit) string
	// reservedName is one that no definition may have.
	reservedName string
	// bundled, unless nil, gives the schemas that a discriminator's mapping can lead to.
	bundled func() *bundledSchemas
}

func (w rewriter) schema(p schemaNode) document.Node {
	if p.Type == document.Bool {
		return *p.Node
	}
	out := objectNode(p.Key, make([]document.Node, 0, len(p.Items))...)
	for key, value := range p.keywords() {
		out.Items = w.keyword(out.Items, p, key, value)
	}
	if isEmptyList(p.get("enum").Node) {
		// The meta-schema of draft 7 has no empty enum.
		out = objectNode(p.Key, listNode("allOf", out, document.Node{Type: document.Bool, Text: "false"}))
	}
	if p.get("nullable").True() && excludesNullBeyondType(p) {
		return objectNode(p.Key, listNode("anyOf", out, objectNode("", textNode("type", "null"))))
	}
	return out
}

// excludesNullBeyondType reports whether adding null to a schema's type may not
// be enough to make it nullable.
func excludesNullBeyondType(p schemaNode) bool {
	for key := range p.keywords() {
		if shape := keywordTypeOf(key); shape == referenceKeyword || shape == schemaListKeyword || shape == valueListKeyword || shape == valueKeyword {
			return true
		}
	}
	return false
}

// keyword appends to out what one keyword of p becomes.
func (w rewriter) keyword(out []document.Node, p schemaNode, key string, value schemaNode) []document.Node {
	switch shape := keywordTypeOf(key); shape {
	case locatorKeyword:
		return out
	case annotationKeyword:
		return w.annotation(out, key, value)
	case referenceKeyword:
		if value.Node != p.reference() {
			return out
		} else if target := p.target(); target != nil {
			return append(out, textNode("$ref", w.refer(target)))
		}
		return append(out, textNode(unresolvedKey, value.Text))
	case typeListKeyword:
		return append(out, typeKeyword(p, value))
	case nameListKeyword:
		return append(out, nameList(key, value))
	case valueListKeyword:
		if isEmptyList(value.Node) {
			return out
		}
		return append(out, distinctListNode(key, value))
	case countKeyword:
		return append(out, document.Node{Key: key, Type: document.Number, Text: strconv.Itoa(countOf(value.Node))})
	case numberKeyword, exclusiveBoundKeyword:
		name := boundName(p, key)
		if value.Type == document.Bool {
			return out
		}
		return append(out, withKey(name, *value.Node))
	case dependencyMapKeyword:
		return w.dependencies(out, p, key)
	case schemaKeyword, schemaOrListKeyword, schemaListKeyword, schemaMapKeyword:
		return w.applicator(out, p, key, value)
	}
	return append(out, withKey(key, *value.Node))
}

// unresolvedKey stands where a reference leads nowhere. It accepts any value.
const unresolvedKey = "x-unresolved-ref"

func unresolved(p schemaNode) bool { return p.reference() != nil && p.target() == nil }

// annotation keeps an annotation, unless it has a form that the draft forbids.
func (w rewriter) annotation(out []document.Node, key string, value schemaNode) []document.Node {
	wanted := value.Type
	switch key {
	case "title", "description", "$comment", "contentEncoding", "contentMediaType":
		wanted = document.String
	case "readOnly", "writeOnly", "deprecated":
		wanted = document.Bool
	case "examples":
		wanted = document.Array
	case "nullable", "contentSchema":
		return out
	}
	if value.Type != wanted || w.omitAnnotations {
		return out
	}
	if key == "discriminator" && value.Type == document.Object && w.bundled != nil {
		return append(out, w.discriminator(value.Node))
	}
	return append(out, withKey(key, *value.Node))
}

func (w rewriter) applicator(out []document.Node, p schemaNode, key string, value schemaNode) []document.Node {
	shape, items := keywordTypeOf(key), p.get("items")
	tuple := items.Kind() == document.Array
	switch {
	case (key == "not" || key == "if") && unresolved(value), key == "oneOf" && slices.ContainsFunc(value.children(), unresolved):
		// Here, a schema that accepts anything would make good payloads fail.
		key = "x-unresolved-" + key
	case key == "dependentSchemas":
		return w.dependencies(out, p, key)
	case key == "additionalItems" && !tuple, key == "prefixItems" && tuple:
		return out
	case key == "additionalItems" && (w.useDraft2020 || len(items.Items) == 0):
		key = "items"
	case key == "items" && tuple && len(items.Items) == 0:
		return out
	case key == "items" && tuple && w.useDraft2020:
		key = "prefixItems"
	}
	if shape == schemaKeyword || shape == schemaOrListKeyword && !tuple {
		return append(out, withKey(key, w.schema(value)))
	}
	group := document.Node{Key: key, Type: value.Type, Items: make([]document.Node, 0, len(value.Items))}
	for _, child := range value.children() {
		group.Items = append(group.Items, w.schema(child))
	}
	return append(out, group)
}

// dependencies writes the three keywords for dependent properties, at the first
// of them, as the draft spells them.
func (w rewriter) dependencies(out []document.Node, p schemaNode, key string) []document.Node {
	names, schemas, seen := objectNode("dependentRequired"), objectNode("dependentSchemas"), map[[2]string]bool{}
	for other, value := range p.keywords() {
		if keywordTypeOf(other) != dependencyMapKeyword && other != "dependentSchemas" {
			continue
		}
		if len(seen) == 0 && len(value.Items) > 0 && other != key {
			return out
		}
		for _, dependent := range value.children() {
			group, rewritten := &names, nameList(dependent.Key, dependent)
			if !isNameList(dependent.Node) {
				group, rewritten = &schemas, w.schema(dependent)
			}
			if id := [2]string{group.Key, dependent.Key}; !seen[id] {
				seen[id], group.Items = true, append(group.Items, rewritten)
			}
		}
	}
	if len(p.get(key).Items) == 0 {
		return out
	} else if !w.useDraft2020 {
		return append(out, objectNode("dependencies", slices.Concat(names.Items, schemas.Items)...))
	}
	return append(out, slices.DeleteFunc([]document.Node{names, schemas}, func(n document.Node) bool { return n.Items == nil })...)
}

func typeKeyword(p, value schemaNode) document.Node {
	set := kindsOf(value.Node)
	if p.get("nullable").True() {
		set |= nulls
	}
	if names := set.names(); len(names) > 1 {
		return textListNode("type", names)
	}
	return textNode("type", set.String())
}

func nameList(key string, value schemaNode) document.Node {
	names, seen := make([]string, 0, len(value.Items)), map[string]bool{}
	for name := range value.Elements() {
		if !seen[name.Text] {
			names, seen[name.Text] = append(names, name.Text), true
		}
	}
	return textListNode(key, names)
}
