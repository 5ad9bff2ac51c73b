package change_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/load/loadtest"
)

type schemaCase struct{ name, old, now, want string }

func runSchemas(t *testing.T, file, frame string, cases []schemaCase) {
	t.Helper()
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			old, now := schemaIn(file, fmt.Sprintf(frame, test.old)), schemaIn(file, fmt.Sprintf(frame, test.now))
			expect(t, changesOf(compareSchemas(old, now)), test.want)
		})
	}
}

func TestJSONSchemaFields(t *testing.T) {
	const card, bank = "{properties: {kind: {const: card}, pan: {type: string}}, required: [kind]}", "{properties: {kind: {const: bank}, iban: {type: string}}, required: [kind]}"
	runSchemas(t, "s.yaml", "{type: object, properties: {%s}}", []schemaCase{
		{"added", "a: {type: string}", "a: {type: string}, b: {type: object, properties: {c: {type: string}}}", "safe field-added b"},
		{"object removed", "a: {properties: {b: {type: string}, c: {type: string}}}", "", "breaking field-removed a"},
		{"unrelated pair", "signedBy: {type: string}", "photo: {type: string}", "breaking field-removed signedBy; safe field-added photo"},
		{"respelled", "parcel_id: {type: string}", "parcelId: {type: string}", "breaking field-renamed parcel_id"},
		{"lengthened", "amount: {type: number}", "totalAmount: {type: number}", "breaking field-renamed amount"},
		{"same description", "a: {type: string, description: The site.}", "b: {type: string, description: The site.}", "breaking field-renamed a"},
		{"type", "a: {type: integer, minimum: 1}", "a: {type: string, minLength: 1}", "breaking type-changed a"},
		{"narrower type", "a: {type: number}", "a: {type: integer}", "safe type-changed a"},
		{"narrower type with a width", "a: {type: number}", "a: {type: integer, format: int64}", "safe type-changed a; safe constraints-changed a"},
		{"type stated", "a: {}", "a: {type: string}", "safe type-changed a"},
		{"type dropped", "a: {type: string}", "a: {}", "breaking type-changed a"},
		{"format", "a: {type: string, format: date-time}", "a: {type: string, format: date}", "breaking type-changed a"},
		{"format stated", "a: {type: string}", "a: {type: string, format: uuid}", "safe constraints-changed a"},
		{"items", "a: {type: array, items: {type: string}}", "a: {type: array, items: {type: integer}}", "breaking type-changed a[]"},
		{"below items", "a: {type: array, items: {properties: {b: {type: string}, c: {}}}}", "a: {type: array, items: {properties: {c: {}}}}", "breaking field-removed a[].b"},
		{"map values", "a: {additionalProperties: {type: string}}", "a: {additionalProperties: {type: integer}}", "breaking type-changed a{}"},
		{"map values unstated", "a: {additionalProperties: {type: string}}", "a: {type: object}", "breaking type-changed a{}"},
		{"unit of a number", "a: {type: integer, format: unix-time}", "a: {type: integer, format: unix-millis}", "breaking type-changed a"},
		{"narrower number", "a: {type: integer, format: int64}", "a: {type: integer, format: int32}", "safe constraints-changed a"},
		{"nullable", "a: {type: string}", "a: {type: [string, 'null']}", "breaking null-changed a"},
		{"nullable object", "a: {type: object, properties: {b: {}}}", "a: {oneOf: [{type: 'null'}, {type: object, properties: {b: {}}}]}", "breaking null-changed a"},
		{"never null", "a: {type: [string, 'null']}", "a: {type: string}", "safe null-changed a"},
		{"new value", "a: {enum: [x, y]}", "a: {enum: [z, y, x]}", "breaking values-added a"},
		{"fewer values", "a: {enum: [x, y]}", "a: {enum: [x]}", "safe values-removed a"},
		{"enum dropped", "a: {type: string, enum: [x]}", "a: {type: string}", "breaking values-added a"},
		{"looser", "a: {type: string, maxLength: 3}", "a: {type: string, maxLength: 30}", "breaking constraints-changed a"},
		{"tighter", "a: {type: number, minimum: 0}, b: {}", "a: {type: number, exclusiveMinimum: 0, maximum: 9}", "safe constraints-changed a; breaking field-removed b"},
		{"narrower pattern", "a: {type: string, pattern: '^[a-z]+$'}", "a: {type: string, pattern: '^[a-c]+$'}", "safe constraints-changed a"},
		{"default", "a: {type: integer, default: 1}", "a: {type: integer, default: 2}", "meaning default-changed a"},
		{"description", "a: {type: string, description: In grams.}", "a: {type: string, description: In kilograms.}", "meaning reworded a"},
		{"rewrapped", "a: {description: 'In  grams.'}", "a: {description: In grams.}", ""},
		{"described", "a: {}", "a: {description: In grams.}", "safe reworded a"},
		{"value's meaning", "a: {enum: [x], x-contract: {values: {x: Signed for.}}}", "a: {enum: [x], x-contract: {values: {x: At the door.}}}", "meaning meaning-changed a"},
		{"value explained", "a: {enum: [x]}", "a: {enum: [x], x-contract: {values: {x: At the door.}}}", "safe meaning-changed a"},
		{"explained value gone", "a: {enum: [x, y], x-contract: {values: {x: Lost.}}}", "a: {enum: [y]}", "safe values-removed a"},
		{"deprecated", "a: {}", "a: {deprecated: true}", "safe deprecated a"},
		{"alternatives reordered", "a: {oneOf: [" + card + ", " + bank + "]}", "a: {oneOf: [" + bank + ", " + card + "]}", ""},
		{"alternative added", "a: {type: string}", "a: {type: [string, integer]}", "breaking alternative-added a"},
		{"shape added", "a: {oneOf: [" + card + "]}", "a: {oneOf: [" + bank + ", " + card + "]}", "breaking alternative-added a"},
		{"type moved out of the alternatives", "a: {oneOf: [" + bank + ", " + card + "]}", "a: {type: object, oneOf: [" + bank + ", " + card + "]}", "safe unclassified a"},
		{"tag moved out of the alternatives", "a: {oneOf: [" + bank + ", " + card + "]}", "a: {required: [kind], properties: {kind: {enum: [card, bank]}}, oneOf: [" + bank + ", " + card + "]}", "safe unclassified a; safe unclassified a"},
		{"type moved, and a field lost", "a: {type: object, oneOf: [" + bank + ", " + card + "]}", "a: {oneOf: [" + bank + ", " + strings.Replace(card, ", pan: {type: string}", "", 1) + "]}", "breaking field-removed a.pan"},
		{"numbers respelled", "a: {type: number, minimum: 0, default: 1, enum: [1, 2.5]}", "a: {type: number, minimum: 0.0, default: 1.0, enum: [1.0, 2.50]}", ""},
		{"a bound that binds nothing", "a: {type: string}", "a: {type: string, minLength: 0}", "safe unclassified a"},
		{"encoding", "a: {type: string, contentEncoding: base64}", "a: {type: string, contentEncoding: base32}", "breaking constraints-changed a"},
		{"encoding stated", "a: {type: string}", "a: {type: string, contentMediaType: image/png}", "safe constraints-changed a"},
		{"shape removed", "a: {oneOf: [" + bank + ", " + card + "]}", "a: {oneOf: [" + card + "]}", "breaking alternative-removed a"},
		{"within an alternative", "a: {oneOf: [" + bank + ", " + card + "]}", "a: {oneOf: [" + strings.Replace(card, "string", "integer", 1) + ", " + bank + "]}", "breaking type-changed a.pan"},
		{"alternative deprecated", "a: {oneOf: [" + bank + ", " + card + "]}", "a: {oneOf: [{deprecated: true, " + card[1:] + ", " + bank + "]}", "safe deprecated a"},
		{"items deprecated", "a: {type: array, items: {type: string}}", "a: {type: array, items: {type: string, deprecated: true}}", "safe deprecated a[]"},
		{
			"an item's value means something else",
			"a: {type: array, items: {enum: [x], x-contract: {values: {x: Sent.}}}}",
			"a: {type: array, items: {enum: [x], x-contract: {values: {x: Lost.}}}}", "meaning meaning-changed a",
		},
		{
			"an alternative's value means something else",
			"a: {oneOf: [{type: integer}, {enum: [x], x-contract: {values: {x: Sent.}}}]}",
			"a: {oneOf: [{type: integer}, {enum: [x], x-contract: {values: {x: Lost.}}}]}", "meaning meaning-changed a",
		},
		{"beside a lost reference", "a: {$ref: gone.yaml}", "a: {$ref: gone.yaml}, b: {type: string}", "safe field-added b"},
		{"reference lost", "a: {type: string}", "a: {$ref: gone.yaml}", "breaking undecided a"},
		{"only the verdict sees it", "a: {type: string, not: {const: x}}", "a: {type: string}", "breaking incompatible a"},
		{"only the verdict sees less", "a: {type: string}", "a: {type: string, not: {const: x}}", "safe constraints-changed a"},
		{"tuple reordered", "a: {type: array, items: [{type: string}, {type: integer}]}", "a: {type: array, items: [{type: integer}, {type: string}]}", "breaking incompatible a[]"},
	})
}

