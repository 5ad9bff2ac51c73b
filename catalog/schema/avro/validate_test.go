package avro_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
)

func validatorOf(t testing.TB, s *avro.Schema) catalog.Validator {
	t.Helper()
	validator, _ := s.Validator()
	if validator == nil {
		t.Fatalf("no validator: %v", s.Findings())
	}
	return validator
}

func summary(violations []catalog.Violation) string {
	var parts []string
	for _, violation := range violations {
		parts = append(parts, violation.Path+":"+violation.Rule)
	}
	return strings.Join(parts, " ")
}

func TestValidateEachType(t *testing.T) {
	const cardOrCash = `["null",{"type":"record","name":"p.Card","fields":[{"name":"last","type":"string"}]},
		{"type":"record","name":"Cash","fields":[{"name":"cents","type":"int"},{"name":"note","type":"string"}]}]`
	for schema, cases := range map[string]map[string]string{
		`"int"`:    {`2147483647`: "", `1.0`: "", `1e3`: "", `2147483648`: ":maximum", `-2147483649`: ":minimum", `1.5`: ":type", `"1"`: ":type"},
		`"long"`:   {`-9223372036854775808`: "", `9223372036854775808`: ":maximum", `1e999999999999`: ":maximum", `1e-9`: ":type"},
		`"double"`: {`1`: "", `"NaN"`: "", `"-Infinity"`: "", `"1"`: ":type", `{`: ":syntax", ``: ":syntax", `1 2`: ":syntax"},
		`"bytes"`:  {`"\u00ff"`: "", `"€"`: ":type"},

		`{"type":"fixed","name":"F","size":2}`:                             {`"é\u0000"`: "", `"a"`: ":minLength", `"abc"`: ":maxLength"},
		`{"type":"enum","name":"E","symbols":["A"]}`:                       {`"A"`: "", `"a"`: ":enum"},
		`{"type":"long","logicalType":"timestamp-micros"}`:                 {`1`: "", `"2027-01-02T03:04:05.678+01:00"`: "", `"soon"`: ":format"},
		`{"type":"long","logicalType":"local-timestamp-millis"}`:           {`"2027-01-02T03:04:05"`: ""},
		`{"type":"int","logicalType":"date"}`:                              {`"2027-01-02"`: "", `"2027-02-30"`: ":format"},
		`{"type":"int","logicalType":"time-millis"}`:                       {`"03:04:05.678"`: ""},
		`{"type":"string","logicalType":"uuid"}`:                           {`"0b9f5c1e-7a42-4c55-9d0e-3f6a1b2c4d5e"`: "", `"x"`: ":format"},
		`{"type":"bytes","logicalType":"decimal","precision":4,"scale":2}`: {`12.34`: "", `"-12.30"`: "", `"\u0001"`: "", `123.4`: ":format"},
		`{"type":"map","values":{"type":"array","items":"int"}}`:           {`{"k":[1,"2"]}`: "k[1]:type", `{"k":[],"k":[]}`: ":syntax"},

		`["null","string",{"type":"map","values":"int"}]`: {
			`null`: "", `"a"`: "", `{"string":"a"}`: "", `{"string":1}`: "", `{"map":{"a":1}}`: "", `1`: ":type",
		},
		cardOrCash: {
			`{"last":"1"}`: "", `{"p.Card":{"last":"1"}}`: "", `{"Card":{"last":"1"}}`: "",
			`{"cents":"1","note":""}`: "cents:type", `{"Cash":{"cents":1}}`: "note:required",
		},
	} {
		validator := validatorOf(t, parse(schema))
		for payload, want := range cases {
			if got := summary(validator.Validate([]byte(payload))); got != want {
				t.Errorf("%s against %s gives %q, want %q", payload, schema, got, want)
			}
		}
	}
}

func TestAllViolationsAreReportedWithoutValues(t *testing.T) {
	violations := validatorOf(t, parse(parcel)).Validate([]byte(
		`{"id":"secret","at":"secret","stops":[{"code":"a"},{"code":["secret"]}],"size":"secret","extra":"secret"}`))
	if got, want := summary(violations), "id:format at:format from:required stops[1].code:type size:enum extra:additionalProperties"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, violation := range violations {
		if strings.Contains(violation.Message, "secret") {
			t.Errorf("%v repeats the value", violation)
		}
	}
}

// Trying both branches afresh at each level would take 2^150 steps.
func TestNestedUnionsAreTriedOnce(t *testing.T) {
	s := parse(recordOf(`{"name":"n","type":["null","R",{"type":"record","name":"S","fields":[{"name":"n","type":["R","S"]}]}]}`))
	payload := strings.Repeat(`{"n":`, 150) + "1" + strings.Repeat("}", 150)
	if violations := validatorOf(t, s).Validate([]byte(payload)); len(violations) != 1 {
		t.Errorf("got %v", violations)
	}
}

func BenchmarkValidate(b *testing.B) {
	validator := validatorOf(b, parse(parcel))
	payload := []byte(`{"id":"0b9f5c1e-7a42-4c55-9d0e-3f6a1b2c4d5e","at":"2027-01-02T03:04:05Z","from":{"code":"HAM-01"},
		"to":{"depot.Site":{"code":"OSL-04"}},"stops":[{"code":"CPH-02"},{"code":"GOT-07"},{"code":"MMX-01"}],"size":"L",
		"email":"depot@example.com","tags":{"lane":4,"carrier":"northbound"},"inner":null}`)
	for b.Loop() {
		if violations := validator.Validate(payload); violations != nil {
			b.Fatal(violations)
		}
	}
}
