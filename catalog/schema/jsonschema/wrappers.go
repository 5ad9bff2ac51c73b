package jsonschema

import (
	"cmp"
	"slices"

	"eventbook/catalog/document"
)

// unwrap passes through schemas that only annotate another or allow null beside
// it. It appends them to layers, outermost first, and last the one they wrap.
func unwrap(layers []schemaNode, p schemaNode) (_ []schemaNode, nullable bool) {
	for range document.MaxRefChain {
		layers = append(layers, p)
		inner, orNull := wrappedSchema(p)
		if inner.Node == nil {
			break
		}
		nullable = nullable || orNull || p.get("nullable").True()
		p = inner
	}
	return layers, nullable
}

func wrappedSchema(p schemaNode) (inner schemaNode, orNull bool) {
	count := p.constraints()
	if target := p.target(); target != nil && count == 0 {
		return target.root(), false
	}
	if p.reference() != nil || count == 0 || count > 2 {
		return schemaNode{}, false
	}
	list := cmp.Or(p.get("allOf").Node, p.get("oneOf").Node, p.get("anyOf").Node)
	all := p.at(list).children()
	if list != nil && list.Key == "allOf" {
		// What is left out here is still read by annotations.
		all = slices.DeleteFunc(all, isAnnotationOnly)
	} else {
		all = slices.DeleteFunc(all, isNull)
		orNull = list != nil && len(all) < len(list.Items)
	}
	if len(all) != 1 || count == 2 && !repeatsType(p, all[0]) {
		return schemaNode{}, false
	}
	return all[0], orNull && count == 1
}

// repeatsType reports whether a wrapper states the same type as what it refers to.
func repeatsType(wrapper, inner schemaNode) bool {
	stated := kindsOf(wrapper.get("type").Node)
	return stated != 0 && inner.target() != nil && stated == kindsOf(inner.target().root().get("type").Node)
}

func isAnnotationOnly(p schemaNode) bool {
	return p.Type == document.Object && p.reference() == nil && p.constraints() == 0
}

func isNull(p schemaNode) bool {
	values := p.get("enum")
	return kindsOf(p.get("type").Node) == nulls || p.get("const").Kind() == document.Null ||
		values.Node != nil && len(values.Items) == 1 && values.Items[0].Type == document.Null
}