func TestJSONSchemaRoots(t *testing.T) {
	const tree = "{type: object, properties: {name: {type: %s}, children: {type: array, items: {$ref: '#'}}}}"
	runSchemas(t, "s.yaml", "%s", []schemaCase{
		{"no longer required", "{properties: {a: {}}, required: [a]}", "{properties: {a: {}}}", "breaking presence-changed a"},
		{"now required", "{properties: {a: {}}}", "{properties: {a: {}}, required: [a]}", "safe presence-changed a"},
		{"added to a closed object", "{properties: {a: {}}, additionalProperties: false}", "{properties: {a: {}, b: {}}, additionalProperties: false}", "breaking field-added b"},
		{"added against the rest", "{properties: {a: {}}, additionalProperties: {type: string}}", "{properties: {a: {}, b: {type: integer}}, additionalProperties: {type: string}}", "breaking field-added b"},
		{"closed", "{properties: {a: {}}}", "{properties: {a: {}}, additionalProperties: false}", "safe content-changed"},
		{"split by allOf", "{properties: {a: {type: string}, b: {}}}", "{allOf: [{properties: {b: {}}}, {properties: {a: {type: string}}}]}", "safe unclassified"},
		{"recursive", fmt.Sprintf(tree, "string"), fmt.Sprintf(tree, "integer"), "breaking type-changed name"},
		{"anything", "true", "{}", ""},
		{"from nothing", "false", "true", "breaking incompatible"},
		{
			"hoisted out of alternatives",
			"{type: object, oneOf: [{properties: {id: {type: string}, a: {}}, required: [id, a]}, {properties: {id: {type: string}, b: {}}, required: [id, b]}]}",
			"{type: object, properties: {id: {type: string}}, required: [id], oneOf: [{properties: {a: {}}, required: [a]}, {properties: {b: {}}, required: [b]}]}", "safe unclassified; safe unclassified; safe unclassified; safe unclassified; safe unclassified id",
		},
	})
}

