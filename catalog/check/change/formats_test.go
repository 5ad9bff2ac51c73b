package change_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/check/change"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema"
)

func compareFiles(name, before, after string) []change.Change {
	definitions := func(text string) []schema.Definition {
		files := documenttest.Parse("-- " + name + " --\n" + text + "\n")
		return schema.Definitions(files, files.Open(name))
	}
	return changesOf(change.SchemaFiles(definitions(before), definitions(after), today))
}

func TestProtobufChangesBeyondTheFieldTable(t *testing.T) {
	for _, test := range []struct{ name, before, after, want string }{
		{"a reserved number is used", "reserved 2 to 4;", "reserved 2, 4; string b = 3;", "breaking reservation-changed b"},
		{"a reserved name is used", `reserved "b";`, "string b = 3;", "breaking reservation-changed b"},
		{"a reservation is given up", "reserved 2 to 9;", "reserved 2 to 8;", "breaking reservation-changed"},
		{"a reservation is respelled", "reserved 2 to 3;", "reserved 3, 2;", "safe unclassified message M.reserved"},
		{"a reservation is added", "", `reserved "b";`, "safe reservation-changed"},
		{"an enum uses a reserved number", "E e = 2; enum E { A = 0; reserved 1; }", "E e = 2; enum E { A = 0; B = 1; }",
			"breaking reservation-changed e; breaking values-added e"},
		{"optional is dropped", "optional int32 b = 2;", "int32 b = 2;", "breaking presence-changed b"},
		{"optional is added", "int32 b = 2;", "optional int32 b = 2;", "safe presence-changed b"},
		{"a message is always optional", "optional M b = 2;", "M b = 2;", "safe unclassified message M.b"},
		{"a oneof gains a member", "oneof o { bool b = 2; }", "oneof o { bool b = 2; bool c = 3; }", "breaking alternative-added c"},
		{"a renamed oneof gains a member", "oneof o { bool b = 2; }", "oneof p { bool b = 2; bool c = 3; }", "breaking alternative-added c; safe oneof-changed b"},
		{"a whole oneof is new", "", "oneof o { bool b = 2; bool c = 3; }", "safe field-added b; safe field-added c"},
		{"a field leaves its oneof", "oneof o { bool b = 2; bool c = 3; }", "oneof o { bool b = 2; } optional bool c = 3;", "breaking oneof-changed c"},
		{"within the items of a list", "repeated N n = 2; message N { reserved 1; }", "repeated N n = 2; message N { bool b = 1; }", "breaking reservation-changed n[].b"},
		{"a type is renamed", "N n = 2; message N {}", "O n = 2; message O {}", "safe type-renamed n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			const file = `syntax = "proto3"; package yard; message M { string a = 1; %s }`
			expect(t, compareFiles("m.proto", fmt.Sprintf(file, test.before), fmt.Sprintf(file, test.after)), test.want)
		})
	}
}

func TestTwoProtobufFilesAreComparedWhole(t *testing.T) {
	const file = `syntax = "proto3"; package yard;
message Site { string code = 1; }
message Arrived { Site at = 1; int32 tons = 2; }
message Left { bool late = 1; }
message Ping { Pong next = 1; } message Pong { Ping next = 1; float delay = 2; }
enum Unused { NONE = 0; }`
	for _, test := range []struct{ old, now, want string }{
		{"int32 tons", "string tons", "breaking type-changed tons"},
		{"bool late", "string late", "breaking type-changed late"},
		{"string code", "bool code", "breaking type-changed at.code"},
		{"float delay", "string delay", "breaking type-changed next.delay"},
		{"NONE = 0;", "NONE = 0; SOME = 1;", "breaking values-added"},
		{"message Left { bool late = 1; }", "", "breaking event-removed"},
		{"message Site", "message Aside {} message Site", "safe event-added"},
		{"package yard", "package dock", strings.Repeat("breaking schema-changed; ", 3) + "breaking schema-changed"},
	} {
		t.Run(test.old, func(t *testing.T) {
			expect(t, compareFiles("m.proto", file, edited(t, file, test.old, test.now)), test.want)
		})
	}
}

func TestANewMemberOfAOneofHitsThoseWhoReadTheOthers(t *testing.T) {
	publisher := edited(t, textBefore(depot, "        payload:")+textFrom(depot, "      #messages"),
		"#message\n", "payload: {$ref: scan.proto}\n") +
		subscriber("billing", "uses: [locker]", shared) + subscriber("stats", "uses: [id]", shared) +
		"-- depot/scan.proto --\nsyntax = \"proto3\"; message Scan { string id = 1; oneof to { string locker = 2; } }\n"
	changes := changesOf(compare(t, publisher, edited(t, publisher, "locker = 2;", "locker = 2; string shop = 3;")))
	expect(t, changes, "breaking alternative-added shop")
	if hits := changes[0].Subscribers; len(hits) != 1 || hits[0].Service != "billing" {
		t.Errorf("it hits %+v, want billing alone", hits)
	}
}

