package bare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/schema/avro"
)

func candidates(archive string) (all []*bare.Candidate) {
	files := documenttest.Parse(archive)
	files.AvroNames = avro.Names
	for _, name := range files.Find(document.Symbol{Kind: document.Folder, Name: "."}) {
		if file := files.Open(name); bare.Is(file) {
			all = append(all, bare.Read(files, file))
		}
	}
	return all
}

func unused(string) bool { return false }

// summary returns "home/name@version on topic" for each event, and "type name" for all else.
func summary(parts []*catalog.Part) (lines []string) {
	for _, part := range parts {
		for _, m := range part.Messages {
			line := strings.TrimSuffix(m.HomeService+"/"+m.Name+"@"+m.Contract.Version.Get(), "@")
			for _, route := range m.Routes {
				line += " on " + route.Address
			}
			lines = append(lines, line)
		}
		for _, t := range part.Types {
			lines = append(lines, "type "+t.Name)
		}
	}
	slices.Sort(lines)
	return lines
}

func file(name, content string) string { return "-- " + name + " --\n" + content + "\n" }

func object(more string) string {
	return `{"type": "object", "properties": {"id": {"type": "string"}` + more + `}}`
}

func record(name, fieldType string) string {
	return fmt.Sprintf(`{"type": "record", "name": %q, "fields": [{"name": "f", "type": %q}]}`, name, fieldType)
}

