package jsonschema_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/schema/jsonschema"
)

const (
	road = `{type: object, required: [by], properties: {by: {const: road}, plate: {type: string}}}`
	sea  = `{type: object, required: [by], properties: {by: {const: sea}, next: {$ref: '#'}}}`
)

// Each pair is a narrow schema and a wider one, with the paths at which the
// narrow one refuses what the wide one allows.
func TestCompareFindsNarrowingAndAcceptsWidening(t *testing.T) {
	for _, test := range []struct{ narrow, wide, paths string }{
		{`{type: integer}`, `{type: number}`, ""},
		{`{type: integer, exclusiveMinimum: 0, maximum: 2}`, `{enum: [1, 2, 3]}`, ""},
		{`{type: number, multipleOf: 0.25}`, `{type: number, multipleOf: 0.05}`, ""},
		{`{type: string, pattern: '^[A-Z]{3}$'}`, `{type: string, pattern: '^\w+$', maxLength: 3}`, ""},
		{`{type: string, format: uuid}`, `{type: string, maxLength: 36}`, ""},
		{`{type: string, format: email, maxLength: 100}`, `{type: string, format: email}`, ""},
		{`{type: string, format: uri}`, `{type: string, format: uri-reference}`, ""},
		{`{type: array, items: {type: boolean}, uniqueItems: true}`, `{type: array, maxItems: 2}`, "[] "},
		{`{type: array, uniqueItems: true}`, `{type: array}`, ""},
		{`{type: array, contains: {const: 1}, minContains: 2, maxContains: 3}`, `{type: array, contains: {const: 1}, maxContains: 4}`, ""},
		{`{properties: {l: {items: {required: [a], properties: {b: {type: string}}}}}}`, `{properties: {l: {items: {properties: {b: {type: [string, 'null']}}}}}}`, "l[].a l[].b"},
		{`{properties: {a: true}, additionalProperties: false}`, `{properties: {a: true, b: true, c: true}, additionalProperties: false}`, "b c"},
		{`{allOf: [{properties: {a: true}}], unevaluatedProperties: false}`, `{properties: {a: true, b: true}, additionalProperties: false}`, "b"},
		{`{additionalProperties: {type: integer}}`, `{additionalProperties: {type: number}}`, "{}"},
		{`{oneOf: [` + road + `, ` + sea + `]}`, `{oneOf: [` + sea + `, ` + strings.Replace(road, "string", "[string, integer]", 1) + `]}`, "next.plate"},
		{`{properties: {n: {maximum: 1}, next: {$ref: '#'}}}`, `{properties: {next: {$ref: '#'}, n: {maximum: 2}}}`, "n"},
		{`{properties: {a: {$ref: gone.yaml}}, required: [b]}`, `{properties: {a: {$ref: gone.yaml}}}`, "b"},
		{`{if: {required: [a]}, then: {required: [b]}, else: {required: [c]}}`, `{dependencies: {a: [b]}}`, "c"},
	} {
		narrow, wide := read(test.narrow), read(test.wide)
		if got := compare(wide, narrow); got.Answer != catalog.Yes {
			t.Errorf("%s reading %s: got %+v", test.wide, test.narrow, got)
		}
		got := compare(narrow, wide)
		var paths []string
		for _, reason := range got.Reasons {
			paths = append(paths, reason.Path)
		}
		if got.Answer != catalog.No || strings.Join(paths, " ") != test.paths ||
			validate(t, wide, got.Counterexample) != nil || validate(t, narrow, got.Counterexample) == nil {
			t.Errorf("%s reading %s: got %+v", test.narrow, test.wide, got)
		}
	}
}

func TestCompareWithoutWitness(t *testing.T) {
	for _, test := range []struct {
		reader, writer string
		want           catalog.Answer
	}{
		{`{type: integer, format: int64}`, `{type: integer, format: int32}`, catalog.Yes},
		{`{type: integer, format: int32}`, `{type: integer, format: int64}`, catalog.No},
		{`{type: string, contentEncoding: base32}`, `{type: string, contentEncoding: base64}`, catalog.No},
		{`{type: string}`, `{$ref: gone.yaml}`, catalog.Unknown},
		{`{$ref: gone.yaml}`, `{type: string}`, catalog.Unknown},
		{`{pattern: '^(?=a)'}`, `{type: string, pattern: '^(?=ab)'}`, catalog.Unknown},
	} {
		got := compare(read(test.reader), read(test.writer))
		if got.Answer != test.want || got.Counterexample != "" || (got.Reasons == nil) != (test.want == catalog.Yes) {
			t.Errorf("%s reading %s: got %+v", test.reader, test.writer, got)
		}
	}
}

func TestCompareDeclared(t *testing.T) {
	const writer = `{type: object, allOf: [{properties: {a: {type: string}}}, {properties: {o: {type: object}}}]}`
	for reader, want := range map[string]catalog.Answer{
		`{properties: {a: {type: string}, added: {type: integer}}}`:     catalog.Yes,
		`{properties: {o: {properties: {added: {type: integer}}}}}`:     catalog.Yes,
		`{properties: {a: true, o: true}, additionalProperties: false}`: catalog.Yes,
		`{properties: {a: true}, additionalProperties: false}`:          catalog.No,
		`{properties: {a: {type: integer}}}`:                            catalog.No,
		`{required: [added]}`:                                           catalog.No,
	} {
		if got := jsonschema.Compare(read(reader), read(writer), jsonschema.CompareOptions{DeclaredOnly: true}); got.Answer != want {
			t.Errorf("%s: got %+v", reader, got)
		}
		if got := compare(read(reader), read(writer)); got.Answer != catalog.No {
			t.Errorf("%s, strictly: got %+v", reader, got)
		}
	}
}

func TestCompareDeclaredCountsFieldsOfAlternatives(t *testing.T) {
	const writer = `{anyOf: [{type: string}, {type: object, properties: {a: {type: integer}}}]}`
	for reader, want := range map[string]catalog.Answer{
		`{properties: {a: {type: string}}}`:     catalog.No,
		`{properties: {added: {type: string}}}`: catalog.Yes,
		`{additionalProperties: false}`:         catalog.No,
	} {
		if got := jsonschema.Compare(read(reader), read(writer), jsonschema.CompareOptions{DeclaredOnly: true}); got.Answer != want {
			t.Errorf("%s: got %+v", reader, got)
		}
	}
}

func BenchmarkCompareWide(b *testing.B) {
	before, after := read(wide(2000)), read(strings.ReplaceAll(wide(2000), "minimum: 0", "minimum: -1"))
	for b.Loop() {
		if compare(after, before).Answer != catalog.Yes || len(compare(before, after).Reasons) != jsonschema.MaxReasons {
			b.Fatal("a wide schema is not compared in full")
		}
	}
}

func compare(reader, writer *jsonschema.Schema) catalog.Compatibility {
	return jsonschema.Compare(reader, writer, jsonschema.CompareOptions{})
}
