package jsonschema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/jsonschema"
)

// read reads s.yaml from an archive that starts with that file's content.
func read(source string) *jsonschema.Schema {
	files := documenttest.Parse("-- s.yaml --\n" + source)
	return jsonschema.NewReader(files).Read(files.Open("s.yaml").Root, jsonschema.AsyncAPI)
}

// table writes each row on one line, with all that it states.
func table(s *jsonschema.Schema) (lines []string) {
	for _, row := range catalog.Rows(s, nil).Rows {
		words := []string{row.Path, row.Type.Label(), row.Type.Format, string(row.Default), row.Description}
		mark := func(word string, applies bool) {
			if applies {
				words = append(words, word)
			}
		}
		mark("required", row.Required)
		mark("nullable", row.MayBeNull())
		mark("repeats", row.Repeats != nil)
		mark("closed", row.Type.Content == catalog.Closed)
		mark("personal", row.Personal())
		mark("deprecated", row.Contract != nil && row.Contract.Deprecated)
		for _, c := range row.Type.Constraints {
			words = append(words, c.Name+"="+c.Value)
		}
		for _, value := range row.Values() {
			words = append(words, string(value.JSON)+":"+value.Meaning)
		}
		for _, within := range row.Within {
			words = append(words, fmt.Sprintf("(%d %s)", within.Index, within.Type.Name))
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return lines
}

func TestDisplay(t *testing.T) {
	for name, test := range map[string]struct {
		source string
		want   []string
	}{
		"allOf merges fields, required and bounds": {`
required: [b]
allOf:
  - {required: [a], properties: {a: {type: number, minimum: 1, maximum: 9, description: Base.}}}
  - {properties: {a: {type: integer, minimum: 3, maximum: 20}, b: {type: string, format: date}}}`,
			[]string{"a integer Base. required minimum=3 maximum=9", "b string date required"}},
		"null as an alternative": {`
properties:
  a: {anyOf: [{$ref: '#/$defs/Dock'}, {type: 'null'}]}
  b: {type: [string, integer, null]}
  c: {type: string, nullable: true}
  d: {$ref: '#/$defs/Dock'}
$defs: {Dock: {type: object, additionalProperties: false}}`,
			[]string{"a Dock nullable closed", "b string or integer nullable", "c string nullable", "d Dock closed"}},
		"values with meanings": {`
properties:
  a: {oneOf: [{const: in, description: Arriving.}, {const: out, title: Leaving.}]}
  b: {enum: [1, 2], x-enum-descriptions: [One., Two.]}
  c: {enum: [x, null], x-enumDescriptions: {x: Crossed.}}`,
			[]string{`a string "in":Arriving. "out":Leaving.`, "b integer 1:One. 2:Two.", `c string nullable "x":Crossed.`}},
		"falsy and big values": {`
properties:
  a: {const: false, default: false}
  b: {type: integer, default: 0, maximum: 18446744073709551615}`,
			[]string{"a boolean false false:", "b integer 0 maximum=18446744073709551615"}},
		"recursion through wrappers": {`
title: Crate
properties:
  inner: {description: Packed inside., allOf: [{$ref: '#'}]}
  others: {type: array, items: {oneOf: [{$ref: '#'}, {type: 'null'}]}}`,
			[]string{"inner Crate Packed inside. repeats", "others array of Crate repeats"}},
		"alternatives that only require": {`
properties: {a: {type: string}, b: {type: string}}
oneOf: [{required: [a]}, {required: [b]}]`,
			[]string{"a string", "b string"}},
		"alternatives and conditions with fields": {`
properties: {by: {type: string}}
oneOf: [{title: Road, properties: {plate: {type: string}}}, {title: Sea, properties: {imo: {type: integer}}}]
if: {properties: {by: {const: air}}}
then: {properties: {flight: {type: string}}}`,
			[]string{"by string", "plate string (0 Road)", "imo integer (1 Sea)", "flight string (0 when by is air or missing)"}},
		"maps and tuples": {`
properties:
  a: {additionalProperties: {properties: {n: {type: integer}}}}
  b: {items: [{type: number}, {type: string}]}`,
			[]string{"a map of object", "a{}.n integer", "b tuple of number, string"}},
		"field keys beside and behind a reference": {`
properties:
  a: {$ref: mail.yaml, deprecated: true, description: {$ref: a.md}}
  b: {$ref: mail.yaml, x-contract: {personalData: false}}
-- mail.yaml --
{type: string, description: An address., readOnly: true, x-contract: {personalData: true}}
-- a.md --
From a file.`,
			[]string{"a string From a file. personal deprecated readOnly=true", "b string An address. readOnly=true"}},
		"constraints beside a reference in 2020-12": {`
$schema: https://json-schema.org/draft/2020-12/schema
properties: {a: {$ref: '#/$defs/Code', maxLength: 3}}
$defs: {Code: {type: string, maxLength: 8}}`,
			[]string{"a string maxLength=3"}},
		"draft 4 bounds": {`
$schema: http://json-schema.org/draft-04/schema#
properties: {a: {type: number, minimum: 0, exclusiveMinimum: true}}`,
			[]string{"a number exclusiveMinimum=0"}},
		"borrowed properties": {`
properties: {$ref: '#/x-fields'}
x-fields: {a: {enum: {$ref: '#/x-values'}}}
x-values: [up]`,
			[]string{`a string "up":`}},
	} {
		t.Run(name, func(t *testing.T) {
			schema := read(test.source)
			if diff := cmp.Diff(test.want, table(schema)); diff != "" || len(schema.Findings()) > 0 {
				t.Error(diff, schema.Findings())
			}
		})
	}
}

func TestEachFaultIsOneFindingAndHidesNothingElse(t *testing.T) {
	for property, rule := range map[string]catalog.Rule{
		`{type: string, required: true}`:        catalog.RuleSchema,
		`{type: text}`:                          catalog.RuleSchema,
		`{pattern: '(['}`:                       catalog.RuleSchema,
		`{minLength: -1}`:                       catalog.RuleSchema,
		`{maximum: 1e999999999}`:                catalog.RuleSchema,
		`string`:                                catalog.RuleSchema,
		`{not: {$ref: gone.yaml}}`:              catalog.RuleReference,
		`{$ref: '#/properties/a'}`:              catalog.RuleReference,
		`{$ref: '#/properties/b', minimum: 3}`:  catalog.RuleIgnoredKey,
		`{x-contract: {personalDate: true}}`:    catalog.RuleUnknownKey,
		`{$ref: 'https://example.com/a.json'}`:  catalog.RuleRemote,
		`{oneOf: [{$ref: gone.yaml}, true]}`:    catalog.RuleReference,
		`{patternProperties: {'*': {type: x}}}`: catalog.RuleSchema,
	} {
		schema := read("properties:\n  b: {type: integer}\n  a: " + property)
		if got := schema.Findings(); len(got) != 1 || got[0].Rule != rule || got[0].Line != 3 {
			t.Errorf("%s: got %v", property, got)
		}
		if validate(t, schema, `{"a":"x","b":1}`) != nil && rule != catalog.RuleIgnoredKey || validate(t, schema, `{"b":"x"}`) == nil {
			t.Errorf("%s: the rest of the schema is not what is validated", property)
		}
	}
}

func TestSchemasOfOneReaderShareTypesAndFindings(t *testing.T) {
	files := documenttest.Parse(`-- api.yaml --
one: {properties: {at: {$ref: place.yaml}}}
two: {items: {$ref: place.yaml}}
-- place.yaml --
properties: {zone: {$ref: gone.yaml}}`)
	reader, root := jsonschema.NewReader(files), files.Open("api.yaml").Root
	one, two := reader.Read(root.Get("one"), 0), reader.Read(root.Get("two"), 0)
	place := two.Root().Elem
	if one.Root().Fields[0].Type != place || place.Name != "place" || place.Fields[0].Type.Kind != catalog.KindUnresolved {
		t.Errorf("got %+v", place)
	}
	if diff := cmp.Diff([]string{"api.yaml", "place.yaml"}, two.Files()); diff != "" || len(two.Findings()) != 1 {
		t.Error(diff, two.Findings())
	}
}

// wide returns an object with many described fields.
func wide(fields int) string {
	var source strings.Builder
	source.WriteString("type: object\nproperties:\n")
	for i := range fields {
		fmt.Fprintf(&source, "  f%d: {type: %s, description: Field %d.}\n", i, []string{"string", "integer, minimum: 0", "string, format: uuid"}[i%3], i)
	}
	return source.String()
}

func BenchmarkRead(b *testing.B) {
	files := documenttest.Parse("-- s.yaml --\n" + wide(24))
	b.ReportAllocs()
	for b.Loop() {
		jsonschema.NewReader(files).Read(files.Open("s.yaml").Root, jsonschema.AsyncAPI)
	}
}

func TestAnAlternativeThatAcceptsNothingIsNotShown(t *testing.T) {
	rows := catalog.Rows(read(`properties: {note: {anyOf: [{not: {}}, false, {type: string}, {type: "null"}]}}`), nil).Rows
	if got := rows[0].Type.Label(); got != "string" || !rows[0].MayBeNull() {
		t.Errorf("got %s", got)
	}
}

func TestARequiredFieldThatIsForbiddenGetsAWarning(t *testing.T) {
	for source, want := range map[string]string{
		`{required: [a, b], properties: {a: {}}, additionalProperties: false}`:                                "namely b.",
		`{allOf: [{properties: {a: {}}, additionalProperties: false}, {required: [b], properties: {b: {}}}]}`: "namely b.",
		`{additionalProperties: false, allOf: [{required: [a, b], properties: {a: {}, b: {}}}]}`:              "namely a, b.",
		`{required: [b]}`: "",
		`{required: [b1], patternProperties: {'^b': {}}, additionalProperties: false}`:                        "",
		`{unevaluatedProperties: false, allOf: [{required: [a], properties: {a: {}}}]}`:                       "",
		`{properties: {a: {}}, additionalProperties: false, not: {required: [b]}}`:                            "",
		`{properties: {a: {}}, additionalProperties: false, if: {required: [b]}, then: {required: [a]}}`:      "",
		`{properties: {a: {}}, additionalProperties: false, anyOf: [{required: [a]}, {required: [b]}]}`:       "",
		`{required: [b], oneOf: [{properties: {a: {}}, additionalProperties: false}, {properties: {b: {}}}]}`: "",
	} {
		findings := read(source).Findings()
		if want == "" && len(findings) > 0 ||
			want != "" && (len(findings) != 1 || findings[0].Severity != catalog.Warning || !strings.HasSuffix(findings[0].Message, want)) {
			t.Errorf("%s: got %v, want %q", source, findings, want)
		}
	}
}
