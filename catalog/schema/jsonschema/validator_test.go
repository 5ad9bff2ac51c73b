package jsonschema_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/generate"
	"eventbook/catalog/schema/jsonschema"
)

func validate(t interface{ Fatal(...any) }, s *jsonschema.Schema, payload catalog.JSON) []catalog.Violation {
	validator, findings := s.Validator()
	if validator == nil {
		t.Fatal(findings)
	}
	return validator.Validate([]byte(payload))
}

const modern = "$schema: 'https://json-schema.org/draft/2020-12/schema', "

func TestViolationsNamePathAndRuleButNoValue(t *testing.T) {
	for _, test := range []struct {
		source  string
		payload catalog.JSON
		want    string
	}{
		{`{properties: {l: {items: {properties: {s: {maxLength: 2}}}}}}`, `{"l":[{},{"s":"secret"}]}`, "l[1].s maxLength"},
		{`{properties: {'0': {required: [a, b]}}}`, `{"0":{}}`, "0.a required0.b required"},
		{`{additionalProperties: false}`, `{"x":"secret"}`, "x additionalProperties"},
		{`{properties: {a: {propertyNames: {maxLength: 1}}}}`, `{"a":{"xy":"secret"}}`, "a.xy propertyNames"},
		{`{` + modern + `allOf: [{properties: {a: true}}], unevaluatedProperties: false}`, `{"a":1,"b":"secret"}`, "b false"},
		{`{enum: [a]}`, `"secret"`, " enum"},
		{`{` + modern + `format: email}`, `"secret"`, " format"},
		{`{pattern: '^(?!secret)'}`, `"secret"`, " pattern"},
		{`{maximum: 9007199254740992}`, `9007199254740993`, " maximum"},
		{`{oneOf: [{properties: {k: {const: a}}}, {properties: {k: {const: b}}, required: [n]}]}`, `{"k":"b"}`, "n required"},
		{`{type: string, enum: [a], nullable: true}`, `null`, ""},
		{`{items: [{type: string}], additionalItems: false, unevaluatedProperties: true}`, `["a","secret"]`, "[1] false"},
		{`{dependencies: {a: [b]}, dependentRequired: {c: [d]}}`, `{"a":1,"c":1}`, "b dependentRequiredd dependentRequired"},
		{`{oneOf: [{$ref: '#/$defs/Van'}], $defs: {Van: {allOf: [{$ref: '#'}], required: [plate]}}}`, `{"plate":1}`, ""},
		{`{type: integer}`, `1e999999999`, " syntax"},
		{`{}`, `{"a": secret}`, " syntax"},
		{`{}`, `1 2`, " syntax"},
	} {
		got := ""
		for _, violation := range validate(t, read(test.source), test.payload) {
			got += violation.Path + " " + violation.Rule
			if strings.Contains(violation.Message, "secret") && !strings.Contains(test.source, "secret") {
				t.Errorf("%s: %q repeats the value", test.source, violation.Message)
			}
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.source, got, test.want)
		}
	}
}

// doubling returns a schema of 60 definitions, each of which uses the next twice.
func doubling(use string) string {
	source := "$ref: '#/$defs/T0'\n$defs:\n  T60: {type: string}\n"
	for i := range 60 {
		source += fmt.Sprintf("  T%d: %s\n", i, strings.ReplaceAll(use, "NEXT", fmt.Sprintf("{$ref: '#/$defs/T%d'}", i+1)))
	}
	return source
}

func TestRepeatedReferencesDoNotMultiplyWork(t *testing.T) {
	for _, use := range []string{`{properties: {a: NEXT, b: NEXT}}`, `{allOf: [NEXT, NEXT]}`, `{oneOf: [NEXT, NEXT]}`, `{required: [a, b], properties: {a: NEXT, b: NEXT}}`} {
		schema := read(doubling(use))
		if bundle, err := schema.Bundle(); err != nil || len(bundle.Content) > 30_000 {
			t.Errorf("%s: a bundle of %d bytes, %v", use, len(bundle.Content), err)
		}
		generate.Payload(schema)
		changed := read(strings.Replace(doubling(use), "type: string", "type: integer", 1))
		if got := compare(changed, schema); got.Answer == catalog.Yes && !strings.Contains(use, "oneOf") {
			t.Errorf("%s: a changed type is called compatible", use)
		}
	}
	if got := validate(t, read(doubling(`{allOf: [NEXT, NEXT]}`)), `"a"`); len(got) != 1 || got[0].Rule != "limit" {
		t.Errorf("got %v", got)
	}
}

