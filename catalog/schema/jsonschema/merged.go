package jsonschema

import (
	"cmp"
	"slices"

	"eventbook/catalog/document"
)

// mergedSchemas are schemas that all apply to one value, with references and allOf
// spelled out. A schema comes after those that it builds on.
type mergedSchemas struct {
	all  []schemaNode
	seen map[*document.Node]bool
}

func flatten(parts []schemaNode) mergedSchemas {
	if p := parts[0]; len(parts) == 1 && p.reference() == nil && p.Get("allOf") == nil {
		return mergedSchemas{all: parts}
	}
	f := mergedSchemas{seen: map[*document.Node]bool{}}
	for _, p := range parts {
		f.add(p, 0)
	}
	return f
}

func (f *mergedSchemas) add(p schemaNode, depth int) {
	if f.seen[p.Node] || depth > MaxTypeNesting {
		return
	}
	f.seen[p.Node] = true
	if target := p.target(); target != nil {
		f.add(target.root(), depth+1)
	}
	for _, base := range p.get("allOf").children() {
		f.add(base, depth+1)
	}
	f.all = append(f.all, p)
}

// each returns every value of a keyword.
func (f mergedSchemas) each(key string) (values []schemaNode) {
	for _, p := range f.all {
		if value := p.get(key); value.Node != nil {
			values = append(values, value)
		}
	}
	return values
}

// last returns the most specific value of a keyword.
func (f mergedSchemas) last(key string) schemaNode {
	for _, p := range slices.Backward(f.all) {
		if value := p.get(key); value.Node != nil {
			return value
		}
	}
	return f.all[0].at(nil)
}

// declaredKinds returns the types that all the schemas allow, or 0 if none names any.
func (f mergedSchemas) declaredKinds() (set kinds) {
	for _, p := range f.all {
		own := kindsOf(p.get("type").Node)
		if own != 0 {
			set = cmp.Or(set&own, own)
		}
	}
	return set
}

// impliedKinds returns the types that the keywords are about, for a schema that names none.
func (f mergedSchemas) impliedKinds() (set kinds) {
	for _, p := range f.all {
		for key := range p.keywords() {
			switch key {
			case "properties", "additionalProperties", "patternProperties", "required", "propertyNames", "unevaluatedProperties":
				set |= objects
			case "items", "prefixItems", "contains", "unevaluatedItems":
				set |= arrays
			}
		}
	}
	return set
}