var layouts = map[string]struct {
	archive string
	events  int
	want    []string
}{
	"a lone schema": {file("reading.json", `{"$schema": "http://json-schema.org/draft-07/schema#", "type": "array"}`), 1, []string{"/reading"}},
	"a folder to each schema": {
		file("yard/tick/tick.4.schema.json", object("")) + file("yard/main/main.1.schema.json", object("")) +
			file("yard/GateOpened/GateOpened.json", object("")) + file("docks/docks.json", object("")),
		4, []string{"docks/docks", "yard/GateOpened", "yard/main@1", "yard/tick@4"}},
	"names that only start as a part's": {
		file("BaseRateChangedEvent.avsc", record("BaseRateChangedEvent", "int")) + file("BaseEvent.avsc", record("BaseEvent", "int")),
		1, []string{"/BaseRateChangedEvent", "type BaseEvent"}},
	"an event's id in place of a telling name": {
		file("yard.proto", `syntax = "proto3"; message GateOpened {} message TorZu { string event_id = 1; string tor = 2; }
			message TideData { string occurred_at = 1; int32 height = 2; } message Huelle { string event_id = 1; bytes data = 2; }`),
		3, []string{"/GateOpened", "/TideData", "/TorZu", "type Huelle"}},
	"a file of events": {
		file("yard/v1/event.proto", `syntax = "proto3"; package yard.v1; message GateOpened {} message Tick {}`) +
			file("dock/berth_events.proto", `syntax = "proto3"; package dock; message ShipDocked {} message Swell {}`),
		4, []string{"dock/ShipDocked", "dock/Swell", "yard/GateOpened@1", "yard/Tick@1"}},
	"events grouped in a message": {
		file("gate.proto", `syntax = "proto3"; package yard.v2; message Gate { message Opened { By by = 1; } message Closed {} message By { string id = 1; } }`),
		2, []string{"type Gate.By", "yard/Gate.Closed@2", "yard/Gate.Opened@2"}},
	"captured rows": {
		file("envelope.avsc", `{"type": "record", "name": "Envelope", "namespace": "db.yard.gates", "fields": [
			{"name": "before", "type": "int"}, {"name": "after", "type": "int"}, {"name": "op", "type": "string"}]}`) +
			file("key.avsc", record("Key", "int")),
		1, []string{"db.yard.gates/db.yard.gates", "type Key"}},
	"the root says which definitions are events": {
		file("hooks.json", `{"oneOf": [{"$ref": "#/$defs/gate"}, {"$ref": "#/$defs/ping"}], "$defs": {
			"gate": {"oneOf": [{"$ref": "#/$defs/gate_opened"}, {"$ref": "#/$defs/gate_closed"}, {"$ref": "#/$defs/gate"}]},
			"gate_opened": `+object("")+`, "gate_closed": `+object("")+`, "ping": `+object("")+`, "step_finished": `+object("")+`}}`),
		3, []string{"/gate_closed", "/gate_opened", "/ping", "type hooks"}},
	"a folder of versions": {
		file("yard/events/GateOpened/1.9.0.json", object("")) + file("yard/events/GateOpened/1.10.0.json", object("")) +
			file("yard/events/Heartbeat/v2/schema.json", object("")),
		2, []string{"yard/GateOpened@1.10.0", "yard/GateOpened@1.9.0", "yard/Heartbeat@2"}},
	"actions beside common": {
		file("schemas/gate/opened.schema.json", object(`, "by": {"$ref": "../common/user.schema.json"}`)) +
			file("schemas/gate/lock.schema.json", object(`, "action": {"const": "lock"}`)) +
			file("schemas/dock/opened.schema.json", object("")) + file("schemas/ping/event.schema.json", object("")) +
			file("schemas/common/user.schema.json", object("")) + file("schemas/common/spare.schema.json", object("")),
		4, []string{"/dock.opened", "/gate.lock", "/gate.opened", "/ping", "type spare", "type user"}},
	"registry subjects": {
		file("gates-value.avsc", record("yard.Gate", "yard.Site")) + file("gates-key.avsc", record("yard.GateOpened", "string")) +
			file("old-gates-value.avsc", record("yard.Gate", "yard.Site")) + file("site.avsc", record("yard.Site", "string")),
		1, []string{"type GateOpened", "type Site", "yard/Gate on gates on old-gates"}},
	"one record name for all events": {
		file("a.avsc", record("com.example.yard.gate.opened.v1.Event", "string")) + file("b.avsc", record("com.example.yard.gate.opened.v2.Event", "int")),
		1, []string{"com.example.yard/com.example.yard.gate.opened@1", "com.example.yard/com.example.yard.gate.opened@2"}},
	"a list of Avro types": {
		file("all.avsc", "["+record("yard.Site", "string")+","+record("yard.Reading", "yard.Site")+"]"), 1, []string{"type Site", "yard/Reading"}},
	"type constants": {
		file("events/a.json", object(`, "type": {"const": "com.example.gate.opened.v3"}`)) + file("profile.json", object("")) + file("draft.json", object("")) +
			file("parts/card.json", object(`, "type": {"const": "card"}`)) + file("parts/cash.json", object("")),
		1, []string{"com.example/com.example.gate.opened@3", "type card", "type cash", "type draft", "type profile"}},
	"an index of events": {
		file("all.json", `{"oneOf": [{"$ref": "gate-opened.json"}, {"$ref": "gate-shut.json"}]}`) +
			file("gate-opened.json", object("")) + file("gate-shut.json", object("")) + file("values.schema.json", object("")),
		2, []string{"/gate-opened", "/gate-shut", "type all", "type values"}},
	"a home from $id": {
		file("anywhere/GateOpenedV2.json", `{"$id": "https://example.com/schemas/yard/gate-opened", "properties": {"id": {"type": "string"}}}`),
		1, []string{"yard/GateOpened@2"}},
	"Protobuf": {
		file("yard/v1/yard.proto", `syntax = "proto3"; package yard.v1; import "money.proto";
			message GateOpened { money.Money fee = 1; } message GateShut {} message Spare { string a = 1; }
			message Envelope { oneof event { GateOpened opened = 1; GateShut shut = 2; } }
			message ListOpenedRequest {} message Tick { option (acme.event_type) = "tick"; }`) +
			file("third_party/money.proto", `syntax = "proto3"; package money; message Money {} message RateChanged {}`),
		3, []string{"type Envelope", "type ListOpenedRequest", "type Money", "type RateChanged", "type Spare", "yard/GateOpened@1", "yard/GateShut@1", "yard/Tick@1"}},
	"renderings of one version": {
		file("yard/tick/1.0.0.json", object("")) + file("yard/tick/current.yaml", "$id: /yard/tick/1.0.0\nproperties: {id: {type: string}}") +
			file("fragment/site/1.0.0.json", object("")) + file("event.json", object("")),
		1, []string{"type event", "type site", "yard/tick@1.0.0"}},
	"a monorepo": {
		file("charts/app/values.schema.json", object("")) + file("web/tsconfig.schema.json", object("")) + file("web/.lintrc.json", object("")) +
			file("api/openapi.yaml", "openapi: 3.0.0") + file("api/schemas/Gate.json", object("")) + file("api/events/Tick.json", object("")) +
			file("app/testdata/site.avsc", record("Site", "string")) + file("app/OpenRequest.json", object("")) +
			file("rpc/gates.proto", `syntax = "proto3"; service Gates { rpc Get(Id) returns (Id); } message Id {}`) +
			file("rpc/model.proto", `syntax = "proto3"; message Lane {}`) +
			file("rpc/events.proto", `syntax = "proto3"; message GateShut {} message Alarm {}`),
		3, []string{"/Tick", "rpc/Alarm", "rpc/GateShut", "type .lintrc", "type Gate", "type Id", "type Lane", "type OpenRequest", "type Site", "type tsconfig", "type values"}},
	"events among definitions": {
		file("yard/all.json", `{"oneOf": [{"$ref": "#/$defs/GateOpened"}, {"$ref": "#/$defs/GateShutV2"}],
			"$defs": {"GateOpened": `+object("")+`, "GateShutV2": `+object("")+`, "Site": `+object("")+`}}`),
		2, []string{"type all", "yard/GateOpened", "yard/GateShut@2"}},
	"a registry's export": {
		file("gates-value.json", fmt.Sprintf(`{"id": 7, "schema": %q}`, record("yard.Gate", "string"))), 1, []string{"yard/Gate on gates"}},
	"a lone chart":   {file("app/values.schema.json", object("")), 0, []string{"type values"}},
	"a lone service": {file("a.proto", `syntax = "proto3"; service S { rpc Get(Id) returns (Id); } message Id {}`), 0, []string{"type Id"}},
	"an Iglu registry": {
		file("a/jsonschema/1-0-2", `{"self": {"vendor": "com.example", "name": "gate_pass", "format": "jsonschema", "version": "1-0-2"}, "type": "object"}`) +
			file("com.example/site_context/jsonschema/1-0-0", object("")),
		1, []string{"com.example/gate_pass@1.0.2", "type site_context"}},
	"titles that are paths": {
		file("yard/gate/event/1.0.0.json", `{"title": "yard/gate/event", "properties": {"a": {"type": "string"}}}`) +
			file("test/event/1.0.0.json", `{"title": "test/event", "properties": {"a": {"type": "string"}}}`) +
			file("test/event/current.yaml", "{title: test/event, $id: /test/event/1.0.0, properties: {b: {type: string}}}"),
		2, []string{"test/test/event@1.0.0", "yard/yard/gate/event@1.0.0"}},
	"records that a tool has named": {
		file("gates-value.avsc", record("io.tool.ConnectDefault", "string")) + file("docks-value.avsc", record("io.tool.ConnectDefault", "int")) +
			file("docks_key.avsc", record("DockId", "int")),
		2, []string{"/docks on docks", "/gates on gates", "type DockId"}},
	"namesakes that differ": {
		file("a/x.avsc", record("yard.GateOpened", "string")) + file("b/x.avsc", record("yard.GateOpened", "int")),
		2, []string{"yard/GateOpened", "yard/GateOpened"}},
}

