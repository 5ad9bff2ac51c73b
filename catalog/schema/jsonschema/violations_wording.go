package jsonschema

import (
	"encoding/json"
	"fmt"
	"strings"

	engine "github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"eventbook/catalog/schema/jsonschema/internal/logic"
	"eventbook/catalog/support/textutil"
)

// formatSamples show the formats that people spell in many ways.
var formatSamples = map[string]string{
	"date-time": ", as in 2000-01-31T09:30:00Z or 2000-01-31T09:30:00+01:00",
	"date":      ", as in 2000-01-31",
	"time":      ", as in 09:30:00Z or 09:30:00+01:00",
	"duration":  ", as in PT90M",
}

// explain says what a broken rule wants. The library's own messages quote the
// payload, so none of them is used.
func explain(broken engine.ErrorKind) (rule, message string) {
	if path := broken.KeywordPath(); len(path) > 0 {
		rule = path[0]
	}
	switch k := broken.(type) {
	case *kind.Type:
		return rule, fmt.Sprintf("The value must be of type %s, not %s.", strings.Join(k.Want, " or "), k.Got)
	case *kind.Const:
		return rule, "The value must be " + encode(k.Want) + "."
	case *kind.Enum:
		return rule, "The value must be one of " + joinValues(k.Want, encode) + "."
	case *kind.Format:
		return rule, "The value must have the format " + k.Want + formatSamples[k.Want] + "."
	case *kind.Pattern:
		return rule, "The text must match the pattern " + k.Want + "."
	case *kind.UniqueItems:
		return rule, fmt.Sprintf("The items must differ, but those at %d and %d are equal.", k.Duplicates[0], k.Duplicates[1])
	case *kind.OneOf:
		if len(k.Subschemas) > 0 {
			return rule, "The value must fit exactly one of the alternatives, but fits several."
		}
		return rule, "The value fits none of the alternatives."
	case *kind.AnyOf:
		return rule, "The value fits none of the alternatives."
	case *kind.Not:
		return "not", "The value has a form that the schema rules out."
	case *kind.FalseSchema:
		return "false", "The schema allows nothing here."
	case *kind.AdditionalItems:
		return rule, "The list has more items than the schema allows."
	case *kind.Contains:
		return rule, "The list lacks an item that the schema asks for."
	}
	return rule, explainBound(broken)
}

func explainBound(broken engine.ErrorKind) string {
	switch k := broken.(type) {
	case *kind.MinLength:
		return fmt.Sprintf("The text's length must be at least %d.", k.Want)
	case *kind.MaxLength:
		return fmt.Sprintf("The text's length must be at most %d.", k.Want)
	case *kind.MinItems:
		return fmt.Sprintf("The number of items must be at least %d.", k.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("The number of items must be at most %d.", k.Want)
	case *kind.MinContains:
		return fmt.Sprintf("The number of items that fit contains must be at least %d.", k.Want)
	case *kind.MaxContains:
		return fmt.Sprintf("The number of items that fit contains must be at most %d.", k.Want)
	case *kind.MinProperties:
		return fmt.Sprintf("The number of fields must be at least %d.", k.Want)
	case *kind.MaxProperties:
		return fmt.Sprintf("The number of fields must be at most %d.", k.Want)
	case *kind.Minimum:
		return "The number must be at least " + logic.Decimal(k.Want) + "."
	case *kind.Maximum:
		return "The number must be at most " + logic.Decimal(k.Want) + "."
	case *kind.ExclusiveMinimum:
		return "The number must be above " + logic.Decimal(k.Want) + "."
	case *kind.ExclusiveMaximum:
		return "The number must be below " + logic.Decimal(k.Want) + "."
	case *kind.MultipleOf:
		return "The number must be a multiple of " + logic.Decimal(k.Want) + "."
	}
	return "The value breaks this rule."
}

// joinValues writes the first few of a schema's values as JSON.
func joinValues[T any](values []T, encode func(T) string) string {
	const most = 10
	return textutil.ListFunc(values, most, encode)
}

func encode(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	// The value was decoded from JSON, so it can be encoded.
	_ = encoder.Encode(value)
	return strings.TrimSpace(out.String())
}
