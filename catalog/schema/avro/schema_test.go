package avro_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/avro"
)

// read reads the first file of an archive, or its member "payload" if it has one.
func read(archive string) *avro.Schema {
	files := documenttest.Parse(archive)
	files.AvroNames = avro.Names
	root := files.Open(strings.Fields(archive)[1]).Root
	if payload := root.Get("payload"); payload != nil {
		root = payload
	}
	return avro.Read(files, root)
}

func parse(schema string) *avro.Schema { return read("-- s.avsc --\n" + schema) }

func recordOf(fields string) string { return `{"type":"record","name":"R","fields":[` + fields + `]}` }

func rows(s *avro.Schema) (lines []string) {
	for _, row := range catalog.Rows(s, nil).Rows {
		line := row.Path + ": " + row.Type.Label()
		for _, mark := range []struct {
			is   bool
			text string
		}{
			{row.Type.Format != "", row.Type.Format}, {row.Required, "required"}, {row.MayBeNull(), "nullable"},
			{row.Default != "", "=" + string(row.Default)}, {row.Repeats != nil, "repeats"}, {row.Personal(), "personal"},
			{row.Contract != nil && row.Contract.Deprecated, "deprecated"}, {row.Description != "", "// " + row.Description},
		} {
			if mark.is {
				line += " " + mark.text
			}
		}
		lines = append(lines, line)
	}
	return lines
}

const parcel = `{"type":"record","name":"Parcel","namespace":"depot","fields":[
{"name":"id","type":{"type":"string","logicalType":"uuid"},"doc":"On the label."},
{"name":"at","type":{"type":"long","logicalType":"timestamp-millis"}},
{"name":"from","type":{"type":"record","name":"Site","doc":"A place.","fields":[{"name":"code","type":"string"}]}},
{"name":"to","type":["null","Site"],"default":null},
{"name":"stops","type":{"type":"array","items":"depot.Site"},"default":[]},
{"name":"size","type":{"type":"enum","name":"Size","symbols":["S","L"]},"default":"S","deprecated":true},
{"name":"email","type":["null","string"],"x-contract":{"personalData":true}},
{"name":"tags","type":{"type":"map","values":["int","string"]},"default":{}},
{"name":"inner","type":["null","Parcel"],"default":null}]}`

func TestFieldsAreDisplayed(t *testing.T) {
	s := parse(parcel)
	want := []string{
		"id: string uuid required // On the label.",
		"at: long timestamp-millis required",
		"from: Site required // A place.", "from.code: string required",
		"to: Site nullable =null // A place.", "to.code: string required",
		"stops: array of Site required =[]", "stops[].code: string required",
		`size: enum required ="S" deprecated`,
		"email: string nullable personal",
		"tags: map of int or string required ={}",
		"inner: Parcel nullable =null repeats",
	}
	if diff := cmp.Diff(want, rows(s)); diff != "" || len(s.Findings()) > 0 {
		t.Error(diff, s.Findings())
	}
	if s.FullName() != "depot.Parcel" || s.Root().Content != catalog.Closed {
		t.Errorf("root is %s, %v", s.FullName(), s.Root().Content)
	}
}

func TestSchemaIsReadInlineQuotedOrByReference(t *testing.T) {
	const others = `
-- a/list.avsc --
[{"type":"enum","name":"x.Role","symbols":["A"]},
 {"type":"record","name":"User","namespace":"x","fields":[{"name":"role","type":"Role"},{"name":"home","type":"geo.Site"},
  {"name":"pet","type":{"type":"record","name":"Pet","fields":[{"name":"role","type":"Role"}]}}]}]
-- a/geo/site.avsc --
{"type":"record","name":"geo.Site","fields":[{"name":"near","type":"int"}]}
-- b/site.avsc --
{"type":"record","name":"geo.Site","fields":[{"name":"far","type":"int"}]}
-- a/protocol.avpr --
{"protocol":"P","namespace":"p","types":[{"type":"record","name":"Q","fields":[{"name":"n","type":"int"}]}]}`
	const user = "x.User role home home.near pet pet.role"
	for payload, want := range map[string]string{
		`{$ref: "list.avsc#/User"}`:            user,
		`{$ref: "list.avsc#User"}`:             user,
		`{$ref: "list.avsc#x.User"}`:           user,
		`{$ref: "list.avsc#/1"}`:               user,
		`x.User`:                               user,
		`{$ref: "list.avsc#/1/fields/2/type"}`: "x.Pet role",
		`{$ref: "protocol.avpr#Q"}`:            "p.Q n",
		`'{"type":"record","name":"T","fields":[{"name":"n","type":"int"}]}'`:                                          "T n",
		`{type: record, name: T, fields: [{name: n, type: [null, {$ref: geo/site.avsc}]}, {name: m, type: geo.Site}]}`: "T n n.near m m.near",
	} {
		s := read("-- a/api.yaml --\npayload: " + payload + others)
		got := s.FullName()
		for _, row := range catalog.Rows(s, nil).Rows {
			got += " " + row.Path
		}
		if got != want || len(s.Findings()) > 0 {
			t.Errorf("%s gives %q, want %q; %v", payload, got, want, s.Findings())
		}
	}
	files := documenttest.Parse(others)
	files.AvroNames = avro.Names
	list := files.Open("a/list.avsc")
	if diff := cmp.Diff([]string{"x.Pet", "x.Role", "x.User"}, avro.Names(list)); diff != "" {
		t.Error(diff)
	}
	declared := avro.Declared(files, list)
	if len(declared) != 2 || fmt.Sprint(declared[1].Files()) != "[a/list.avsc a/geo/site.avsc]" {
		t.Errorf("declared %v", declared)
	}
}

