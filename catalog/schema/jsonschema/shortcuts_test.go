package jsonschema

import (
	"encoding/json"
	"testing"

	engine "github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"
)

func TestPlainIntegersGetTheVerdictOfTheLibrary(t *testing.T) {
	numbers := rapid.SampledFrom([]json.Number{
		"-1e30", "-9223372036854775808", "-99999999999999999", "-2.5", "-2", "-1", "-0", "0", "0.5", "1", "2", "2.0", "2.5", "3", "1e1",
		"999999999999999999", "4611686018427387904", "9223372036854775807", "1e30",
	})
	rapid.Check(t, func(t *rapid.T) {
		keywords := map[string]any{"type": rapid.SampledFrom([]any{"integer", "number", []any{"null", "integer"}}).Draw(t, "type")}
		for _, bound := range []string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"} {
			if rapid.Bool().Draw(t, "has "+bound) {
				keywords[bound] = numbers.Draw(t, bound)
			}
		}
		compiler := engine.NewCompiler()
		if err := compiler.AddResource("eventbook:///test", keywords); err != nil {
			t.Fatal(err)
		}
		schema := compiler.MustCompile("eventbook:///test")
		original := *schema
		if passPlainIntegers(schema); schema.Extensions == nil {
			t.Fatal("the schema has been left as it is")
		}
		for _, value := range []any{numbers.Draw(t, "value"), numbers.Draw(t, "value"), nil, "1"} {
			if got, want := schema.Validate(value), original.Validate(value); (got == nil) != (want == nil) {
				t.Fatalf("%v gives %v, want %v", value, got, want)
			}
		}
	})
}
