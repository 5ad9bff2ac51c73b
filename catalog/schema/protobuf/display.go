package protobuf

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/support/memo"
)

// display returns a message or an enum as it is shown.
func (l *linker) display(d *definition) *catalog.Type {
	if shown := l.shown[d]; shown != nil {
		return shown
	}
	shown := &catalog.Type{Name: d.name(), Description: cmp.Or(d.comment, d.options.get("confluent.message_meta.doc"))}
	shown.Annotations = d.options.asAnnotations()
	l.shown[d] = shown
	switch {
	case d.wellKnownType() != nil:
		*shown = *d.wellKnownType().display(d.name())
	case d.wrapperField() != nil:
		*shown = *displayScalar(d.wrapperField().kind)
		shown.Native, shown.Nullable = d.name(), true
	case d.isEnum:
		shown.Kind, shown.Native = catalog.KindString, "enum"
		for _, value := range d.values {
			meaning := value.comment
			if value.deprecated {
				meaning = strings.TrimSpace("Deprecated. " + meaning)
			}
			shown.Enum = append(shown.Enum, catalog.Value{JSON: jsonvalue.Quote(value.name), Meaning: meaning, Number: catalog.JSON(strconv.Itoa(int(value.number)))})
		}
	default:
		// A message is open, since a reader of the wire skips the fields that it does not know.
		shown.Kind, shown.Content, shown.Fields = catalog.KindObject, catalog.Open, make([]catalog.Field, len(d.fields))
		for i, f := range d.fields {
			shown.Fields[i] = l.displayField(f)
		}
		shown.Restrictions = restrictionsOf(d)
	}
	return shown
}

func (l *linker) displayField(f *field) catalog.Field {
	shown := catalog.Field{Name: f.name, At: f.at, Number: f.number, Group: f.oneof, Required: l.mustBeGiven(f), Default: l.defaultOf(f)}
	switch entry := l.mapEntryOf(f); {
	case entry != nil:
		shown.Type = &catalog.Type{Kind: catalog.KindMap, Elem: l.displayValue(entry.fields[1], f)}
		shown.Type.Constraints = append(keyConstraints(entry.fields[0].kind), constraints(f.rules.list)...)
	case f.repeated:
		shown.Type = &catalog.Type{Kind: catalog.KindArray, Elem: l.displayValue(f, f), Constraints: constraints(f.rules.list)}
		if f.options.below("buf.validate.field", "validate.rules").get("repeated.unique") == "true" {
			shown.Type.Constraints = append(shown.Type.Constraints, catalog.Constraint{Name: "uniqueItems", Value: "true"})
		}
	default:
		shown.Type = l.displayValue(f, f)
		if f.rules.defaultValue != "" {
			shown.Default = cmp.Or(shown.Default, l.literal(f, f.rules.defaultValue))
		}
	}
	shown.Description = cmp.Or(f.comment, f.options.get("confluent.field_meta.doc"), shown.Type.Description)
	shown.Annotations = slices.Concat(f.remarks, f.options.asAnnotations())
	if f.options.get("deprecated") == "true" {
		shown.Contract = &catalog.FieldContract{Deprecated: true}
	}
	if f.renamed {
		shown.Contract = shown.Contract.WithDefaults(&catalog.FieldContract{JSONName: f.jsonName})
	}
	return shown
}

