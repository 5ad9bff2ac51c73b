package bare_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/schema/avro"
)

// summary returns "home/name@version on topic" for each version of each event, and "type name" for all else.
func summary(s *catalog.Snapshot) (lines []string) {
	for _, event := range s.Events {
		for _, version := range event.Versions {
			m := version.Message
			line := strings.TrimSuffix(m.HomeService+"/"+m.Name+"@"+version.Version(), "@")
			for _, route := range m.Routes {
				line += " on " + route.Address
			}
			lines = append(lines, line)
		}
	}
	for _, t := range s.Types {
		lines = append(lines, "type "+t.Name)
	}
	slices.Sort(lines)
	return lines
}

func file(name, content string) string { return "-- " + name + " --\n" + content + "\n" }

func object(more string) string {
	return `{"type": "object", "properties": {"id": {"type": "string"}` + more + `}}`
}

func cloudEvent(data string) string {
	return object(`, "specversion": {"const": "1.0"}, "type": {"type": "string"}, "source": {"type": "string"}, "data": ` + data)
}

func record(name, fieldType string) string {
	return fmt.Sprintf(`{"type": "record", "name": %q, "fields": [{"name": "f", "type": %q}]}`, name, fieldType)
}

var layouts = map[string]struct {
	archive string
	events  int
	want    []string
}{
	"what has no fields": {
		file("id.json", `{"$schema": "http://json-schema.org/draft-07/schema#", "type": "string"}`) +
			file("parts.json", `{"type": "object", "$defs": {"id": {"type": "string"}}}`) + file("side.avsc", `{"type": "enum", "name": "Side", "symbols": ["IN"]}`) +
			file("batch.json", `{"$schema": "http://json-schema.org/draft-07/schema#", "type": "array", "items": `+object("")+`}`),
		1, []string{"/batch", "type Side", "type id", "type parts"}},
	"YAML in the dialect of OpenAPI": {
		file("berth.yaml", object(`, "depth": {"example": 4}`)) + file("BerthFreed.yaml", object(`, "depth": {"example": 4}`)) +
			file("events/tide.yaml", object(`, "depth": {"example": 4}`)),
		2, []string{"/BerthFreed", "/tide", "type berth"}},
	"a file that is named after its definition": {
		file("gate/open_order.json", `{"definitions": {"GateOpenOrder": `+object(`, "lane": {"$ref": "../lane.json#/definitions/Lane"}`)+`}}`) +
			file("lane.json", `{"definitions": {"Lane": `+object("")+`}}`),
		1, []string{"gate/GateOpenOrder", "type lane", "type open_order"}},
	"a definition that has the very name of its file": {
		file("yard/tick.json", `{"definitions": {"Tick": `+object("")+`}}`),
		1, []string{"type tick", "yard/Tick"}},
	"a definition that is called payload": {
		file("tick.json", `{"definitions": {"payload": `+object("")+`}, "allOf": [`+object(`, "payload": {"$ref": "#/definitions/payload"}`)+`]}`),
		1, []string{"/tick"}},
	"an enum of Protobuf with one value": {
		file("tick.proto", `syntax = "proto3"; message Tick { Route route = 1; } message Route { enum Kind { TICK = 0; } Kind event_type = 1; }`),
		1, []string{"/Tick", "type Route"}},
	"calls and libraries in Protobuf": {
		file("http.proto", `syntax = "proto3"; message OpenRequest { string id = 1; } message OpenResponse { string id = 1; } message TowRequest {}`) +
			file("google/type/date.proto", `syntax = "proto3"; package google.type; message Date { int32 year = 1; }`),
		0, []string{"type Date", "type OpenRequest", "type OpenResponse", "type TowRequest"}},
	"requests and responses that nothing refers to": {
		file("yard/list-closed-gates-response.json", object("")) + file("yard/open-request.json", object("")) + file("yard/request.json", object("")) +
			file("yard/commands/tow-request.json", object("")) + file("yard/berth.avsc", record("BerthRequest", "int")) +
			file("yard/pilot-request.json", `{"x-contract": {"owner": "a"}, "properties": {"a": {"type": "string"}}}`),
		4, []string{"type list-closed-gates-response", "type open-request", "yard/BerthRequest", "yard/pilot-request", "yard/request", "yard/tow-request"}},
	"an envelope with one event so far": {
		file("gate.proto", `syntax = "proto3"; message GateEnvelope { oneof event { Tick tick = 1; } } message Tick { string id = 1; }`),
		1, []string{"/Tick", "type GateEnvelope"}},
	"events among the schemas of an API": {
		file("api.json", `{"openapi": "3.0.0", "info": {"title": "Yard"},
			"paths": {"/a": {"get": {"responses": {"200": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/GateLoggedEvent"}}}}}}}},
			"components": {"schemas": {"Gate": `+object("")+`, "GateLoggedEvent": `+object("")+`,
				"GateOpenedEvent": `+object("")+`, "GateAlarmWebhook": `+object("")+`,
				"GateWebhookForCrew": `+object(`, "webhook_type": {}`)+`, "WebhookAddress": `+object("")+`}}}`),
		3, []string{"Yard/GateAlarmWebhook", "Yard/GateOpenedEvent", "Yard/GateWebhookForCrew"}},
	"a schema in a template": {
		file("yard/infra/a.json", `{"Resources": {"A": {"Type": "AWS::EventSchemas::Schema", "Properties": {"Content": {"Fn::Sub": [
			"{\"x-amazon-events-detail-type\": \"Shut\", \"type\": \"object\"}", {}]}}}}}`),
		1, []string{"yard/Shut"}},
	"versions that share a namespace": {
		file("tick_v2.0.0.avsc", record("yard.v2.Tick", "int")) + file("tick_v4.avsc", record("yard.v2.Tick", "int")) +
			file("v7/tide.avsc", record("yard.v2.Tide", "int")),
		2, []string{"yard/Tick@2", "yard/Tick@4", "yard/Tide@2"}},
	"a first version that does not say so": {
		file("a.avsc", record("yard.GateOpened", "int")) + file("b.avsc", record("yard.GateOpenedV2", "string")) +
			file("dock/tide.json", object("")) + file("dock/v2/tide.json", object(`, "a": {}`)) + file("dock/v3/tide.json", object(`, "b": {}`)),
		2, []string{"dock/tide", "dock/tide@2", "dock/tide@3", "yard/GateOpened", "yard/GateOpened@2"}},
	"a schema with no version that may be the last": {
		file("dock/tide.json", object("")) + file("dock/v1/tide.json", object(`, "a": {}`)) +
			file("yard/tick/latest.json", object("")) + file("yard/tick/v2.json", object(`, "a": {}`)),
		4, []string{"dock/tide", "dock/tide@1", "yard/tick", "yard/tick@2"}},
	"a map with no draft": {file("ticks.json", `{"patternProperties": {"^.*$": `+object("")+`}}`), 1, []string{"/ticks"}},
	"a folder to each schema": {
		file("yard/tick/tick.4.schema.json", object("")) + file("yard/main/main.1.schema.json", object("")) +
			file("yard/GateOpened/GateOpened.json", object("")) + file("docks/docks.json", object("")),
		4, []string{"docks/docks", "yard/GateOpened", "yard/main@1", "yard/tick@4"}},
	"names do not make a type": {
		file("BaseRate.avsc", record("BaseRate", "int")) + file("GateStatus.avsc", record("GateStatus", "int")) +
			file("yard.proto", `syntax = "proto3"; message GateOpened {} message TorZu { string tor = 2; } message TideData { int32 height = 2; }`),
		5, []string{"/BaseRate", "/GateOpened", "/GateStatus", "/TideData", "/TorZu"}},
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
	"a type constant says nothing about the neighbours": {
		file("events/a.json", object(`, "type": {"const": "com.example.gate.opened.v3"}`)) + file("events/tide.json", object("")) + file("swell.json", object("")),
		3, []string{"/swell", "/tide", "com.example/com.example.gate.opened@3"}},
	"a type constant outweighs a reference": {
		file("opened.json", object(`, "type": {"const": "gate.opened"}`)) + file("card.json", object(`, "type": {"const": "card"}`)) +
			file("audit.json", object(`, "cause": {"$ref": "opened.json"}, "by": {"$ref": "card.json"}`)),
		2, []string{"/audit", "/gate.opened", "type card"}},
	"a borrowed definition says nothing about its file": {
		file("tide.json", `{"properties": {"a": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"type": "number"}}}`) +
			file("swell.json", object(`, "a": {"$ref": "tide.json#/$defs/n"}`)),
		2, []string{"/swell", "/tide"}},
	"an event that extends a version of another": {
		file("yard/fill/1.0.0.json", object("")) + file("yard/fill/1.1.0.json", object(`, "a": {}`)) +
			file("yard/weigh/1.0.0.json", `{"allOf": [{"$ref": "../fill/1.1.0.json"}, {"$ref": "../../stamp.json"}]}`) + file("stamp.json", object("")),
		2, []string{"type stamp", "yard/fill@1.0.0", "yard/fill@1.1.0", "yard/weigh@1.0.0"}},
	"a part of which one version is in use": {
		file("yard/link/1.0.0.json", object("")) + file("yard/link/2.0.0.json", object(`, "a": {}`)) +
			file("yard/tick/1.0.0.json", object(`, "to": {"$ref": "../link/1.0.0.json"}`)),
		1, []string{"type link", "type link", "yard/tick@1.0.0"}},
	"an envelope's data": {
		file("hylle.json", object(`, "data": {"oneOf": [{"$ref": "ebbe.json"}, {"$ref": "flut.json"}]}, "von": {"$ref": "quelle.json"}`)) +
			file("ebbe.json", object("")) + file("flut.json", object("")) + file("quelle.json", object("")),
		2, []string{"/ebbe", "/flut", "type hylle", "type quelle"}},
	"an envelope's cases": {
		file("all.json", `{"properties": {"id": {"type": "string"}}, "oneOf": [
			{"properties": {"type": {"const": "yard.gate.opened"}, "data": {"$ref": "gate.json"}}},
			{"properties": {"type": {"const": "yard.gate.closed"}, "data": {"$ref": "gate.json"}}},
			{"properties": {"data": {"$ref": "tide.json"}}}]}`) + file("gate.json", object("")) + file("tide.json", object("")),
		3, []string{"/tide", "type all", "type gate", "yard/yard.gate.closed", "yard/yard.gate.opened"}},
	"a choice deep within an envelope": {
		file("all.json", `{"properties": {"content": {"$ref": "#/$defs/content"}}, "$defs": {"content": {"oneOf": [
			{"allOf": [{"properties": {"message": {"$ref": "kopf.json"}}}, {"properties": {"message": {"properties": {"e": {"$ref": "ebbe.json"}}}}}]},
			{"allOf": [{"properties": {"message": {"$ref": "kopf.json"}}}, {"properties": {"message": {"properties": {"f": {"$ref": "flut.json"}}}}}]}]}}}`) +
			file("kopf.json", object("")) + file("ebbe.json", object("")) + file("flut.json", object("")),
		2, []string{"/ebbe", "/flut", "type all", "type kopf"}},
	"an envelope's own definitions": {
		file("envelope.json", `{"oneOf": [{"$ref": "#/$defs/ebbe"}, {"$ref": "#/$defs/flut"}], "$defs": {"ebbe": `+object("")+`, "flut": `+object("")+`}}`),
		2, []string{"/ebbe", "/flut", "type envelope"}},
	"one message with several forms": {
		file("clock-tasks.json", `{"oneOf": [{"$ref": "#/$defs/wind"}, {"$ref": "#/$defs/stop"}], "$defs": {"wind": `+object("")+`, "stop": `+object("")+`}}`),
		1, []string{"/clock-tasks"}},
	"a choice between parts": {
		file("toll.json", object(`, "method": {"oneOf": [{"$ref": "card.json"}, {"$ref": "cash.json"}]}`)) +
			file("fee-paid.json", object(`, "data": {"oneOf": [{"$ref": "card.json"}, {"$ref": "cash.json"}]}`)) +
			file("card.json", object("")) + file("cash.json", object("")),
		2, []string{"/fee-paid", "/toll", "type card", "type cash"}},
	"an Avro union": {
		file("a.avsc", `{"type": "record", "name": "yard.Hylle", "fields": [{"name": "payload", "type": ["yard.Ebbe", `+record("Flut", "int")+`]}]}`) +
			file("b.avsc", record("yard.Ebbe", "int")),
		2, []string{"type Hylle", "yard/Ebbe", "yard/Flut"}},
	"an Avro record of optional records": {
		file("a.avsc", `{"type": "record", "name": "yard.Join", "fields": [{"name": "a", "type": ["null", "Ebbe"]}, {"name": "b", "type": ["null", "Flut"]}]}`) +
			file("b.avsc", record("yard.Ebbe", "int")) + file("c.avsc", record("yard.Flut", "int")),
		2, []string{"type Join", "yard/Ebbe", "yard/Flut"}},
	"an Avro record that is also written in place": {
		file("site.avsc", record("yard.Site", "string")) +
			file("tick.avsc", `{"type": "record", "name": "yard.Tick", "fields": [{"name": "at", "type": `+record("Site", "string")+`}]}`),
		1, []string{"type Site", "yard/Tick"}},
	"a Protobuf oneof": {
		file("a.proto", `syntax = "proto3"; package yard; message Ebbe {}
			message Hylle { string id = 1; oneof payload { Ebbe ebbe = 2; Flut flut = 3; } message Flut { int32 a = 1; } }`),
		2, []string{"type Hylle", "yard/Ebbe", "yard/Hylle.Flut"}},
	"events kept with the tests": {
		file("bus/tests/a.avsc", record("GateOpened", "int")) + file("bus/tests/b.avsc", record("Sample", "Tide")) + file("tide.avsc", record("Tide", "int")),
		2, []string{"/Tide", "bus/GateOpened", "type Sample"}},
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
			service Gates { rpc List(ListOpenedRequest) returns (stream GateShut); }
			message ListOpenedRequest {} message Tick { option (acme.event_type) = "tick"; }`) +
			file("third_party/money.proto", `syntax = "proto3"; package money; message Money {} message RateChanged {}`),
		3, []string{"type Envelope", "type ListOpenedRequest", "type Money", "type RateChanged", "type Spare", "yard/GateOpened@1", "yard/GateShut@1", "yard/Tick@1"}},
	"renderings of one version": {
		file("yard/tick/1.0.0.json", object("")) + file("yard/tick/current.yaml", "$id: /yard/tick/1.0.0\nproperties: {id: {type: string}}") +
			file("fragment/site/1.0.0.json", object("")),
		1, []string{"type site", "yard/tick@1.0.0"}},
	"a monorepo": {
		file("charts/app/values.schema.json", object("")) + file("web/tsconfig.schema.json", object("")) +
			file("api/openapi.yaml", "{openapi: 3.0.0, info: {}, paths: {/gates: {$ref: gates.yaml}}}") +
			file("api/gates.yaml", "get: {responses: {200: {content: {application/json: {schema: {$ref: schemas/Gate.json}}}}}}") + file("api/schemas/Gate.json", object("")) + file("api/events/Tick.json", object("")) +
			file("app/testdata/site.avsc", record("Site", "string")) +
			file("rpc/gates.proto", `syntax = "proto3"; import "rpc/model.proto"; service Gates { rpc Get(Id) returns (Lane); } message Id {}`) +
			file("rpc/model.proto", `syntax = "proto3"; message Lane {}`) +
			file("rpc/events.proto", `syntax = "proto3"; message GateShut {} message Alarm {}`),
		3, []string{"/Tick", "rpc/Alarm", "rpc/GateShut", "type Gate", "type Id", "type Lane", "type Site", "type tsconfig", "type values"}},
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
			file("com.example/site_config/jsonschema/1-0-0", object("")),
		1, []string{"com.example/gate_pass@1.0.2", "type site_config"}},
	"titles that are paths": {
		file("yard/gate/event/1.0.0.json", `{"title": "yard/gate/event", "properties": {"a": {"type": "string"}}}`) +
			file("test/event/1.0.0.json", `{"title": "test/event", "properties": {"a": {"type": "string"}}}`) +
			file("test/event/current.yaml", "{title: test/event, $id: /test/event/1.0.0, properties: {b: {type: string}}}"),
		2, []string{"test/test/event@1.0.0", "yard/yard/gate/event@1.0.0"}},
	"records that a tool has named": {
		file("gates-value.avsc", record("io.tool.ConnectDefault", "string")) + file("docks-value.avsc", record("io.tool.ConnectDefault", "int")) +
			file("docks_key.avsc", record("DockId", "int")),
		2, []string{"/docks on docks", "/gates on gates", "type DockId"}},
	"files that declare a service": {
		file("a.proto", `syntax = "proto3"; package yard; message Tick {} message Lane {} message GateOpened {} message LogRequest {} message LogResponse {}
			service Gates { rpc Watch(LogRequest) returns (stream Tick); rpc Log(stream LogRequest) returns (stream LogResponse); }`) +
			file("events.proto", `syntax = "proto3"; package dock; message Swell {} message OldRequest {} service Docks {}`),
		3, []string{"dock/Swell", "type Lane", "type LogRequest", "type LogResponse", "type OldRequest", "yard/GateOpened", "yard/Tick"}},
	"the calls of an Avro protocol": {
		file("a.avdl", `@namespace("yard") protocol Gates { record Lane {} record Query {} record Tick {} record GateOpened {} error Jam {}
			array<Lane> list(Query? q) throws Jam; void tell(Tick t) oneway; void log(GateOpened e); }`),
		2, []string{"type Jam", "type Lane", "type Query", "yard/GateOpened", "yard/Tick"}},
	"a module called common": {
		file("commons/yard/tick.avsc", record("Tick", "int")) + file("commons/v1/site.avsc", record("Site", "int")) +
			file("fragments/yard/lane.avsc", record("Lane", "int")),
		1, []string{"type Lane", "type Site", "yard/Tick"}},
	"the extension schema": {
		file("yard/tick.schema", object("")) + file("ldap/people.schema", "# definitions\nattributetype ( 1.2.3 NAME 'a' )"), 1, []string{"yard/tick"}},
	"folders of releases": {
		file("v0.2_RELEASE/tick.json", `{"$id": "https://example.com/tick", "properties": {"a": {"type": "string"}}}`) +
			file("0.10.0-SNAPSHOT/tick.json", `{"$id": "https://example.com/tick", "properties": {"b": {"type": "string"}}}`) +
			file("0.3.0/tick.json", `{"$id": "https://example.com/tick", "properties": {"a": {"type": "string"}}}`),
		1, []string{"example.com/tick@0.10.0-SNAPSHOT", "example.com/tick@0.2-RELEASE", "example.com/tick@0.3.0"}},
	"an envelope whose enum names its fields": {
		file("a.proto", `syntax = "proto3"; package yard; message Ebbe {} message LowWater {} message Site {} message Card {} message Cash {}
			message Envelope { enum Kind { NONE = 0; EBBE = 1; LOW_WATER = 2; } Kind kind = 1; Ebbe ebbe = 2; LowWater low_water = 3; Site site = 4; }
			message Toll { enum Way { CARD = 0; CASH = 1; } Way way = 1; Card card = 2; Cash cash = 3; }`),
		3, []string{"type Card", "type Cash", "type Envelope", "type Site", "yard/Ebbe", "yard/LowWater", "yard/Toll"}},
	"CloudEvents that leave their type open": {
		file("profile.json", cloudEvent(`{"type": "object"}`)) + file("tide.json", cloudEvent(object(""))) + file("gate-opened.json", cloudEvent(`{}`)),
		2, []string{"/gate-opened", "/tide", "type profile"}},
	"keys of topics": {
		file("yard.avdl", `@namespace("yard") protocol P { record GateOpenedKey { int id; } record GateOpened { int id; } record RevokeKey { int id; } }`) +
			file("delete-api-key.json", object("")) + file("ssh-key.json", object(`, "type": {"const": "yard.key.added"}`)),
		4, []string{"/delete-api-key", "type GateOpenedKey", "yard/GateOpened", "yard/RevokeKey", "yard/yard.key.added"}},
	"what all events share": {
		file("base-rate.json", object("")) +
			file("yard/envelope.json", object(`, "payload": {"type": "string"}`)) + file("dead.avsc", record("DeadLetterEnvelope", "bytes")) +
			file("common/price-value.json", object("")) + file("common.proto", `syntax = "proto3"; package yard; message Failure {} message GateShut {}`),
		3, []string{"/DeadLetterEnvelope", "/base-rate", "type Failure", "type price", "type yard", "yard/GateShut"}},
	"files that are called as parts": {
		file("events/base.json", object("")) + file("avro/headers.avsc", record("yard.Trace", "int")) + file("events/types.json", object("")) +
			file("events/shared.avdl", `@namespace("yard") protocol P { record Spare { int id; } record GateShut { int id; } }`),
		2, []string{"/types", "type Spare", "type Trace", "type base", "yard/GateShut"}},
	"events that are also sent in batches": {
		file("a.proto", `syntax = "proto3"; package yard; message GateOpened {} message Batch { repeated GateOpened all = 1; }
			message GateClosedLane {} message Lanes { repeated GateClosedLane all = 1; }
			message LoggedEvent {} message LogResponse { repeated LoggedEvent all = 1; }`),
		3, []string{"type GateClosedLane", "type LogResponse", "type LoggedEvent", "yard/Batch", "yard/GateOpened", "yard/Lanes"}},
	"a base that events extend": {
		file("BaseEvent.json", object("")) + file("GateShut.json", `{"allOf": [{"$ref": "BaseEvent.json"}]}`),
		1, []string{"/GateShut", "type BaseEvent"}},
	"the key of a command": {
		file("a.avdl", `@namespace("yard") protocol P { record AddLaneMessageKey { int id; } record AddLaneCommand { int id; } }`),
		1, []string{"type AddLaneMessageKey", "yard/AddLaneCommand"}},
	"an object that only lists events": {
		file("all.json", `{"properties": {"gate/opened": {"allOf": [{"$ref": "gate_opened.json"}]}, "gate/shut": {"$ref": "gate_shut.json"}, "tide": {"$ref": "tide.json"}}}`) +
			file("gate_opened.json", object("")) + file("gate_shut.json", object("")) + file("tide.json", object("")) +
			file("a.proto", `syntax = "proto3"; package yard; message LaneAdded {} message LaneClosed {} message Any { LaneAdded a = 1; LaneClosed b = 2; }
				message Audit { LaneAdded before = 1; LaneAdded after = 2; }`),
		6, []string{"/gate_opened", "/gate_shut", "/tide", "type Any", "type all", "yard/Audit", "yard/LaneAdded", "yard/LaneClosed"}},
	"an index of which few are named as events": {
		file("a.proto", `syntax = "proto3"; package yard; message LaneAdded {} message LaneClosed {} message Tick {} message Tide {} message Swell {}
			message Any { LaneAdded a = 1; LaneClosed b = 2; Tick c = 3; Tide d = 4; Swell e = 5; }`),
		5, []string{"type Any", "yard/LaneAdded", "yard/LaneClosed", "yard/Swell", "yard/Tick", "yard/Tide"}},
	"an event that holds what reads as events": {
		file("a.proto", `syntax = "proto3"; package yard; message LanesAdded {} message LanesClosed {}
			message Diff { LanesAdded a = 1; LanesClosed b = 2; } message Tick { Diff diff = 1; } message YardChanged { LanesAdded a = 1; LanesClosed b = 2; }`),
		2, []string{"type Diff", "type LanesAdded", "type LanesClosed", "yard/Tick", "yard/YardChanged"}},
	"former states and bundles": {
		file("tick.json", object("")) + file("tick-old.json", object(`, "was": {"type": "string"}`)) + file("flow.old.avsc", record("yard.Flow", "int")) +
			file("flow.avsc", record("yard.Flow", "long")) + file("tide.yaml", "{title: High tide, properties: {a: {type: string}}}") +
			file("sea-bundled.json", `{"title": "High tide", "properties": {"a": {"type": "string"}}}`) + file("too-old.json", object("")),
		4, []string{"/tick", "/tide", "/too-old", "yard/Flow"}},
	"schemas of standards, fixtures and settings": {
		file("meta.json", `{"$id": "https://asyncapi.com/bindings/lane.json", "properties": {"a": {"type": "string"}}}`) +
			file("tool/fixtures/gate.json", object(`, "type": {"const": "yard.gate.opened"}`)) + file("gateway/config.json", object("")),
		0, []string{"type config", "type meta", "type yard.gate.opened"}},
	"a choice between kinds of a part": {
		file("a.proto", `syntax = "proto3"; package yard; message UserVerifiedAddress {} message UserDeclaredAddress {}
			message Address { oneof kind { UserVerifiedAddress a = 1; UserDeclaredAddress b = 2; } } message UserMoved { Address to = 1; }`),
		1, []string{"type Address", "type UserDeclaredAddress", "type UserVerifiedAddress", "yard/UserMoved"}},
	"what is left over from a split document": {
		file("src/Lanes.yaml", "properties: {lanes: {$ref: Lane.yaml}}") + file("src/Lane.yaml", object("")) +
			file("src/Tide.yaml", "title: Tide\nproperties: {lane: {$ref: Lane.yaml}}") + file("src/GateOpened.yaml", "properties: {lane: {$ref: Lane.yaml}}") +
			file("events/swell.yaml", "properties: {lane: {$ref: ../src/Lane.yaml}}"),
		3, []string{"/GateOpened", "/Tide", "/swell", "type Lane", "type Lanes"}},
	"versions and a namesake that has none": {
		file("a/v1/x.avsc", record("yard.Tick", "string")) + file("a/v2/x.avsc", record("yard.Tick", "int")) + file("b/x.avsc", record("yard.Tick", "long")),
		2, []string{"yard/Tick", "yard/Tick@1", "yard/Tick@2"}},
	"namesakes that differ": {
		file("a/x.avsc", record("yard.GateOpened", "string")) + file("b/x.avsc", record("yard.GateOpened", "int")),
		2, []string{"yard/GateOpened", "yard/GateOpened"}},
}

func TestEventsOfRepositoryLayouts(t *testing.T) {
	for name, layout := range layouts {
		s := loadtest.Snapshot(t, layout.archive)
		if diff := cmp.Diff(layout.want, summary(s)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if len(s.Events) != layout.events {
			t.Errorf("%s has %d events, want %d", name, len(s.Events), layout.events)
		}
	}
}

func TestAFileThatRefersToNothingChangesNoOtherFilesKind(t *testing.T) {
	additions := []string{
		object(""), object(`, "type": {"const": "harbour.buoy.drifted"}`), `{"x-contract": {"owner": "a"}, "properties": {"a": {"type": "string"}}}`,
		"{openapi: 3.0.0, info: {}}", record("harbour.BuoyDrifted", "int"),
	}
	rapid.Check(t, func(rt *rapid.T) {
		layout := layouts[rapid.SampledFrom(slices.Sorted(maps.Keys(layouts))).Draw(rt, "layout")]
		neighbour := rapid.SampledFrom(txtar.Parse([]byte(layout.archive)).Files).Draw(rt, "neighbour")
		name := path.Join(path.Dir(neighbour.Name), rapid.SampledFrom([]string{"buoy.yaml", "openapi.yaml", "events/buoy.yaml"}).Draw(rt, "name"))
		if strings.Contains(layout.archive, name) {
			return
		}
		got := summary(loadtest.Snapshot(t, layout.archive+file(name, rapid.SampledFrom(additions).Draw(rt, "content"))))
		for _, line := range layout.want {
			if !slices.Contains(got, line) {
				rt.Fatalf("with %s, %q is missing from %v", name, line, got)
			}
		}
	})
}

// guesses returns the guess for each type of a catalog, by the place and name of its schema.
func guesses(s *catalog.Snapshot) map[string]*catalog.Guess {
	all := map[string]*catalog.Guess{}
	for _, event := range s.Events {
		for _, version := range event.Versions {
			all[version.Message.Payload.Position().String()+version.Name()] = version.Message.Guess
		}
	}
	for _, shared := range s.Types {
		all[shared.Schema.Position().String()+shared.Name] = shared.Guess
	}
	return all
}

func TestTheLineThatIsOfferedOverrulesEveryGuess(t *testing.T) {
	for name, layout := range layouts {
		for schema, guess := range guesses(loadtest.Snapshot(t, layout.archive)) {
			if strings.Contains(guess.Sentence(), "because .") || strings.Contains(guess.Sentence(), "  ") {
				t.Errorf("%s: %s is explained as %q", name, schema, guess.Sentence())
			}
			overruled := guesses(loadtest.Snapshot(t, layout.archive+file("eventbook.yaml", guess.Overrule())))[schema]
			if overruled == nil || overruled.IsEvent == guess.IsEvent || overruled.Reason != catalog.Configured {
				t.Errorf("%s: with %q, %s is %+v", name, guess.Overrule(), schema, overruled)
			}
		}
	}
}

func TestContractsAndConfigurationOverrule(t *testing.T) {
	s := loadtest.Snapshot(t, file("a-opened.json", object(""))+file("b-opened.json", object(""))+file("common/c.json", object(""))+
		file("b-shut.json", object(""))+file("eventbook.yaml", "schemas: {events: [common, b-shut.json], types: ['b-*']}")+
		file("asyncapi.yaml", "{asyncapi: 2.6.0, info: {title: A}, channels: {a: {subscribe: {message: {name: M, payload: {items: {$ref: a-opened.json}}}}}}}"))
	if got, want := summary(s), []string{"/M", "/b-shut", "/c", "type a-opened", "type b-opened"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLinksFollowASchemaThatChangesItsKind(t *testing.T) {
	s := loadtest.Snapshot(t, file("yard/tick.v2.json", object(`, "at": {"$ref": "site.json"}`))+file("yard/site.json", object("")))
	if event := s.EventForTypeID("yard/tick-2"); event == nil || event.ID != "yard/tick" {
		t.Errorf("the type's id leads to the event %v", event)
	}
	if shared := s.TypeForEventID("yard/site"); shared == nil || shared.Name != "site" {
		t.Errorf("the event's id leads to the type %v", shared)
	}
	if s.EventForTypeID("yard/tick-3") != nil || s.TypeForEventID("dock/site") != nil {
		t.Error("an id that never stood for a schema leads to one")
	}
}

func TestContractImpliedBySchema(t *testing.T) {
	s := loadtest.Snapshot(t, file("gate.schema.yaml", `
title: Gate opened
description: A gate has opened.
x-contract: {owner: gates, version: 1.10}
required: [id]
properties: {id: {type: string}}
examples: [{id: own}]`)+file("samples/gate_opened.json", `{"id": "sample"}`)+file("samples/gate.json", `{"other": 1}`))
	m := s.Events[0].Message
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