func TestAvro(t *testing.T) {
	const enum = `{"name": "a", "type": {"type": "enum", "name": "E", "symbols": [%s]%s}}`
	runSchemas(t, "s.avsc", `{"type": "record", "name": "R", "fields": [%s]}`, []schemaCase{
		{"added", ``, `{"name": "a", "type": "string"}`, "safe field-added a"},
		{"removed with a default", `{"name": "a", "type": "string", "default": ""}`, ``, "breaking field-removed a"},
		{"alias", `{"name": "a", "type": "string"}`, `{"name": "site", "aliases": ["a"], "type": "string"}`, "breaking field-renamed a"},
		{"promoted", `{"name": "a", "type": "int"}`, `{"name": "a", "type": "long"}`, "breaking type-changed a"},
		{"nullable", `{"name": "a", "type": "int"}`, `{"name": "a", "type": ["null", "int"], "default": null}`, "breaking null-changed a"},
		{"union reordered", `{"name": "a", "type": ["int", "string"]}`, `{"name": "a", "type": ["string", "int"]}`, "safe order-changed a"},
		{"new symbol", fmt.Sprintf(enum, `"X"`, ""), fmt.Sprintf(enum, `"X", "Y"`, ""), "breaking values-added a"},
		{"new symbol with a default", fmt.Sprintf(enum, `"X"`, `, "default": "X"`), fmt.Sprintf(enum, `"X", "Y"`, `, "default": "X"`), "safe values-added a"},
		{"default comes too late", fmt.Sprintf(enum, `"X"`, ""), fmt.Sprintf(enum, `"X", "Y"`, `, "default": "X"`), "breaking values-added a"},
		{"unit", `{"name": "a", "type": {"type": "long", "logicalType": "timestamp-millis"}}`, `{"name": "a", "type": {"type": "long", "logicalType": "timestamp-micros"}}`, "breaking type-changed a"},
		{"record renamed", `{"name": "a", "type": {"type": "record", "name": "A", "fields": []}}`, `{"name": "a", "type": {"type": "record", "name": "B", "fields": []}}`, "breaking incompatible a"},
		{"doc", `{"name": "a", "type": "int", "doc": "Grams."}`, `{"name": "a", "type": "int", "doc": "Kilograms."}`, "meaning reworded a"},
	})
}

