package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document/contract"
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
	t.Examples, t.Annotations = examplesOf(f.all[len(f.all)-1]), typeAnnotations(f)
	if len(f.all) > 1 {
		d.copied += len(t.Annotations)
	}
	for _, block := range f.each(contract.Key) {
		if mark := block.get("personalData"); mark.Node != nil {
			t.Personal = mark.True()
		}
	}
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
	d.negations(t, f)
	d.discriminator(t, f)
	d.holes(t, f)
	if len(f.all) > 1 {
		d.contradictions(t, f)
	}
	if slices.ContainsFunc(f.all, schemaNode.False) || isEmptyList(f.last("enum").Node) {
		t.Native = "never"
	}
}

func (d *display) shape(t *catalog.Type, kind catalog.Kind, f mergedSchemas) *catalog.Type {
	t.Kind, t.Constraints = kind, constraintsOf(f, kind)
	switch kind {
	case catalog.KindObject:
		d.object(t, f)
	case catalog.KindArray:
		d.array(t, f)
	case catalog.KindNull, catalog.KindBoolean:
		// No format applies to these.
	default:
		t.Format = f.last("format").Str()
	}
	return t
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
