package jsonschema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"eventbook/catalog"
)

// rules returns what a schema's root says in words, and when its fields are required.
func rules(source string) (lines []string) {
	root := read(source).Root()
	for inner := range root.Inner() {
		lines = append(lines, strings.TrimSpace(inner.Title()+": "+inner.Type.Label()+" "+inner.Description))
	}
	for _, r := range root.Restrictions {
		lines = append(lines, strings.Join(strings.Fields(r.Text+" "+strings.Join(r.Options, " ")+" "+string(r.Source)), " "))
	}
	for _, row := range root.Rows(nil).Rows {
		for _, when := range row.RequiredWhen {
			lines = append(lines, row.Path+" is required when "+when)
		}
	}
	return lines
}

func TestRulesArePutIntoWords(t *testing.T) {
	const fields = "type: object\nrequired: [by]\nproperties: {by: {type: string}, awb: {type: string}, kg: {type: number}}\n"
	for source, want := range map[string][]string{
		fields + "if: {properties: {by: {const: air}}}\nthen: {required: [awb]}\nelse: {not: {required: [awb]}}": {
			"When `by` is `air`: `awb` is there.", "Unless `by` is `air`: `awb` is missing.", "awb is required when `by` is `air`"},
		fields + "if: {properties: {awb: {enum: [a, b]}}}\nthen: {properties: {kg: {maximum: 30}}}": {
			"When `awb` is `a`, `b` or missing: `kg`, if there, is at most `30`."},
		fields + "dependencies: {awb: [kg]}": {"When `awb` is there, `kg` must be there too.", "kg is required when `awb` is there"},
		fields + "oneOf: [{properties: {by: {const: air}}, required: [awb]}, {properties: {by: {const: road}}, description: By truck.}]": {
			"Exactly one of these holds: `by` is `air` and `awb` is there. `by` is `road`. By truck.", "awb is required when `by` is `air`"},
		fields + "not: {required: [awb, kg]}":                   {"`awb` and `kg` are not there together."},
		fields + "allOf: [{$ref: gone.yaml}]":                   {"A part of it is defined in `gone.yaml`, which could not be read."},
		fields + "if: {required: [kg]}\nthen: {required: [by]}": {"When `kg` is there: `by` is there."},
		fields + "not: {propertyNames: {maxLength: 2}}": {
			`The table cannot express this rule, which also holds: {"not":{"propertyNames":{"maxLength":2}}}`},
		"{type: string, not: {enum: [x, '1']}}": {"It is not `x` or `\"1\"`."},
		"{type: string, maxLength: many}":       {"`maxLength: \"many\"` is malformed, so it is neither shown nor checked."},
		"{type: array, items: {type: string, description: A tag.}, contains: {const: cold}, maxContains: 1}": {
			"Each item: string A tag.", "For exactly 1 item, it is `cold`."},
		"{items: [{type: number, description: Longitude.}], additionalItems: {type: string}}": {"Item 1: number Longitude.", "Further items: string"},
		"{patternProperties: {'^x-': {type: string}}, additionalProperties: {type: integer}}": {"Fields whose names match `^x-`: string", "Other fields: integer"},
		"{properties: {a: false}, propertyNames: {maxLength: 8}}":                             {"`a` must not be there.", "For the name of each field, it has a length of at most `8`."},
		"allOf: [{properties: {a: {}}, additionalProperties: false}, {properties: {b: {}}}]": {
			"`b` must not be there, because another part of the schema has `additionalProperties: false`."},
	} {
		if diff := cmp.Diff(want, rules(source)); diff != "" {
			t.Errorf("%s\n%s", source, diff)
		}
	}
}

func TestANarrowingChoiceListsTheValuesOfItsTag(t *testing.T) {
	got := table(read("{properties: {by: {type: string}}, oneOf: [{properties: {by: {const: air}}}, {properties: {by: {const: sea}}}]}"))
	if diff := cmp.Diff([]string{`by string "air": "sea":`}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFieldHoldsThePersonalDataOfWhatIsWithinIt(t *testing.T) {
	const mark = "x-contract: {personalData: true}"
	for _, schema := range []string{
		"{items: {type: string, " + mark + "}}",
		"{items: {$ref: '#/$defs/Mail'}}",
		"{items: {$ref: '#/$defs/Plain', " + mark + "}}",
		"{additionalProperties: {items: {$ref: '#/$defs/Mail'}}}",
		"{items: [{type: integer}, {$ref: '#/$defs/Mail'}]}",
		"{oneOf: [{type: integer}, {$ref: '#/$defs/Mail'}]}",
		"{type: string, anyOf: [{format: email, " + mark + "}, {format: uuid}]}",
	} {
		source := "properties: {to: " + schema + "}\n$defs: {Plain: {type: object}, Mail: {type: string, " + mark + "}}"
		if row := catalog.Rows(read(source), nil).Find("to"); !row.Personal() {
			t.Errorf("%s is not personal data", schema)
		}
	}
}

// shown writes out all that a page can say about a schema.
func shown(source string) string {
	var out strings.Builder
	for t := range read(source).Root().Reachable() {
		fmt.Fprintln(&out, t.Kind, t.Native, t.Format, t.Nullable, t.Content, t.Enum, t.Constraints)
		for _, field := range t.Fields {
			fmt.Fprintln(&out, field.Name, field.Type.Label(), field.Required, field.MayBeNull())
		}
		for inner := range t.Inner() {
			fmt.Fprintln(&out, inner.Title(), inner.Type.Label(), inner.Nullable)
		}
		for _, r := range t.Restrictions {
			fmt.Fprintln(&out, r.Text, r.Options, r.Source)
		}
	}
	return out.String()
}

// TestNoKeywordIsDroppedInSilence takes one keyword out of a schema. If some
// value is then judged differently, the display must differ too.
func TestNoKeywordIsDroppedInSilence(t *testing.T) {
	values := smallValues()
	rapid.Check(t, func(t *rapid.T) {
		kind := "type: " + rapid.SampledFrom([]string{"object", "array", "string", "number"}).Draw(t, "type")
		members := slices.DeleteFunc(drawMembers(t, 2), func(member string) bool { return strings.HasPrefix(member, "type:") })
		for i, member := range members {
			with := mapping(append(slices.Clone(members), kind))
			without := mapping(append(slices.Delete(slices.Clone(members), i, i+1), kind))
			if shown(with) != shown(without) {
				continue
			}
			stricter, _ := read(with).Validator()
			looser, _ := read(without).Validator()
			for _, value := range values {
				if (stricter.Validate([]byte(value)) == nil) != (looser.Validate([]byte(value)) == nil) {
					t.Fatalf("in %s, %s decides on %s but is not shown", with, member, value)
				}
			}
		}
	})
}