func TestAvroNamespace(t *testing.T) {
	runSchemas(t, "s.avsc", `{"type": "record", %s, "fields": []}`, []schemaCase{
		{"moved", `"name": "R", "namespace": "a"`, `"name": "R", "namespace": "b"`, "breaking schema-changed"},
		{"respelled", `"name": "R", "namespace": "a"`, `"name": "a.R"`, ""},
	})
}

func TestABreakThatOnlyTheVerdictSeesIsAtItsField(t *testing.T) {
	before := edited(t, depot, "site: {type: string}", "site: {type: string, not: {const: x}}")
	if changes := changesOf(compare(t, before, depot)); len(changes) != 1 || changes[0].At.Line != 19 || !changes[0].Fails {
		t.Errorf("got %+v", changes)
	}
	waived := edited(t, depot, "site: {type: string}", "site: {type: string, x-contract: {waive: [{rule: breaking-change, reason: Agreed.}]}}")
	if report := compare(t, before, waived); report.Failed() {
		t.Errorf("the field's waiver does not count: %+v", changesOf(report))
	}
}

func TestProtobuf(t *testing.T) {
	runSchemas(t, "s.proto", "syntax = \"proto3\";\nmessage M {\n%s\n}", []schemaCase{
		{"added", "string a = 1;", "string b = 2; string a = 1;", "safe field-added b"},
		{"removed", "string a = 1; string b = 2;", "string a = 1; reserved 2;", "breaking field-removed b; safe reservation-changed"},
		{"renamed", "string a = 1;", "string site = 1;", "breaking field-renamed a"},
		{"renumbered", "string a = 1;", "string a = 2;", "breaking number-changed a"},
		{"number reused", "string a = 1;", "int32 b = 1;", "breaking field-removed a; breaking field-added b"},
		{"widened", "int32 a = 1;", "int64 a = 1;", "breaking type-changed a"},
		{"repeated", "string a = 1;", "repeated string a = 1;", "breaking type-changed a"},
		{"new value", "enum E { X = 0; } E a = 1;", "enum E { X = 0; Y = 1; } E a = 1;", "breaking values-added a"},
		{"values renumbered", "enum E { X = 0; Y = 1; } E a = 1;", "enum E { X = 0; Y = 2; } E a = 1;", "breaking incompatible a"},
		{"name in JSON", "string site_id = 1;", `string site_id = 1 [json_name = "site"];`, "breaking field-renamed site_id"},
		{"usual name in JSON", "string site_id = 1;", `string site_id = 1 [json_name = "siteId"];`, ""},
		{"keys", "map<string, string> a = 1;", "map<int32, string> a = 1;", "breaking constraints-changed a"},
		{"message renamed", "message A { string x = 1; } A a = 1;", "message B { string x = 1; } B a = 1;", "safe type-renamed a"},
		{"out of a oneof", "oneof o { string a = 1; string b = 2; }", "string a = 1; string b = 2;", "breaking oneof-changed a; breaking oneof-changed b"},
		{"comment", "// Grams.\nint32 a = 1;", "// Kilograms.\nint32 a = 1;", "meaning reworded a"},
		{"beside a missing import", "other.Money a = 1;", "other.Money a = 1; string b = 2;", "safe field-added b"},
	})
}