func TestEventsOfRepositoryLayouts(t *testing.T) {
	for name, layout := range layouts {
		parts := bare.Classify(candidates(layout.archive), unused, &catalog.Config{})
		if diff := cmp.Diff(layout.want, summary(parts)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		keys := map[string]bool{}
		for _, part := range parts {
			for _, m := range part.Messages {
				keys[m.Key] = true
			}
		}
		if len(keys) != layout.events {
			t.Errorf("%s has the keys %v, want %d", name, keys, layout.events)
		}
	}
}

func TestOrderAndRepetitionChangeNothing(t *testing.T) {
	for name, layout := range layouts {
		if all := candidates(layout.archive); !strings.Contains(layout.archive, "-value") {
			rapid.Check(t, func(t *rapid.T) {
				got := summary(bare.Classify(rapid.Permutation(all).Draw(t, "order"), unused, &catalog.Config{}))
				if !slices.Equal(got, layout.want) {
					t.Fatalf("%s: got %v, want %v", name, got, layout.want)
				}
			})
		}
	}
}

func TestContractsAndConfigurationOverrule(t *testing.T) {
	all := candidates(file("a-opened.json", object("")) + file("b-opened.json", object("")) + file("common/c.json", object("")))
	config := &catalog.Config{EventSchemas: catalog.Patterns{"common"}, TypeSchemas: catalog.Patterns{"b-*"}}
	got := summary(bare.Classify(all, func(file string) bool { return file == "a-opened.json" }, config))
	if want := []string{"/c", "type a-opened", "type b-opened"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestContractImpliedBySchema(t *testing.T) {
	all := candidates(file("gate.schema.yaml", `
title: Gate opened
description: A gate has opened.
x-contract: {owner: gates, version: 1.10}
required: [id]
properties: {id: {type: string}}
examples: [{id: own}]`) + file("samples/gate_opened.json", `{"id": "sample"}`) + file("samples/gate.json", `{"other": 1}`))
	m := bare.Classify(all, unused, &catalog.Config{})[0].Messages[0]
	got := []string{m.Title, m.Description, m.Contract.Owner.Get().Team, m.Contract.Version.Get()}
	for _, example := range m.Examples {
		got = append(got, string(example.Payload))
	}
	want := []string{"Gate opened", "A gate has opened.", "gates", "1.10", `{"id":"own"}`, `{"id":"sample"}`}
	if found := slices.Concat(m.Findings, m.Payload.Findings()); !slices.Equal(got, want) || len(found) > 0 {
		t.Errorf("got %q with %v, want %q", got, found, want)
	}
}

func TestRecognisesSchemaFiles(t *testing.T) {
	for content, want := range map[string]bool{
		object(""):            true,
		record("A", "string"): true,
		`{"$schema": "https://json-schema.org/draft/2020-12/schema"}`:          true,
		`{"$defs": {"id": {"type": "string"}}}`:                                true,
		`{"$schema": "https://example.com/tool.json", "name": "a"}`:            false,
		`{"swagger": "2.0", "definitions": {"id": {"type": "string"}}}`:        false,
		`{"name": "app", "type": "module"}`:                                    false,
		`{"type": "Feature", "properties": {"a": {"type": "string"}}}`:         false,
		`{"properties": {"colour": "red", "size": {"type": "integer"}}}`:       false,
		`{"properties": {"name": {"type": "keyword"}}}`:                        false,
		`{"properties": {"a": {"type": "keyword"}, "b": {"type": "integer"}}}`: false,
		`[1]`: false,
	} {
		if got := bare.Is(document.Parse("a.json", []byte(content))); got != want {
			t.Errorf("Is(%s) = %v", content, got)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	var archive strings.Builder
	for i := range 1000 {
		archive.WriteString(file(fmt.Sprintf("s%d/events/Gate%dOpened.json", i/20, i), object("")))
	}
	all := candidates(archive.String())
	b.ReportAllocs()
	for b.Loop() {
		bare.Classify(all, unused, &catalog.Config{})
	}
}

func FuzzRead(f *testing.F) {
	for _, layout := range layouts {
		f.Add(layout.archive)
	}
	f.Fuzz(func(t *testing.T, archive string) {
		for _, part := range bare.Classify(candidates(archive), unused, &catalog.Config{}) {
			for _, m := range part.Messages {
				if m.Name == "" || m.Key == "" {
					t.Errorf("incomplete message: %+v", m)
				}
			}
		}
	})
}
