package jsonschema

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"

	engine "github.com/santhosh-tekuri/jsonschema/v6"
)

// The functions of this file change a compiled schema so that the library reaches the same verdict with less work.

// replaceReference puts a schema in the place of a reference to it. In draft 7 nothing beside a reference applies.
func replaceReference(schema *engine.Schema) {
	for schema.Ref != nil && schema.DraftVersion < 2019 {
		*schema = *schema.Ref
	}
}

// spareCopyOfText marks a schema of strings as one of draft 6. From draft 7 on, the library
// copies each string for the sake of contentEncoding, which it is not asked to check.
func spareCopyOfText(schema *engine.Schema) {
	if soleType(schema) == "string" {
		schema.DraftVersion = 6
	}
}

// soleType returns the one type besides null that a schema allows. It is "" if there
// are several, or if another schema applies to the same value.
func soleType(schema *engine.Schema) string {
	for range inPlaceSubschemas(schema) {
		return ""
	}
	if schema.Types == nil {
		return ""
	}
	if types := slices.DeleteFunc(schema.Types.ToStrings(), func(name string) bool { return name == "null" }); len(types) == 1 {
		return types[0]
	}
	return ""
}

// plainIntegers lets a small whole number pass a schema that only has a type and bounds.
// The library would work that out in fractions, which is a sixth of the time of a usual
// payload. Every other value goes on to the library, so each fault is still of its finding.
type plainIntegers struct {
	// Only numbers between these two pass at once.
	least, most int64
	original    *engine.Schema
}

// passPlainIntegers puts plainIntegers in the place of a schema's keywords, if they are of that kind.
func passPlainIntegers(schema *engine.Schema) {
	if !onlyBoundsNumbers(schema) {
		return
	}
	original := *schema
	check := plainIntegers{least: math.MinInt64, most: math.MaxInt64, original: &original}
	// Each bound is taken as exclusive, so that the library decides at the edges.
	for _, bound := range []*big.Rat{schema.Minimum, schema.ExclusiveMinimum} {
		if bound != nil {
			check.least = max(check.least, clampedCeiling(bound))
		}
	}
	for _, bound := range []*big.Rat{schema.Maximum, schema.ExclusiveMaximum} {
		if bound != nil {
			check.most = min(check.most, -clampedCeiling(new(big.Rat).Neg(bound)))
		}
	}
	schema.Types, schema.Minimum, schema.ExclusiveMinimum, schema.Maximum, schema.ExclusiveMaximum = nil, nil, nil, nil, nil
	schema.Extensions = []engine.SchemaExt{check}
}

func onlyBoundsNumbers(s *engine.Schema) bool {
	isNumber := soleType(s) == "integer" || soleType(s) == "number"
	return isNumber && s.Const == nil && s.Enum == nil && s.MultipleOf == nil && s.Format == nil
}

// clampedCeiling returns the least whole number that is not below a fraction, as far as it fits.
func clampedCeiling(r *big.Rat) int64 {
	ceiling := new(big.Int).Neg(r.Num())
	ceiling.Neg(ceiling.Div(ceiling, r.Denom()))
	if ceiling.BitLen() >= 63 {
		return int64(ceiling.Sign()) * math.MaxInt64
	}
	return ceiling.Int64()
}

// Validate implements engine.SchemaExt.
func (p plainIntegers) Validate(ctx *engine.ValidatorContext, value any) {
	// So many digits lie well within what clampedCeiling tells apart.
	const maxDigits = 18
	if number, ok := value.(json.Number); ok && len(number) <= maxDigits {
		if n, err := strconv.ParseInt(string(number), 10, 64); err == nil && p.least < n && n < p.most {
			return
		}
	}
	if err := ctx.Validate(p.original, value, nil); err != nil {
		ctx.AddErr(err)
	}
}