func TestFormatChanged(t *testing.T) {
	report := compareSchemas(schemaIn("s.yaml", "type: object"), schemaIn("s.avsc", `{"type": "record", "name": "R", "fields": []}`))
	expect(t, changesOf(report), "breaking schema-changed")
	if report.Backward.Answer != catalog.No || report.Forward.Answer != catalog.No {
		t.Errorf("the verdicts are %v and %v", report.Backward, report.Forward)
	}
}

// Each level holds the next twice, so that a table of it is cut long before the last.
func TestBreakBeyondACutTable(t *testing.T) {
	const levels = 60
	var text strings.Builder
	text.WriteString("$ref: '#/definitions/t0'\ndefinitions:\n")
	for i := range levels {
		fmt.Fprintf(&text, "  t%d: {properties: {l: {$ref: '#/definitions/t%d'}, r: {$ref: '#/definitions/t%[2]d'}}}\n", i, i+1)
	}
	fmt.Fprintf(&text, "  t%d: {properties: {keep: {}%%s}}\n", levels)
	old := schemaIn("s.yaml", fmt.Sprintf(text.String(), ", gone: {}"))
	report := compareSchemas(old, schemaIn("s.yaml", fmt.Sprintf(text.String(), "")))
	if !catalog.Rows(old, nil).Cut || report.Counts.Breaking == 0 || report.Counts.Total() > 1000 {
		t.Errorf("got %+v", report.Counts)
	}
}

func TestALargeReviewKeepsItsVerdictsAndTheWitnessesOfBreaks(t *testing.T) {
	events := func(count int, fields string) *catalog.Snapshot {
		text := "-- a.yaml --\nasyncapi: 2.6.0\ninfo: {title: A, version: 1.0.0}\nchannels:\n"
		for i := range count {
			text += fmt.Sprintf("  c%d: {subscribe: {message: {payload: {properties: {%s}}}}}\n", i, fields)
		}
		return loadtest.Snapshot(t, text)
	}
	for count, explained := range map[int]bool{change.MaxExplained: true, change.MaxExplained + 1: false} {
		e := change.Compare(events(count, "id: {type: integer}"), events(count, "id: {type: number}, note: {type: string}"), today).Events[0]
		if e.Backward.Answer != catalog.No || e.Backward.Declared != catalog.Yes || (e.Backward.Counterexample != "") != explained || e.Forward.Counterexample == "" {
			t.Errorf("of %d events: backward %+v, forward %+v", count, e.Backward, e.Forward)
		}
	}
}
