package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// enumerate lists in t the values that all the schemas allow, and returns their types.
func (d *display) enumerate(t *catalog.Type, f mergedSchemas) (set kinds) {
	var nodes []*document.Node
	for _, p := range f.all {
		own := slices.Collect(p.get("enum").Elements())
		if constant := p.get("const").Node; constant != nil {
			own = []*document.Node{constant}
		}
		if own == nil && isEmptyList(p.get("enum").Node) {
			d.restrict(t, catalog.Restriction{Keyword: "enum", Text: "Its list of values is empty, so no value is valid."})
		}
		if own == nil {
			continue
		}
		values := make([]catalog.Value, len(own))
		meaning := enumMeanings(p)
		for i, n := range own {
			values[i] = catalog.Value{JSON: n.JSON(), Meaning: meaning(i, n)}
		}
		if t.Enum, nodes = intersectValues(t.Enum, values, own); nodes == nil {
			// The later list is shown, as its author means it to be.
			t.Enum, nodes = values, own
			d.restrict(t, catalog.Restriction{Keyword: "enum", Text: "Its parts list values that have nothing in common, so no value is valid."})
		}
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
	return kept, keptNodes
}

// enumMeaningKeys are the extensions by which generators and editors explain values.
var enumMeaningKeys = []string{
	"x-enum-descriptions", "x-enumDescriptions", "x-enum-description", "enumDescriptions", "markdownEnumDescriptions", "meta:enum",
}

func enumMeanings(p schemaNode) func(index int, value *document.Node) string {
	var source *document.Node
	for _, key := range enumMeaningKeys {
		source = cmp.Or(source, p.Get(key))
	}
	return func(index int, value *document.Node) string {
		if source.Kind() == document.Array && index < len(source.Items) {
			return strings.TrimSpace(source.Items[index].Str())
		}
		return strings.TrimSpace(source.Get(value.Text).Str())
	}
}
