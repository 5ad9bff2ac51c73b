package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document/contract"
)

// setElem gives a type that of its items or values, with what is written about them.
func (d *display) setElem(t *catalog.Type, definitions ...schemaNode) {
	t.Elem = d.standaloneType(definitions...)
	if notes := d.notes("", t.Elem, definitions...); notes != (catalog.Notes{}) {
		t.ElemNotes = &notes
	}
}

// addCase adds a variant that applies in one case.
func (d *display) addCase(t *catalog.Type, when string, definitions ...schemaNode) {
	variant := d.standaloneType(definitions...)
	addVariant(t, variant, d.notes(when, variant, definitions...))
}

// addVariant keeps the free choices before the variants that have a case.
func addVariant(t *catalog.Type, variant *catalog.Type, notes catalog.Notes) {
	at := len(t.Variants)
	if notes.Case == "" && len(t.VariantNotes) > 0 && t.VariantNotes[len(t.VariantNotes)-1].Case != "" {
		at = slices.IndexFunc(t.VariantNotes, func(other catalog.Notes) bool { return other.Case != "" })
	}
	t.Variants = slices.Insert(t.Variants, at, variant)
	if notes != (catalog.Notes{}) || at < len(t.VariantNotes) {
		t.VariantNotes = append(t.VariantNotes, make([]catalog.Notes, max(0, at-len(t.VariantNotes)))...)
		t.VariantNotes = slices.Insert(t.VariantNotes, at, notes)
	}
}

// notes returns what is written about one use of a type, beyond what the type says itself.
func (d *display) notes(when string, t *catalog.Type, definitions ...schemaNode) catalog.Notes {
	field := catalog.Field{Name: t.Name}
	d.annotateAll(&field, definitions)
	if field.Description == t.Description {
		field.Description = ""
	}
	return catalog.Notes{Case: when, Description: field.Description, Contract: field.Contract}
}

// annotateAll reads the annotations on some definitions and on all that they wrap. The later and the outer win.
func (d *display) annotateAll(field *catalog.Field, definitions []schemaNode) {
	for _, definition := range slices.Backward(definitions) {
		layers, _ := unwrap(make([]schemaNode, 0, 4), definition)
		for _, layer := range layers {
			d.annotate(field, layer, definition.unit)
			for _, part := range layer.get("allOf").children() {
				if isAnnotationOnly(part) {
					d.annotate(field, part, definition.unit)
				}
			}
		}
	}
}

func (d *display) annotate(field *catalog.Field, p schemaNode, owner *unit) {
	field.Description = cmp.Or(field.Description, strings.TrimSpace(p.get("description").Str()))
	if field.Description == "" && p.Node != p.unit.node {
		field.Description = description(schemaNode{}, p.get("title"), field.Name)
	}
	field.Default = cmp.Or(field.Default, p.Get("default").JSON())
	if p.Get("deprecated").True() {
		field.Contract = field.Contract.WithDefaults(&catalog.FieldContract{Deprecated: true})
	}
	block := p.get(contract.Key)
	if block.Node == nil {
		return
	}
	var findings catalog.Findings
	field.Contract = field.Contract.WithDefaults(contract.Reader{Files: d.files, Findings: &findings}.Field(block.Node))
	for _, finding := range findings {
		// At the root of a file, the block may be that of an event.
		if p.Node != p.File.Root || finding.Rule != catalog.RuleUnknownKey {
			d.report(owner, finding)
		}
	}
}