const split = `
$id: https://example.com/load
required: [from, to]
properties: {from: {$ref: a/site.yaml}, to: {$ref: b/site.yaml}, next: {$ref: '#'}}
-- a/site.yaml --
{type: string, description: A code.}
-- b/site.yaml --
{type: integer}`

func rebundled(t interface{ Fatal(...any) }, s *jsonschema.Schema) *jsonschema.Schema {
	bundle, err := s.Bundle()
	if err != nil {
		t.Fatal(err)
	}
	files := documenttest.Parse("-- s.json --\n" + string(bundle.Content))
	return jsonschema.NewReader(files).Read(files.Open("s.json").Root, jsonschema.AsyncAPI)
}

func TestBundleIsSelfContained(t *testing.T) {
	schema := read(split)
	bundled := rebundled(t, schema)
	if len(bundled.Findings()) > 0 || bundled.Digest() != schema.Digest() {
		t.Errorf("got %s, %v", bundled.Node().JSON(), bundled.Findings())
	}
}

func TestDigestIgnoresLayout(t *testing.T) {
	digest := read(split).Digest()
	moved := read(`
properties: {next: {$ref: '#'}, to: {$ref: '#/$defs/Number'}, from: {$ref: code.yaml}}
required: [to, from]
$defs: {Number: {type: integer}}
-- code.yaml --
{description: A code., type: string}`)
	if moved.Digest() != digest {
		t.Error("moving and reordering changed the digest")
	}
	for _, edit := range []*strings.Replacer{
		strings.NewReplacer("A code.", "A name."),
		strings.NewReplacer("{$ref: a/", "{$ref: b/", "{$ref: b/", "{$ref: a/"),
	} {
		if read(edit.Replace(split)).Digest() == digest {
			t.Errorf("the digest is the same for %s", edit.Replace(split))
		}
	}
}

func FuzzSchema(f *testing.F) {
	f.Add(split, `{"from":"a","to":1}`)
	f.Add(`{items: [{enum: [1, 1.0]}], additionalItems: {not: {$ref: '#'}}, dependencies: {a: [b], c: {minimum: 1}}}`, `[1,[]]`)
	f.Add(`{`+modern+`if: {required: [a]}, then: {pattern: '(?=a)'}, unevaluatedProperties: false, contains: true, maxContains: 2}`, `{}`)
	f.Add(`{oneOf: [{type: [string, 'null'], format: uuid}, {multipleOf: 0.5, nullable: true}], patternProperties: {'^a': false}}`, `1.5`)
	f.Fuzz(func(t *testing.T, source, payload string) {
		root := document.Parse("s.yaml", []byte(source)).Root
		schema := jsonschema.NewReader(documenttest.Parse("-- s.yaml --\n"+source)).Read(root, jsonschema.AsyncAPI)
		catalog.Rows(schema, nil)
		bundled := rebundled(t, schema)
		own, copied := validate(t, schema, catalog.JSON(payload)), validate(t, bundled, catalog.JSON(payload))
		if (own == nil) != (copied == nil) {
			t.Errorf("the schema gives %v, and its bundle %v", own, copied)
		}
		generate.Payload(schema)
		compare(read(`{type: object, required: [a]}`), schema)
		compare(schema, read(`{maxLength: 3}`))
	})
}

func TestWideSchemasCompileInPieces(t *testing.T) {
	schema := read(wide(1200) + "  'a/b ~%é#?': {anyOf: [{items: {$ref: '#'}}], dependencies: {a: [b], c: {not: true}}}\n")
	if got := validate(t, schema, `{"a/b ~%é#?":[{"f1":-1}]}`); len(got) != 1 || got[0].Rule != "minimum" {
		t.Errorf("got %v", got)
	}
}

func BenchmarkValidate(b *testing.B) {
	schema := read(wide(12))
	payload, _ := generate.Payload(schema)
	validator, _ := schema.Validator()
	b.ReportAllocs()
	for b.Loop() {
		validator.Validate([]byte(payload))
	}
}

func BenchmarkCompileWide(b *testing.B) {
	schema := read(wide(catalog.MaxRows))
	for b.Loop() {
		schema.Validator()
	}
}
