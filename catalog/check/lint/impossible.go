package lint

import (
	"math/big"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/schema/jsonschema"
)

func checkSatisfiable(r *eventCheck) {
	if !r.appliesIf(r.Format() == catalog.JSONSchema) {
		return
	}
	explained := false
	for _, row := range r.payloadRows() {
		if cause := contradiction(row.Type); cause != "" {
			explained = explained || row.Required
			r.report(row.At, "No value of %s is valid: %s.", row.Name, cause).forField(row)
		}
	}
	if schema, ok := r.Message.Payload.(*jsonschema.Schema); ok && !explained && mayBeContradictory(schema) && schema.AcceptsNothing() {
		r.report(schema.Position(), "No payload can pass this schema: it requires something that it also forbids.")
	}
}

// mayBeContradictory spares most schemas the proof: they declare what they require, in one part.
func mayBeContradictory(schema *jsonschema.Schema) bool {
	return schema.Composed() || schema.Root().Content == catalog.Closed &&
		slices.ContainsFunc(schema.Root().Fields, func(f catalog.Field) bool { return f.Required && f.Type.Kind == catalog.KindAny })
}

// contradiction says why a type has no value, or returns "".
func contradiction(t *catalog.Type) string {
	for _, lower := range t.Constraints {
		for _, upper := range t.Constraints {
			if t.Kind != catalog.KindAny && boundsConflict(lower, upper) {
				return lower.Name + " is " + lower.Value + " and " + upper.Name + " is " + upper.Value
			}
		}
	}
	isText := t.Kind == catalog.KindString
	scalar := isText || t.Kind == catalog.KindInteger || t.Kind == catalog.KindNumber || t.Kind == catalog.KindBoolean
	if scalar && len(t.Enum) > 0 && !slices.ContainsFunc(t.Enum, func(v catalog.Value) bool { return strings.HasPrefix(string(v.JSON), `"`) == isText }) {
		return "none of the values that it lists is of its type"
	}
	return ""
}

// boundsConflict reports whether two constraints are a lower and an upper bound with nothing between them.
func boundsConflict(lower, upper catalog.Constraint) bool {
	from, strictFrom := strings.CutPrefix(lower.Name, "exclusiveM")
	to, strictTo := strings.CutPrefix(upper.Name, "exclusiveM")
	from, isLower := strings.CutPrefix(strings.TrimPrefix(from, "m"), "in")
	to, isUpper := strings.CutPrefix(strings.TrimPrefix(to, "m"), "ax")
	if !isLower || !isUpper || from != to {
		return false
	}
	least, _ := new(big.Rat).SetString(lower.Value)
	most, _ := new(big.Rat).SetString(upper.Value)
	return least != nil && most != nil && (least.Cmp(most) > 0 || least.Cmp(most) == 0 && (strictFrom || strictTo))
}
