package jsonschema

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// fill describes in t the values that fit all of cores.
func (d *display) fill(t *catalog.Type, cores []schemaNode) {
	f := flatten(cores)
	d.copied += len(f.all) - 1
	for _, core := range cores {
		if core.Node == core.unit.node {
			t.Name = cmp.Or(core.unit.name, t.Name)
		}
	}
	if len(cores) == 1 && t.Name == "" {
		t.Name = titleOf(cores[0].Node)
	}
	t.Description = description(f.last("description"), cores[0].get("title"), t.Name)
	t.Examples = examplesOf(f.all[len(f.all)-1])
	set := f.declaredKinds()
	if listed := d.enumerate(t, f); listed != 0 {
		set = cmp.Or(set&listed, set, listed)
	}
	t.Nullable = set&nulls != 0 && set != nulls || f.last("nullable").True()
	if set != nulls {
		set &^= nulls
	}
	if list := cmp.Or(set, f.impliedKinds()).list(); len(list) == 1 {
		d.shape(t, list[0], f)
	} else if len(list) > 1 {
		t.Kind = catalog.KindUnion
		for _, kind := range list {
			t.Variants = append(t.Variants, d.shape(&catalog.Type{}, kind, f))
		}
	} else {
		d.shape(t, catalog.KindAny, f)
	}
	d.alternatives(t, f, set != 0)
	d.conditions(t, f)
	markUnresolved(t, f)
}

func (d *display) shape(t *catalog.Type, kind catalog.Kind, f mergedSchemas) *catalog.Type {
	t.Kind, t.Constraints = kind, constraintsOf(f, kind)
	switch kind {
	case catalog.KindObject:
		d.object(t, f)
	case catalog.KindArray:
		d.array(t, f)
	default:
		t.Format = f.last("format").Str()
	}
	return t
}

func markUnresolved(t *catalog.Type, f mergedSchemas) {
	for _, p := range f.all {
		if unresolved(p) && t.Kind == catalog.KindAny {
			t.Kind, t.Name = catalog.KindUnresolved, p.reference().Text
		}
	}
	if f.all[0].False() {
		t.Native = "never"
	}
}

// description falls back on a title that says more than the name.
func description(text, title schemaNode, name string) string {
	if described := strings.TrimSpace(text.Str()); described != "" {
		return described
	}
	if titled := strings.TrimSpace(title.Str()); titled != "" && catalog.Slug(titled) != catalog.Slug(name) {
		return titled
	}
	return ""
}

func examplesOf(p schemaNode) (examples []catalog.JSON) {
	for example := range p.Get("examples").Elements() {
		examples = append(examples, example.JSON())
	}
	if example := p.Get("example"); example != nil {
		examples = append(examples, example.JSON())
	}
	return examples
}

func (d *display) array(t *catalog.Type, f mergedSchemas) {
	var positions, items []schemaNode
	for _, p := range f.all {
		listed, rest := tupleOf(p)
		if listed.Node != nil {
			positions = listed.children()
		}
		if rest.Kind() == document.Object {
			items = append(items, rest)
		}
	}
	if len(items) == 0 {
		items = f.each("contains")
	}
	var elems []*catalog.Type
	for _, position := range positions {
		elems = append(elems, d.standaloneType(position))
	}
	if len(positions) > 1 {
		t.Native = "tuple"
	}
	if len(items) > 0 {
		elems = append(elems, d.standaloneType(items...))
	}
	t.Elem = unionOf(elems)
}

func unionOf(types []*catalog.Type) *catalog.Type {
	switch len(types) {
	case 0:
		return nil
	case 1:
		return types[0]
	}
	return &catalog.Type{Kind: catalog.KindUnion, Variants: types}
}
