package avro

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/internal/jsonvalue"
)

// display returns a type as it is shown.
func (r *reader) display(t *avroType) *catalog.Type {
	if shown := cmp.Or(primitiveDisplays[t], r.shown[t]); shown != nil {
		return shown
	}
	if t.kind == union {
		return r.displayUnion(t)
	}
	shown := &catalog.Type{Description: t.doc, Format: t.logical.name, Annotations: typeAnnotations(t)}
	if t.kind.named() {
		shown.Name, shown.Personal = shortName(t.name), t.source.Get(contract.Key).Get("personalData").True()
		r.shown[t] = shown
	}
	switch t.kind {
	case record:
		shown.Kind, shown.Content, shown.Fields = catalog.KindObject, catalog.Closed, make([]catalog.Field, len(t.fields))
		for i := range t.fields {
			shown.Fields[i] = r.displayField(&t.fields[i])
		}
	case enum:
		shown.Kind, shown.Native, shown.Enum = catalog.KindString, string(enum), make([]catalog.Value, len(t.symbols))
		shown.Extensible = t.hasDefaultSymbol()
		for i, symbol := range t.symbols {
			shown.Enum[i].JSON = jsonvalue.Quote(symbol)
		}
	case fixed:
		shown.Kind, shown.Native = catalog.KindBytes, string(fixed)
		shown.Constraints = []catalog.Constraint{number("minLength", t.size), number("maxLength", t.size)}
	case array:
		shown.Kind, shown.Elem, shown.ElemNotes = catalog.KindArray, r.display(t.elem), r.notes(t.elem)
	case mapKind:
		shown.Kind, shown.Elem, shown.ElemNotes = catalog.KindMap, r.display(t.elem), r.notes(t.elem)
	case unresolved:
		shown.Kind, shown.Name = catalog.KindUnresolved, t.name
	default:
		displayPrimitive(shown, t.kind)
	}
	if t.logical.name == "decimal" {
		shown.Constraints = append(shown.Constraints, number("precision", t.logical.precision), number("scale", t.logical.scale))
	}
	return shown
}

// notes returns the x-contract that stands on a type itself, or nil. That of a named type is an
// event's. A union that only adds null to a type has that type's.
func (r *reader) notes(t *avroType) *catalog.Notes {
	if t.kind == union {
		if i := slices.IndexFunc(t.branches, func(b *avroType) bool { return b.kind != null }); i >= 0 && (len(t.branches) == 1 || len(t.branches) == 2 && t.nullable()) {
			return r.notes(t.branches[i])
		}
		return nil
	}
	block := t.source.Get(contract.Key)
	if block == nil || t.kind.named() {
		return nil
	}
	return &catalog.Notes{Contract: contract.Reader{Files: r.files, Findings: &r.findings}.Field(r.follow(block))}
}

func displayPrimitive(shown *catalog.Type, k kind) {
	if shown.Kind = primitives[k]; shown.Kind.String() != string(k) {
		shown.Native = string(k)
	}
}

func number(name string, value int) catalog.Constraint {
	return catalog.Constraint{Name: name, Value: strconv.Itoa(value)}
}

// displayUnion shows null as a mark on the other branches.
func (r *reader) displayUnion(t *avroType) *catalog.Type {
	shown := &catalog.Type{Kind: catalog.KindUnion, Nullable: t.nullable()}
	notes := make([]catalog.Notes, 0, len(t.branches))
	for _, branch := range t.branches {
		if branch.kind != null {
			shown.Variants = append(shown.Variants, r.display(branch))
			notes = append(notes, *cmp.Or(r.notes(branch), &catalog.Notes{}))
		}
	}
	if len(notes) > 1 && slices.ContainsFunc(notes, func(n catalog.Notes) bool { return n.Contract != nil }) {
		shown.VariantNotes = notes
	}
	switch {
	case len(shown.Variants) == 0 && shown.Nullable:
		return &catalog.Type{Kind: catalog.KindNull}
	case len(shown.Variants) != 1:
		return shown
	case !shown.Nullable:
		return shown.Variants[0]
	case shown.Variants[0].Kind == catalog.KindObject:
		// A record keeps its identity, by which recursion is seen.
		return shown
	}
	marked := *shown.Variants[0]
	marked.Nullable = true
	return &marked
}

func (r *reader) displayField(f *field) catalog.Field {
	shown := catalog.Field{
		Name: f.name, Type: r.display(f.typ), At: f.source.Position(),
		Default: f.defaultValue().JSON(), Required: !f.typ.nullable(),
	}
	if len(shown.Type.Variants) == 1 {
		shown.Type, shown.Nullable = shown.Type.Variants[0], true
	}
	shown.Description = cmp.Or(f.doc, strings.TrimSpace(f.source.Get("description").Str()), shown.Type.Description)
	r.checkMisplacedLogicalType(f)
	if example := f.source.Get("example"); example != nil && shown.Type.Name == "" && accepts(f.typ, example) {
		own := *shown.Type
		own.Examples, shown.Type = []catalog.JSON{example.JSON()}, &own
	}
	shown.Annotations = fieldAnnotations(f, shown)
	shown.Contract = contract.Reader{Files: r.files, Findings: &r.findings}.Field(f.contract)
	if notes := r.notes(f.typ); notes != nil {
		shown.Contract = shown.Contract.WithDefaults(notes.Contract)
	}
	if deprecated(f) {
		shown.Contract = cmp.Or(shown.Contract, &catalog.FieldContract{})
		shown.Contract.Deprecated = true
	}
	if aliases := f.source.Get("aliases").Strings(); len(aliases) > 0 {
		shown.Contract = shown.Contract.WithDefaults(&catalog.FieldContract{Aliases: aliases})
	}
	return shown
}

// deprecated knows the conventions that stand in for a mark that Avro lacks.
func deprecated(f *field) bool {
	mark := f.source.Get("deprecated")
	return mark.True() || mark.Kind() == document.String && mark.Text != "" && mark.Text != "false" ||
		strings.Contains(f.doc, "@deprecated")
}