func TestEachFaultIsOneFinding(t *testing.T) {
	for fields, want := range map[string]string{
		`{"name":"a","type":"int","default":"x"}`:                                 "error: The default of the field a is not valid. The value must be int",
		`{"name":"a","type":"string","default":null}`:                             "error: The default of the field a is not valid",
		`{"name":"a","type":["string","null"],"default":null}`:                    "warning: The default of the field a is not of the union's first type",
		`{"name":"ok","type":"int"}`:                                              `error: The record R has the field "ok" twice`,
		`{"name":"a-b","type":"int"}`:                                             `error: The field name "a-b" must start`,
		`{"type":"int"}`:                                                          "error: A field of the record R has no name",
		`{"name":"a"}`:                                                            `error: The field a has no "type"`,
		`{"name":"a","type":"Gone"},{"name":"b","type":"Gone","default":1}`:       `error: The type "Gone" is not one of Avro's`,
		`{"name":"a","type":"array","items":"int"}`:                               `error: The type "array" needs a definition`,
		`{"name":"a","type":["int","int"]}`:                                       "error: The union holds int twice",
		`{"name":"a","type":["int",["long"]]}`:                                    "error: A union may not hold another",
		`{"name":"a","type":{"type":"fixed","name":"F"}}`:                         "error: The fixed F needs a size",
		`{"name":"a","type":{"type":"enum","name":"E"}}`:                          "error: The enum E needs a list of symbols",
		`{"name":"a","type":{"type":"enum","name":"R","symbols":[]}}`:             "error: The type R is defined a second time",
		`{"name":"a","type":{"type":"int","logicalType":"timestamp-millis"}}`:     "warning: The logical type timestamp-millis belongs on long",
		`{"name":"a","type":{"$ref":"gone.avsc"}}`:                                `error: The reference "gone.avsc" leads nowhere`,
		`{"name":"a","type":{"type":"array","items":{"$ref":"#/fields/1/type"}}}`: "error: The schema is past the limit",
	} {
		s := parse(recordOf(`{"name":"ok","type":"int"},` + "\n" + fields))
		found := s.Findings()
		if len(found) != 1 || found[0].Line != 2 || !strings.HasPrefix(string(found[0].Severity)+": "+found[0].Message, want) {
			t.Errorf("%s gives %v, want %s", fields, found, want)
		}
		if s.Root().Fields[0].Name != "ok" {
			t.Errorf("%s hides the good field", fields)
		}
	}
}

func TestQuotedSchemaPositionsAreFileLines(t *testing.T) {
	s := read("-- api.yaml --\na: 1\npayload: |\n  {\"type\":\"record\",\"name\":\"R\",\"fields\":[\n  {\"name\":\"a\",\"type\":\"nope\"}]}\n")
	if found := s.Findings(); len(found) != 1 || found[0].File != "api.yaml" || found[0].Line != 4 {
		t.Errorf("findings: %v", found)
	}
}

func TestANamespaceWithAnEmptyPartIsReported(t *testing.T) {
	for name, reported := range map[string]bool{"depot.Seal": false, ".Seal": false, "..Seal": true, ".depot.Seal": true, "depot..Seal": true} {
		findings := parse(`{"type":"fixed","name":"` + name + `","size":2}`).Findings()
		if (len(findings) > 0) != reported {
			t.Errorf("%s has the findings %v", name, findings)
		}
	}
}

func TestTheDownloadNamesAPayloadThatHasNoName(t *testing.T) {
	for namespace, want := range map[string]string{`""`: "Payload", "depot": "depot.Payload"} {
		download, err := read("-- a.yaml --\npayload: {type: record, namespace: " + namespace + ", fields: [{name: id, type: int}]}").Bundle()
		if again := parse(string(download.Content)); err != nil || again.FullName() != want || len(again.Findings()) > 0 {
			t.Errorf("got %s and %v", download.Content, err)
		}
	}
}
