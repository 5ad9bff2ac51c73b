package jsonschema_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/schema/generate"
	"eventbook/catalog/schema/jsonschema"
)

// keywords lists a few values for each keyword. S stands for a schema, and R
// for one that may also be the root. The values are few, so that schemas overlap.
func keywords() [][]string {
	return [][]string{
		{"type", "string", "integer", "number", "object", "object", "array", "[object, 'null']", "[string, boolean]"},
		{"enum", "[a, 1]", "[ab, null, 0.5]", "[[], {}]"},
		{"minimum", "0", "1.5"}, {"exclusiveMaximum", "1", "3"}, {"multipleOf", "2", "0.5"},
		{"minLength", "1", "2"}, {"maxLength", "1"}, {"pattern", "'^a'", "'b$'", "'^[ab]*$'"},
		{"required", "[a]", "[b]", "[a, b]"}, {"properties", "{a: R}", "{b: R}", "{a: R, b: R}"},
		{"additionalProperties", "false", "R"}, {"patternProperties", "{'^a': R}"}, {"propertyNames", "S"},
		{"minProperties", "1", "2"}, {"maxProperties", "1"}, {"dependencies", "{a: [b]}", "{b: S}"},
		{"unevaluatedProperties", "false", "S"}, {"unevaluatedItems", "false", "S"},
		{"items", "R"}, {"prefixItems", "[S]", "[S, S]"}, {"contains", "S"}, {"minContains", "0", "2"}, {"maxContains", "1"},
		{"minItems", "1", "2"}, {"maxItems", "1", "2"}, {"uniqueItems", "true"},
		{"allOf", "[S, S]"}, {"anyOf", "[S, S]"}, {"oneOf", "[S, S]"}, {"not", "S"}, {"if", "S, then: S, else: S"},
	}
}

func drawMembers(t *rapid.T, depth int) (members []string) {
	for _, keyword := range rapid.SliceOfNDistinct(rapid.SampledFrom(keywords()), 0, depth+2, func(k []string) string { return k[0] }).Draw(t, "keywords") {
		var value strings.Builder
		for _, c := range rapid.SampledFrom(keyword[1:]).Draw(t, "value") {
			switch {
			case c == 'R' && rapid.IntRange(0, 5).Draw(t, "recursion") == 5:
				value.WriteString("{$ref: '#'}")
			case (c == 'R' || c == 'S') && depth == 0:
				value.WriteString("{}")
			case c == 'R' || c == 'S':
				value.WriteString(mapping(drawMembers(t, depth-1)))
			default:
				value.WriteRune(c)
			}
		}
		members = append(members, keyword[0]+": "+value.String())
	}
	return members
}

func mapping(members []string) string { return "{" + strings.Join(members, ", ") + "}" }

// smallValues does not depend on the generator, which shares the display's view of a schema.
func smallValues() []catalog.JSON {
	atoms := strings.Fields(`null true 0 1 2 -1 0.5 1.75 "" "a" "ab" "c" [] {} [1] {"a":1}`)
	values := slices.Clone(atoms)
	for _, x := range atoms {
		values = append(values, "["+x+"]", `{"a":`+x+`}`, `{"b":`+x+`}`, `{"c":`+x+`}`, `{"ab":`+x+`}`, fmt.Sprintf("[%s,%[1]s,%[1]s]", x))
		for _, y := range atoms {
			values = append(values, "["+x+","+y+"]", `{"a":`+x+`,"b":`+y+`}`)
		}
	}
	var payloads []catalog.JSON
	for _, value := range values {
		payloads = append(payloads, catalog.JSON(value))
	}
	return payloads
}

func TestCompareAgreesWithValidators(t *testing.T) {
	small := smallValues()
	rapid.Check(t, func(t *rapid.T) {
		members := drawMembers(t, 2)
		others := drawMembers(t, 2)
		if rapid.Bool().Draw(t, "related") {
			others = slices.DeleteFunc(slices.Clone(members), func(string) bool { return rapid.Bool().Draw(t, "dropped") })
		}
		writer, reader := read(mapping(members)), read(mapping(others))
		got := compare(reader, writer)
		if brief := jsonschema.Compare(reader, writer, jsonschema.CompareOptions{Detail: jsonschema.AnswerOnly}); brief.Answer != got.Answer {
			t.Fatalf("the answer is %v, but briefly %v", got.Answer, brief.Answer)
		}
		if got.Answer == catalog.No && got.Counterexample == "" {
			t.Fatalf("%s reading %s: no witness for %v", mapping(others), mapping(members), got.Reasons)
		} else if got.Answer != catalog.Yes {
			return
		}
		payloads, draw := slices.Clone(small), generate.Random(writer, rand.New(rand.NewPCG(1, 2)))
		for range 5 {
			payload, _ := draw()
			payloads = append(payloads, payload)
		}
		writes, _ := writer.Validator()
		reads, _ := reader.Validator()
		for _, payload := range payloads {
			if writes.Validate([]byte(payload)) == nil && reads.Validate([]byte(payload)) != nil {
				t.Fatalf("%s does not read %s, which %s writes", mapping(others), payload, mapping(members))
			}
		}
	})
}
