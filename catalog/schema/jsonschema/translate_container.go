package jsonschema

import (
	"eventbook/catalog/document"
	"eventbook/catalog/schema/jsonschema/internal/logic"
)

func (t *translation) objectKeyword(p schemaNode, key string, value schemaNode) (all []*logic.Formula) {
	switch key {
	case "required":
		return t.required(value)
	case "properties":
		for _, property := range value.children() {
			t.properties[property.Key] = true
			all = append(all, t.Make(logic.Formula{Op: logic.Member, Kinds: logic.Objects, Text: property.Key, Parts: []*logic.Formula{t.schema(property)}}))
		}
	case "patternProperties":
		for _, property := range value.children() {
			all = append(all, t.members(t.matches(property.Key), t.schema(property)))
		}
	case "additionalProperties":
		return t.rest(t.covered(p), t.schema(value))
	case "unevaluatedProperties":
		return t.unevaluated(p, key, func(c evaluatedSet) []*logic.Formula { return t.rest(c, t.schema(value)) })
	case "propertyNames":
		return []*logic.Formula{t.members(t.Not(t.schema(value)), t.Any())}
	case "dependencies", "dependentRequired", "dependentSchemas":
		for _, dependent := range value.children() {
			consequence := t.schema(dependent)
			if isNameList(dependent.Node) {
				consequence = t.All(t.required(dependent)...)
			}
			all = append(all, t.Any(t.Not(t.objectWith(dependent.Key)), consequence))
		}
	}
	return all
}

func (t *translation) has(name string) *logic.Formula {
	return t.Make(logic.Formula{Op: logic.Has, Kinds: logic.Objects, Text: name})
}

func (t *translation) objectWith(name string) *logic.Formula {
	return t.All(t.Is(logic.Objects), t.has(name))
}

func (t *translation) required(names schemaNode) (all []*logic.Formula) {
	for name := range names.Elements() {
		all = append(all, t.has(name.Text))
	}
	return all
}

func (t *translation) members(names, value *logic.Formula) *logic.Formula {
	return t.Make(logic.Formula{Op: logic.Members, Kinds: logic.Objects, Parts: []*logic.Formula{value, names}})
}

// rest applies a formula to the members that are not covered.
func (t *translation) rest(c evaluatedSet, value *logic.Formula) []*logic.Formula {
	if value == t.All() {
		return nil
	}
	return []*logic.Formula{t.members(t.Not(t.Any(c.names...)), value)}
}

func (t *translation) arrayKeyword(p schemaNode, key string, value schemaNode) (all []*logic.Formula) {
	switch {
	case key == "uniqueItems" && value.True():
		return []*logic.Formula{t.Make(logic.Formula{Op: logic.Unique, Kinds: logic.Arrays})}
	case key == "contains":
		return t.contains(p, t.schema(value))
	case key == "unevaluatedItems":
		return t.unevaluated(p, key, func(c evaluatedSet) []*logic.Formula {
			return t.items(c.items, logic.Unbounded, t.Any(append(c.contained, t.schema(value))...))
		})
	case key != "items" && key != "prefixItems" && key != "additionalItems":
		return nil
	}
	positions, rest := tupleOf(p)
	if value == rest {
		return t.items(len(positions.children()), logic.Unbounded, t.schema(rest))
	}
	if value == positions {
		for i, position := range positions.children() {
			all = append(all, t.items(i, i+1, t.schema(position))...)
		}
	}
	return all
}

// tupleOf returns an array's list of schemas by position, and the schema for
// the items after those, in whichever draft they are written.
func tupleOf(p schemaNode) (positions, rest schemaNode) {
	if items := p.get("items"); items.Kind() == document.Array {
		return items, p.get("additionalItems")
	}
	return p.get("prefixItems"), p.get("items")
}

func (t *translation) items(from, to int, item *logic.Formula) []*logic.Formula {
	if from >= to || item == t.All() {
		return nil
	}
	return []*logic.Formula{t.Make(logic.Formula{Op: logic.Items, Kinds: logic.Arrays, From: from, Count: to, Parts: []*logic.Formula{item}})}
}

func (t *translation) contains(p schemaNode, item *logic.Formula) (all []*logic.Formula) {
	some := func(count int) *logic.Formula {
		return t.Make(logic.Formula{Op: logic.Some, Kinds: logic.Arrays, Count: count, Parts: []*logic.Formula{item}})
	}
	if least := p.get("minContains").Node; least == nil {
		all = append(all, some(1))
	} else if countOf(least) > 0 {
		all = append(all, some(countOf(least)))
	}
	if most := p.get("maxContains").Node; most != nil {
		all = append(all, t.Not(t.All(t.Is(logic.Arrays), some(countOf(most)+1))))
	}
	return all
}
