package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// facets are schemas that all apply to one value, with references and allOf
// spelled out. A schema comes after those that it builds on.
type facets struct {
	all  []part
	seen map[*document.Node]bool
}

func flatten(parts []part) facets {
	if p := parts[0]; len(parts) == 1 && p.reference() == nil && p.Get("allOf") == nil {
		return facets{all: parts}
	}
	f := facets{seen: map[*document.Node]bool{}}
	for _, p := range parts {
		f.add(p, 0)
	}
	return f
}

func (f *facets) add(p part, depth int) {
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
func (f facets) each(key string) (values []part) {
	for _, p := range f.all {
		if value := p.get(key); value.Node != nil {
			values = append(values, value)
		}
	}
	return values
}

// last returns the most specific value of a keyword.
func (f facets) last(key string) part {
	for _, p := range slices.Backward(f.all) {
		if value := p.get(key); value.Node != nil {
			return value
		}
	}
	return f.all[0].at(nil)
}

// stated returns the types that all facets allow, or 0 if none names any.
func (f facets) stated() (set kinds) {
	for _, p := range f.all {
		own := kindsOf(p.get("type").Node)
		if own != 0 {
			set = cmp.Or(set&own, own)
		}
	}
	return set
}

// implied returns the type that the keywords are about, for a schema that names none.
func (f facets) implied() kinds {
	for _, p := range f.all {
		for key := range p.keywords() {
			switch key {
			case "properties", "additionalProperties", "patternProperties", "required":
				return objects
			case "items", "prefixItems":
				return arrays
			}
		}
	}
	return 0
}

// fill describes in t the values that fit all of cores.
func (d *display) fill(t *catalog.Type, cores []part) {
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
	set := f.stated()
	if listed := d.enumerate(t, f); listed != 0 {
		set = cmp.Or(set&listed, set, listed)
	}
	t.Nullable = set&nulls != 0 && set != nulls || f.last("nullable").True()
	if set != nulls {
		set &^= nulls
	}
	if list := cmp.Or(set, f.implied()).list(); len(list) == 1 {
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

func (d *display) shape(t *catalog.Type, kind catalog.Kind, f facets) *catalog.Type {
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

func markUnresolved(t *catalog.Type, f facets) {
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
func description(text, title part, name string) string {
	if described := strings.TrimSpace(text.Str()); described != "" {
		return described
	}
	if titled := strings.TrimSpace(title.Str()); titled != "" && catalog.Slug(titled) != catalog.Slug(name) {
		return titled
	}
	return ""
}

func examplesOf(p part) (examples []catalog.JSON) {
	for example := range p.Get("examples").Elements() {
		examples = append(examples, example.JSON())
	}
	if example := p.Get("example"); example != nil {
		examples = append(examples, example.JSON())
	}
	return examples
}
