package jsonschema

import (
	"slices"
	"strconv"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

func (d *display) array(t *catalog.Type, f mergedSchemas) {
	positions, rest := itemSchemasOf(f)
	if slices.ContainsFunc(rest, schemaNode.False) {
		t.Constraints = tighten(t.Constraints, catalog.Constraint{Name: "maxItems", Value: strconv.Itoa(len(positions))})
		rest = nil
	}
	rest = slices.DeleteFunc(rest, schemaNode.True)
	switch {
	case len(positions) > 0:
		t.Native, t.Elem = "tuple", &catalog.Type{Kind: catalog.KindUnion}
		for i, definitions := range positions {
			d.addCase(t.Elem, "Item "+strconv.Itoa(i+1), definitions...)
		}
		if len(rest) > 0 {
			d.addCase(t.Elem, "Further items", rest...)
		}
	case len(rest) > 0:
		d.setElem(t, rest...)
	}
	for _, p := range f.all {
		d.contains(t, p)
		if value := p.get("unevaluatedItems"); value.Node != nil && !value.True() && !listsAllItems(f) {
			d.restrict(t, verbatim(p, "unevaluatedItems"))
		}
	}
}

// itemSchemasOf returns the schemas of each leading item of a tuple, and those of all other items.
func itemSchemasOf(f mergedSchemas) (positions [][]schemaNode, rest []schemaNode) {
	length := 0
	for _, p := range f.all {
		listed, _ := tupleOf(p)
		length = max(length, len(listed.children()))
	}
	positions = make([][]schemaNode, length)
	for _, p := range f.all {
		listed, others := tupleOf(p)
		own := listed.children()
		for i := range positions {
			if i < len(own) {
				positions[i] = append(positions[i], own[i])
			} else if isSchema(others.Node) {
				positions[i] = append(positions[i], others)
			}
		}
		if isSchema(others.Node) {
			rest = append(rest, others)
		}
	}
	if len(rest) == 0 && listsAllItems(f) {
		rest = f.each("unevaluatedItems")
	}
	return positions, rest
}

// listsAllItems reports whether unevaluatedItems is plainly about the items after a tuple.
func listsAllItems(f mergedSchemas) bool {
	for i, p := range f.all {
		for key := range p.keywords() {
			if key == "contains" || key == "anyOf" || key == "oneOf" || key == "if" || key == "unevaluatedItems" && i < len(f.all)-1 {
				return false
			}
		}
	}
	return true
}

// contains shows what some of the items must be: as rows if those have fields, and else in words.
func (d *display) contains(t *catalog.Type, p schemaNode) {
	wanted := p.get("contains")
	if wanted.Node == nil {
		return
	}
	count := countInWords(p.get("minContains").Node, p.get("maxContains").Node)
	item := d.standaloneType(wanted)
	if len(item.Fields) > 0 && (t.Elem == nil || addsTo(t.Elem, item)) {
		some := &catalog.Type{Kind: catalog.KindArray}
		d.setElem(some, wanted)
		addVariant(t, some, catalog.Notes{Case: "In " + count})
		return
	}
	r := verbatim(p, "contains", "minContains", "maxContains")
	holder := t.Elem
	if holder == nil {
		holder = &catalog.Type{}
	}
	if words, complete := describe(wanted, holder); complete && words != "" {
		r = catalog.Restriction{Keyword: "contains", Text: sentence("for "+count+", "+words, wanted)}
	}
	r.Shapes = []*catalog.Type{item}
	d.restrict(t, r)
}

// countInWords says how many items contains asks for, as in "at least 1 item".
func countInWords(least, most *document.Node) string {
	minimum := 1
	if least != nil {
		minimum = countOf(least)
	}
	switch {
	case most == nil:
		return "at least " + catalog.Count(minimum, "item")
	case countOf(most) == minimum:
		return "exactly " + catalog.Count(minimum, "item")
	}
	return strconv.Itoa(minimum) + " to " + catalog.Count(countOf(most), "item")
}
