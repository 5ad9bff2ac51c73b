package generate_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/generate"
	"eventbook/catalog/schema/jsonschema"
)

func read(source string) catalog.Schema {
	files := documenttest.Parse("-- s.yaml --\n" + source)
	return jsonschema.NewReader(files).Read(files.Open("s.yaml").Root, jsonschema.AsyncAPI)
}

const parcel = `
type: object
required: [parcelId, scannedAt]
properties:
  parcelId: {type: string, pattern: '^P[0-9]{8}$'}
  scannedAt: {type: string, format: date-time}
  currency: {type: string}
  weight: {type: number, exclusiveMinimum: 0}
  state: {enum: [UNKNOWN, loaded]}
  depot: {type: string, examples: [RTM]}
  old: {type: string, deprecated: true}
  lines: {type: array, items: {properties: {sku: {type: string}, quantity: {type: integer, minimum: 1}}}}
`

func TestGenerateIsRealisticAndStable(t *testing.T) {
	got, _ := generate.Payload(read(parcel))
	for _, want := range []string{`"scannedAt":"2026-03-12T09:30:00Z"`, `"currency":"EUR"`, `"state":"loaded"`, `"depot":"RTM"`, `"sku":"SKU-`} {
		if !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
	if again, _ := generate.Payload(read(parcel)); again != got || strings.Contains(string(got), `"old"`) {
		t.Errorf("got %s and then %s", got, again)
	}
}

func TestPayloadsPassHardSchemas(t *testing.T) {
	for name, source := range map[string]string{
		"pattern and length":  `{type: string, pattern: '^[A-Z]+-\d+$', minLength: 20, maxLength: 21}`,
		"lookahead":           `{type: string, pattern: '^(?!0)(?=.*[A-Z])[\u0030-\u0039A-Z]{6}$'}`,
		"time with an offset": `{type: string, format: date-time, pattern: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[-+]\d\d:\d\d$'}`,
		"time in millis":      `{required: [at], properties: {at: {type: string, format: date-time, example: now, pattern: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$'}}}`,
		"narrow range":        `{type: number, exclusiveMinimum: 0.1, exclusiveMaximum: 0.2}`,
		"multiple":            `{type: integer, multipleOf: 2.5, minimum: 9007199254740993}`,
		"wrong example":       `{required: [a], properties: {a: {type: integer, examples: [x], default: y}}}`,
		"unique items":        `{type: array, minItems: 3, uniqueItems: true, items: {enum: [a, b, c]}}`,
		"tuple":               `{type: array, items: [{type: integer}, {type: boolean}], minItems: 2, additionalItems: false}`,
		"either field":        `{properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}`,
		"overlapping objects": `{oneOf: [{type: object, properties: {a: {type: string}}}, {type: object, properties: {b: {type: string}}}]}`,
		"dependent":           `{required: [a], properties: {a: {type: string}}, dependencies: {a: [b]}}`,
		"pattern keys":        `{patternProperties: {'^x-[0-9]$': {type: integer}}, additionalProperties: false, minProperties: 1}`,
		"recursive union":     `{oneOf: [{type: object, required: [not], properties: {not: {$ref: '#'}}}, {type: boolean}]}`,
		"recursive list":      `{type: object, required: [parts], properties: {parts: {type: array, items: {$ref: '#'}}}}`,
		"negation":            `{not: {type: [object, string]}}`,
		"conditional":         `{required: [k], properties: {k: {enum: [a, b]}}, if: {properties: {k: {const: a}}}, then: {required: [n], properties: {n: {type: integer}}}}`,
		"narrowing choice":    `{required: [k], properties: {k: {type: string}, a: {type: string}}, oneOf: [{properties: {k: {const: x}}, required: [a]}, {properties: {k: {const: y}}}]}`,
		"narrowing condition": `{required: [k, n], properties: {k: {const: a}, n: {type: string}}, if: {required: [k]}, then: {properties: {n: {pattern: '^Z[0-9]{4}$'}}}}`,
		"two choices":         `{type: object, oneOf: [{required: [a], properties: {a: {const: 1}}}, {required: [b]}], anyOf: [{required: [c], properties: {c: {const: 2}}}, {required: [d], properties: {d: {const: 3}}}]}`,
		"contains":            `{type: array, items: {type: string}, contains: {const: cold}, minContains: 2}`,
		"contains an object":  `{type: array, items: {type: object, properties: {n: {type: integer}}}, contains: {required: [role], properties: {role: {const: payer}}}}`,
		"listed keys":         `{type: object, propertyNames: {enum: [EUR, GBP]}, additionalProperties: {type: number}, minProperties: 2}`,
		"subtypes":            `{discriminator: k, required: [k], properties: {k: {enum: [Van]}}, $defs: {Van: {allOf: [{$ref: '#'}, {required: [n], properties: {n: {const: 7}}}]}}}`,
		"impossible optional": `{type: object, properties: {a: {type: integer, minimum: 2, maximum: 1}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			schema := read(source)
			validator, _ := schema.Validator()
			generated, _ := generate.Payload(schema)
			drawn, _ := generate.Random(schema, rand.New(rand.NewPCG(1, 2)))()
			for _, payload := range []catalog.JSON{generated, drawn} {
				if violations := validator.Validate([]byte(payload)); violations != nil {
					t.Errorf("%q: %v", payload, violations)
				}
			}
		})
	}
}

func TestACloudEventHasItsDataOnceAndAsJSON(t *testing.T) {
	got, _ := generate.Payload(read(`
properties:
  datacontenttype: {type: string, examples: [text/xml, application/json]}
  data: {properties: {sealed: {type: boolean}}}
  data_base64: {type: string}
`))
	if want := `{"datacontenttype":"application/json","data":{"sealed":true}}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNothingIsGeneratedThatCannotPass(t *testing.T) {
	for _, source := range []string{
		`false`, `{$ref: gone.yaml}`, `{type: array, minItems: 2000000000}`, `{type: string, minLength: 2000000000}`,
		`{type: object, required: [a, b], properties: {a: {$ref: '#'}, b: {$ref: '#'}}}`,
	} {
		if payload, ok := generate.Payload(read(source)); ok {
			t.Errorf("%s gave %.80s", source, payload)
		}
	}
}

func TestRandomReachesBounds(t *testing.T) {
	draw := generate.Random(read(`{type: integer, minimum: 3, exclusiveMaximum: 900}`), rand.New(rand.NewPCG(1, 2)))
	seen := map[catalog.JSON]bool{}
	for range 100 {
		payload, _ := draw()
		seen[payload] = true
	}
	if !seen["3"] || !seen["899"] {
		t.Errorf("drew only %v", seen)
	}
}