// displayValue shows one value of a field, with the rules that it must keep to.
// Those are the holder's, which is the map for a map's value, and else the field itself.
func (l *linker) displayValue(f, holder *field) *catalog.Type {
	var shown catalog.Type
	r := holder.rules
	switch target := l.targets[f]; {
	case f.typeName == "" && r == noRules:
		return displayScalar(f.kind)
	case f.typeName == "":
		shown = *displayScalar(f.kind)
	case target == nil:
		return &catalog.Type{Kind: catalog.KindUnresolved, Name: strings.TrimPrefix(f.typeName, ".")}
	case target.wrapperField() != nil:
		shown = *l.display(target)
		shown.Nullable = !f.repeated && holder == f
	case target.isEnum && holder == f:
		return l.displayEnum(f, target)
	default:
		return l.display(target)
	}
	shown.Format = cmp.Or(shown.Format, r.format)
	if slices.ContainsFunc(r.value, func(each constraint) bool { return strings.HasSuffix(each.Name, "inimum") && each.number >= 0 }) {
		shown.Constraints = nil
	}
	shown.Constraints = slices.Concat(shown.Constraints, constraints(r.value))
	if pattern := affixPattern(f); pattern != "" {
		shown.Constraints = append(shown.Constraints, catalog.Constraint{Name: "pattern", Value: pattern})
	}
	// Pins hold r.allowed, which therefore stays without the values of bytes.
	bytesRules := f.options.below("buf.validate.field.bytes", "validate.rules.bytes")
	for _, text := range slices.Concat(r.allowed, bytesRules.all("const"), bytesRules.all("in")) {
		if value := l.literal(f, text); value != "" {
			shown.Enum = append(shown.Enum, catalog.Value{JSON: value})
		}
	}
	for _, text := range r.examples {
		if value := l.literal(f, text); value != "" {
			shown.Examples = append(shown.Examples, value)
		}
	}
	return &shown
}

// displayEnum shows an enum without the values that a field's rules refuse.
func (l *linker) displayEnum(f *field, enum *definition) *catalog.Type {
	all := l.display(enum)
	if f.checks == noChecks {
		return all
	}
	allowed := *all
	allowed.Enum = slices.DeleteFunc(slices.Clone(all.Enum), func(v catalog.Value) bool { return l.refuses(f, enum, v.JSON.Plain()) })
	if len(allowed.Enum) == len(all.Enum) || len(allowed.Enum) == 0 {
		return all
	}
	return &allowed
}

// affixPattern returns a field's rule on how a string starts or ends as a pattern, or "".
func affixPattern(f *field) string {
	rules := f.options.below("buf.validate.field.string", "validate.rules.string",
		"buf.validate.field.repeated.items.string", "validate.rules.repeated.items.string")
	prefix, part, suffix := rules.get("prefix"), rules.get("contains"), rules.get("suffix")
	if prefix+part+suffix == "" || rules.has("pattern") || f.checks.skipAll || f.checks.skipZero {
		return ""
	}
	if part != "" {
		part = regexp.QuoteMeta(part) + ".*"
	}
	return "^" + regexp.QuoteMeta(prefix) + ".*" + part + regexp.QuoteMeta(suffix) + "$"
}

var scalarTypes memo.Map[protoreflect.Kind, *catalog.Type]

// displayScalar returns a type that all fields of a kind share.
func displayScalar(kind protoreflect.Kind) *catalog.Type {
	return scalarTypes.Get(kind, func() *catalog.Type { return newScalarType(kind) })
}

func newScalarType(kind protoreflect.Kind) *catalog.Type {
	switch kind {
	case protoreflect.StringKind:
		return &catalog.Type{Kind: catalog.KindString}
	case protoreflect.BytesKind:
		return &catalog.Type{Kind: catalog.KindBytes, Format: "base64"}
	case protoreflect.BoolKind:
		return &catalog.Type{Kind: catalog.KindBoolean, Native: kind.String()}
	case protoreflect.FloatKind, protoreflect.DoubleKind:
		return &catalog.Type{Kind: catalog.KindNumber, Native: kind.String()}
	}
	shown := &catalog.Type{Kind: catalog.KindInteger, Native: kind.String()}
	if integerTypes[kind].Min == 0 {
		shown.Constraints = []catalog.Constraint{{Name: "minimum", Value: "0"}}
	}
	return shown
}

// keyConstraints names the type of a map's keys, where they are not strings.
func keyConstraints(kind protoreflect.Kind) []catalog.Constraint {
	if kind == protoreflect.StringKind {
		return nil
	}
	return []catalog.Constraint{{Name: "keys", Value: kind.String()}}
}