func TestAvroChangesBeyondTheFieldTable(t *testing.T) {
	card := func(namespace string) string {
		return `{"type":"record","name":"Card","namespace":"` + namespace + `","fields":[]}`
	}
	connect := func(attributes string) string { return `{"type":"string",` + attributes + `}` }
	parameters := func(members string) string { return connect(`"connect.parameters":{` + members + `}`) }
	for _, test := range []struct{ name, before, after, want string }{
		{"a union's member moves", `["null",` + card("a") + `]`, `["null",` + card("b") + `]`, "breaking type-renamed f"},
		{"another record moves", card("a"), card("b"), "safe type-renamed f"},
		{"a union's members swap", `["int","string"]`, `["string","int"]`, "safe order-changed f"},
		{"symbols swap", `{"type":"enum","name":"E","symbols":["A","B"]}`, `{"type":"enum","name":"E","symbols":["B","A"]}`, "safe order-changed f"},
		{"connect.name changes", connect(`"connect.name":"a.Date"`), connect(`"connect.name":"a.Time"`), "breaking constraints-changed f"},
		{"connect.name is dropped", connect(`"connect.name":"a.Date"`), `"string"`, "breaking constraints-changed f"},
		{"connect.name is stated", `"string"`, connect(`"connect.name":"a.Date"`), "safe constraints-changed f"},
		{"the scale changes", parameters(`"scale":"2"`), parameters(`"scale":"3"`), "breaking constraints-changed f"},
		{"a value is allowed", parameters(`"allowed":"a,b"`), parameters(`"allowed":"a,b,c"`), "breaking constraints-changed f"},
		{"a value is dropped", parameters(`"allowed":"a,b"`), parameters(`"allowed":"b"`), "safe constraints-changed f"},
		{"a column grows", parameters(`"__debezium.source.column.length":"8"`), parameters(`"__debezium.source.column.length":"9"`), "safe constraints-changed f"},
	} {
		t.Run(test.name, func(t *testing.T) {
			const file = `{"type":"record","name":"R","fields":[{"name":"f","type":%s}]}`
			expect(t, compareFiles("r.avsc", fmt.Sprintf(file, test.before), fmt.Sprintf(file, test.after)), test.want)
		})
	}
}

func TestDroppingOneOfManyAlternativesIsDecided(t *testing.T) {
	choice := func(alternative string, count int) string {
		alternatives := make([]string, count)
		for i := range alternatives {
			alternatives[i] = fmt.Sprintf(alternative, i)
		}
		return `{"properties": {"f": {"oneOf": [` + strings.Join(alternatives, ",") + `]}}}`
	}
	const constant = `{"const": "c%d", "title": "A country"}`
	expect(t, compareFiles("s.json", choice(constant, 250), choice(constant, 249)), "safe values-removed f")
	expect(t, compareFiles("s.json", choice(constant, 249), choice(constant, 250)), "breaking values-added f")

	const tagged = `{"type": "object", "required": ["kind"], "properties": {"kind": {"const": %d}}}`
	read := func(count int) []schema.Definition {
		return []schema.Definition{{Schema: schemaIn("s.json", choice(tagged, count)), Standalone: true}}
	}
	if got := change.SchemaFiles(read(250), read(249), today).Forward.Words(); got != "yes" {
		t.Errorf("old readers of 250 tagged objects read 249: %s", got)
	}
}

func TestAProtobufExtensionIsPartOfThePayload(t *testing.T) {
	const file = `-- yard/box_sent.proto --
syntax = "proto2"; package yard; import "google/protobuf/descriptor.proto";
message BoxSent { optional string a = 1; extensions 100 to 200; }
extend BoxSent { optional string note = 100; }
extend google.protobuf.FieldOptions { optional string unit = 5000; }
`
	for _, test := range []struct{ old, now, want string }{
		{"string note", "int32 note", "breaking unclassified extend BoxSent.note"},
		{"note = 100;", "note = 100; optional bool late = 101;", "safe unclassified extend BoxSent.late"},
		{"string unit", "int32 unit", "safe unclassified extend google.protobuf.FieldOptions.unit"},
	} {
		expect(t, changesOf(compare(t, file, edited(t, file, test.old, test.now))), test.want)
	}
}

func TestAnAvroKeyKeepsItsBytes(t *testing.T) {
	const fields = `{"name":"a","type":"int"},{"name":"b","type":"int"}`
	const files = `-- cars-value.avsc --
{"type":"record","name":"CarSold","fields":[]}
-- cars-key.avsc --
{"type":"record","name":"Key","fields":[` + fields + `,{"name":"e","type":{"type":"enum","name":"E","symbols":["A","B"]}}]}
`
	for _, test := range []struct{ old, now, want string }{
		{fields, `{"name":"b","type":"int"},{"name":"a","type":"int"}`, "breaking order-changed bindings.kafka.key"},
		{`"A","B"`, `"B"`, "breaking values-removed bindings.kafka.key.e"},
	} {
		expect(t, changesOf(compare(t, files, edited(t, files, test.old, test.now))), test.want)
	}
}
