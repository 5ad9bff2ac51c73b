package jsonschema

import (
	"slices"
	"strconv"

	"eventbook/catalog/document"
)

// rewriting turns a schema of any dialect into a valid one of draft 7 or
// 2020-12. Its nodes belong to no file.
type rewriting struct {
	// modern chooses 2020-12.
	modern bool
	// bare leaves out annotations.
	bare bool
	// refer returns the text of a reference to a unit.
	refer func(*unit) string
}

func (w rewriting) schema(p part) document.Node {
	if p.Type == document.Bool {
		return *p.Node
	}
	out := object(p.Key)
	for key, value := range p.keywords() {
		out.Items = w.keyword(out.Items, p, key, value)
	}
	if p.get("nullable").True() && excludesNullBeyondType(p) {
		return object(p.Key, list("anyOf", out, object("", text("type", "null"))))
	}
	return out
}

// excludesNullBeyondType reports whether adding null to a schema's type may not
// be enough to make it nullable.
func excludesNullBeyondType(p part) bool {
	for key := range p.keywords() {
		if shape := shapeOf(key); shape == aReference || shape == aSchemaList || shape == aValueList || shape == anyValue {
			return true
		}
	}
	return false
}

// keyword appends to out what one keyword of p becomes.
func (w rewriting) keyword(out []document.Node, p part, key string, value part) []document.Node {
	switch shape := shapeOf(key); shape {
	case aLocator:
		return out
	case aNote:
		return w.note(out, key, value)
	case aReference:
		if value.Node != p.reference() {
			return out
		} else if target := p.target(); target != nil {
			return append(out, text("$ref", w.refer(target)))
		}
		return append(out, text(unresolvedKey, value.Text))
	case aTypeList:
		return append(out, typeKeyword(p, value))
	case aNameList:
		return append(out, nameList(key, value))
	case aValueList:
		return append(out, distinct(key, value))
	case aCount:
		return append(out, document.Node{Key: key, Type: document.Number, Text: strconv.Itoa(countOf(value.Node))})
	case aNumber, anExclusiveBound:
		name := boundName(p, key)
		if value.Type == document.Bool {
			return out
		}
		return append(out, named(name, *value.Node))
	case aDependencyMap:
		return w.dependencies(out, p, key)
	case oneSchema, aSchemaOrList, aSchemaList, aSchemaMap:
		return w.applicator(out, p, key, value)
	}
	return append(out, named(key, *value.Node))
}

// unresolvedKey stands where a reference leads nowhere. It accepts any value.
const unresolvedKey = "x-unresolved-ref"

func unresolved(p part) bool { return p.reference() != nil && p.target() == nil }

// note keeps an annotation, unless it has a form that the draft forbids.
func (w rewriting) note(out []document.Node, key string, value part) []document.Node {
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
	if value.Type != wanted || w.bare {
		return out
	}
	return append(out, named(key, *value.Node))
}

func (w rewriting) applicator(out []document.Node, p part, key string, value part) []document.Node {
	shape, items := shapeOf(key), p.get("items")
	tuple := items.Kind() == document.Array
	switch {
	case (key == "not" || key == "if") && unresolved(value), key == "oneOf" && slices.ContainsFunc(value.children(), unresolved):
		// Here, a schema that accepts anything would make good payloads fail.
		key = "x-unresolved-" + key
	case key == "dependentSchemas":
		return w.dependencies(out, p, key)
	case key == "additionalItems" && !tuple, key == "prefixItems" && tuple:
		return out
	case key == "additionalItems" && (w.modern || len(items.Items) == 0):
		key = "items"
	case key == "items" && tuple && len(items.Items) == 0:
		return out
	case key == "items" && tuple && w.modern:
		key = "prefixItems"
	}
	if shape == oneSchema || shape == aSchemaOrList && !tuple {
		return append(out, named(key, w.schema(value)))
	}
	group := document.Node{Key: key, Type: value.Type}
	for _, child := range value.children() {
		group.Items = append(group.Items, w.schema(child))
	}
	return append(out, group)
}

// dependencies writes the three keywords for dependent properties, at the first
// of them, as the draft spells them.
func (w rewriting) dependencies(out []document.Node, p part, key string) []document.Node {
	names, schemas, seen := object("dependentRequired"), object("dependentSchemas"), map[[2]string]bool{}
	for other, value := range p.keywords() {
		if shapeOf(other) != aDependencyMap && other != "dependentSchemas" {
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
	} else if !w.modern {
		return append(out, object("dependencies", slices.Concat(names.Items, schemas.Items)...))
	}
	return append(out, slices.DeleteFunc([]document.Node{names, schemas}, func(n document.Node) bool { return n.Items == nil })...)
}

func typeKeyword(p, value part) document.Node {
	set := kindsOf(value.Node)
	if p.get("nullable").True() {
		set |= nulls
	}
	if names := set.names(); len(names) > 1 {
		return texts("type", names)
	}
	return text("type", set.String())
}

func nameList(key string, value part) document.Node {
	var names []string
	for name := range value.Elements() {
		names = append(names, name.Text)
	}
	listed := texts(key, names)
	return distinct(key, value.at(&listed))
}
