package change_test

import (
	"fmt"
	"testing"
)

func TestAFieldThatMovesIntoABaseIsComparedWithItself(t *testing.T) {
	const (
		inPlace  = "{properties: {id: {type: string}, fine: {type: integer, x-unit: cents}}, required: [id, fine]}"
		withBase = "{allOf: [{$ref: '#/$defs/Fined'}], properties: {id: {type: string}}, required: [id], $defs: {Fined: {properties: {fine: %s}, required: [fine]}}}"
		node     = "{properties: {next: {allOf: [{$ref: '#'}], properties: {next: {$ref: '#'}, depth: {x-unit: %s}}}}}"
	)
	runSchemas(t, "s.yaml", "%s", []schemaCase{
		{"only moved", inPlace, fmt.Sprintf(withBase, "{type: integer, x-unit: cents}"), "safe unclassified"},
		{"with another unit", inPlace, fmt.Sprintf(withBase, "{type: integer, x-unit: euros}"), "meaning unclassified fine"},
		{"with another type", inPlace, fmt.Sprintf(withBase, "{type: string, x-unit: cents}"), "breaking type-changed fine"},
		{
			"no longer stated twice",
			"{properties: {id: {type: string}}, allOf: [{properties: {id: {type: string}}}]}", "{allOf: [{properties: {id: {type: string}}}]}", "safe unclassified",
		},
		{
			"a keyword that two parts state",
			"{x-team: north, allOf: [{x-team: east}]}", "{x-team: north, allOf: [{x-team: west}]}", "meaning unclassified",
		},
		{
			"a base under another name",
			"{allOf: [{$ref: '#/$defs/A'}], $defs: {A: {properties: {id: {}}}}}", "{allOf: [{$ref: '#/$defs/B'}], $defs: {B: {properties: {id: {}}}}}", "",
		},
		{
			"null spelled as a choice",
			"{properties: {a: {type: [string, 'null'], x-unit: cents}}}", "{properties: {a: {anyOf: [{type: string, x-unit: cents}, {type: 'null'}]}}}", "safe unclassified",
		},
		{"a schema that extends itself", fmt.Sprintf(node, "steps"), fmt.Sprintf(node, "metres"), "meaning unclassified next.depth; meaning unclassified next.next.depth"},
	})
}

func TestOnlyItsOwnEntryOfAMappingCountsForASubtype(t *testing.T) {
	const frame = `{properties: {by: {allOf: [{$ref: '#/$defs/Van'}], required: [kind]}}, $defs: {
  Vehicle: {discriminator: {propertyName: kind, mapping: {%s}}, properties: {kind: {type: string}}},
  Van: {allOf: [{$ref: '#/$defs/Vehicle'}], properties: {plate: {type: string}}},
  Bicycle: {allOf: [{$ref: '#/$defs/Vehicle'}]}}}`
	const both = "van: '#/$defs/Van', bike: '#/$defs/Bicycle'"
	runSchemas(t, "s.yaml", frame, []schemaCase{
		{"another subtype goes", both, "van: '#/$defs/Van'", ""},
		{"another subtype is renamed", both, "van: '#/$defs/Van', cycle: '#/$defs/Bicycle'", ""},
		{"spelled by name", both, "van: Van, bike: Bicycle", ""},
		{"its own value is renamed", both, "lorry: '#/$defs/Van', bike: '#/$defs/Bicycle'", "breaking unclassified by; safe unclassified by"},
		{"its own value selects another", both, "bike: '#/$defs/Van', van: '#/$defs/Bicycle'", "breaking unclassified by; safe unclassified by"},
	})
}

func TestAnOpenAlternativeDoesNotExcuseANewValue(t *testing.T) {
	const frame = "{type: object, anyOf: [{title: Alert, properties: {%s}}, {title: Place, properties: {sky: {type: string}, tag: {enum: [x, y, z]}, note: {type: [string, 'null']}}}]}"
	runSchemas(t, "s.yaml", frame, []schemaCase{
		{"null", "a: {type: string}", "a: {type: [string, 'null']}", "breaking null-changed a"},
		{"null items", "a: {type: array, items: {type: string}}", "a: {type: array, items: {type: [string, 'null']}}", "breaking null-changed a[]"},
		{"a value", "a: {enum: [x, y]}", "a: {enum: [x, y, z]}", "breaking values-added a"},
		{"any value", "a: {type: string, enum: [x, y]}", "a: {type: string}", "breaking values-added a"},
		{"a value further down", "a: {properties: {b: {enum: [x, y]}}}", "a: {properties: {b: {enum: [x, y, z]}}}", "breaking values-added a.b"},
		{"a value that another alternative has", "tag: {enum: [x, y]}", "tag: {enum: [x, y, z]}", "safe values-added tag"},
		{"null that another alternative has", "note: {type: string}", "note: {type: [string, 'null']}", "safe null-changed note"},
	})
}

func TestAFieldThatAClosedPartForbidsIsStillJudged(t *testing.T) {
	const frame = "{allOf: [{properties: {a: %s}}, {properties: {b: {}}, additionalProperties: false}]}"
	runSchemas(t, "s.yaml", frame, []schemaCase{
		{"another format", "{type: string, format: date-time}", "{type: string, format: date}", "breaking type-changed a"},
		{"a narrower format", "{type: string, format: iri}", "{type: string, format: uri}", "safe constraints-changed a"},
		{"null", "{type: string}", "{type: [string, 'null']}", "breaking null-changed a"},
	})
}
