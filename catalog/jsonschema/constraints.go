package jsonschema

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// constrainedKind returns the kind of value that a displayed constraint is
// about, with KindAny for all. It reports false for any other keyword.
func constrainedKind(key string) (catalog.Kind, bool) {
	switch key {
	case "minLength", "maxLength", "pattern", "contentEncoding", "contentMediaType":
		return catalog.KindString, true
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return catalog.KindNumber, true
	case "minItems", "maxItems", "uniqueItems":
		return catalog.KindArray, true
	case "minProperties", "maxProperties":
		return catalog.KindObject, true
	}
	return catalog.KindAny, key == "readOnly" || key == "writeOnly"
}

// constraintsOf returns the tightest bounds that the facets put on a kind of value.
func constraintsOf(f facets, kind catalog.Kind) (list []catalog.Constraint) {
	if kind == catalog.KindInteger {
		kind = catalog.KindNumber
	}
	for _, p := range f.all {
		for key, value := range p.keywords() {
			about, shown := constrainedKind(key)
			if !shown || about != kind && about != catalog.KindAny && kind != catalog.KindAny ||
				value.False() || value.True() && shapeOf(key) == anExclusiveBound {
				continue
			}
			list = tighten(list, catalog.Constraint{Name: boundName(p, key), Value: value.JSON().Plain()})
		}
	}
	return list
}

// boundName returns a keyword as later drafts spell it: draft 4 makes a bound
// exclusive with a flag beside it.
func boundName(p part, key string) string {
	if key == "minimum" || key == "maximum" {
		if exclusive := "exclusiveM" + key[1:]; p.get(exclusive).True() {
			return exclusive
		}
	}
	return key
}

func tighten(list []catalog.Constraint, c catalog.Constraint) []catalog.Constraint {
	if slices.Contains(list, c) {
		return list
	}
	i := slices.IndexFunc(list, func(other catalog.Constraint) bool { return other.Name == c.Name })
	if shape := shapeOf(c.Name); i < 0 || shape != aNumber && shape != aCount && shape != anExclusiveBound {
		return append(list, c)
	}
	held, _ := new(big.Rat).SetString(list[i].Value)
	offered, _ := new(big.Rat).SetString(c.Value)
	if lower := strings.Contains(strings.ToLower(c.Name), "min"); lower == (offered.Cmp(held) > 0) {
		list[i] = c
	}
	return list
}

// enumerate lists in t the values that all facets allow, and returns their types.
func (d *display) enumerate(t *catalog.Type, f facets) (set kinds) {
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
		meaning := meanings(p)
		for i, n := range own {
			values[i] = catalog.Value{JSON: n.JSON(), Meaning: meaning(i, n)}
		}
		t.Enum, nodes = common(t.Enum, values, own)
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

// common returns those of values, and of their nodes, that earlier also lists.
// If there are none, the later list stands, as its author means it to.
func common(earlier, values []catalog.Value, nodes []*document.Node) (kept []catalog.Value, keptNodes []*document.Node) {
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

// meanings reads the extensions by which generators and editors explain values.
func meanings(p part) func(index int, value *document.Node) string {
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
