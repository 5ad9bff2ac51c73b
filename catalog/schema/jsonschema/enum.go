package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// enumerate lists in t the values that all facets allow, and returns their types.
func (d *display) enumerate(t *catalog.Type, f mergedSchemas) (set kinds) {
	var nodes []*document.Node
	for _, p := range f.all {
		own := slices.Collect(p.get("enum").Elements())
		if constant := p.get("const").Node; constant != nil {
			own = []*document.Node{constant}
		}
		if own == nil {
			continue
		}
		values := make([]catalog.Value, len(own))
		meaning := enumMeanings(p)
		for i, n := range own {
			values[i] = catalog.Value{JSON: n.JSON(), Meaning: meaning(i, n)}
		}
		t.Enum, nodes = intersectValues(t.Enum, values, own)
	}
	for _, n := range nodes {
		set |= kindOfValue(n)
	}
	if set != nulls {
		// Null is shown as Nullable.
		t.Enum = slices.DeleteFunc(t.Enum, func(v catalog.Value) bool { return v.JSON == "null" })
	}
	return set
}

// intersectValues returns those of values, and of their nodes, that earlier also lists.
// If there are none, the later list stands, as its author means it to.
func intersectValues(earlier, values []catalog.Value, nodes []*document.Node) (kept []catalog.Value, keptNodes []*document.Node) {
	if earlier == nil {
		return values, nodes
	}
	known := make(map[catalog.JSON]string, len(earlier))
	for _, value := range earlier {
		known[value.JSON] = value.Meaning
	}
	for i, value := range values {
		if meaning, ok := known[value.JSON]; ok {
			value.Meaning = cmp.Or(value.Meaning, meaning)
			kept, keptNodes = append(kept, value), append(keptNodes, nodes[i])
		}
	}
	if kept == nil {
		return values, nodes
	}
	return kept, keptNodes
}

// enumMeanings reads the extensions by which generators and editors explain values.
func enumMeanings(p schemaNode) func(index int, value *document.Node) string {
	var source *document.Node
	for _, key := range [...]string{
		"x-enum-descriptions", "x-enumDescriptions", "x-enum-description", "enumDescriptions",
		"markdownEnumDescriptions", "meta:enum",
	} {
		source = cmp.Or(source, p.Get(key))
	}
	return func(index int, value *document.Node) string {
		if source.Kind() == document.Array && index < len(source.Items) {
			return strings.TrimSpace(source.Items[index].Str())
		}
		return strings.TrimSpace(source.Get(value.Text).Str())
	}
}
