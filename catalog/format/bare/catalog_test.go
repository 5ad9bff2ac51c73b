package bare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func TestFilesWithoutTheUsualExtensions(t *testing.T) {
	const iglu = "{\n\t\"$schema\": \"http://iglu.example.com/self-desc/jsonschema/1-0-0#\",\n\t\"type\": \"object\",\n\t\"properties\": {\"id\": {\"type\": \"string\"}}\n}"
	s := loadtest.Snapshot(t, file("com.example/gate_pass/jsonschema/1-0-0", iglu)+file("a.raml", "#%RAML 1.0")+file("b.raml", "#%RAML 1.0"))
	if event := s.Event("com-example/gate-pass"); event == nil || event.Fields().Find("id") == nil {
		t.Errorf("the Iglu schema is not among %v", s.Events)
	}
	if len(s.Findings) != 1 || s.Findings[0].Rule != catalog.RuleUnsupported {
		t.Errorf("want one finding for all RAML files, got %v", s.Findings)
	}
}

func TestABrokenFixtureIsNoFault(t *testing.T) {
	s := loadtest.Snapshot(t, file("testdata/bad.avsc", record("Bad", "nope"))+file("test/cut.avsc", `{"type": `)+file("common/site.avsc", record("Site", "nope")))
	if len(s.Findings) != 1 || s.Findings[0].File != "common/site.avsc" {
		t.Errorf("got %v", s.Findings)
	}
}

func TestExamplesBesideTheFolderOfSchemas(t *testing.T) {
	s := loadtest.Snapshot(t, file("schemas/ticks.v1.schema.json", object(""))+file("examples/ticks/1/plain.json", `{"id": "a"}`))
	if examples := s.Events[0].Examples; len(examples) != 1 {
		t.Errorf("got %v", examples)
	}
}

func TestSamplesGoToTheEventOfTheirOwnFolder(t *testing.T) {
	action := func(name string) string { return object(`, "action": {"enum": ["` + name + `"]}`) }
	schemas := file("schemas/gate/opened.schema.json", action("opened")) + file("schemas/dock/opened.schema.json", action("opened")) +
		file("schemas/ping/event.schema.json", object(""))
	const sample = `{"id": "a", "action": "opened"}`
	named := schemas + file("samples/gate/opened.json", sample)
	s := loadtest.Snapshot(t, named+file("samples/dock/opened.payload.json", sample)+file("samples/dock/opened.at-night.json", sample)+
		file("samples/dock/closed.json", sample)+file("samples/ping/plain.json", `{"id": "a"}`))
	before := loadtest.Snapshot(t, named)
	for id, want := range map[string][]string{
		"events/gate-opened": {"samples/gate/opened.json"},
		"events/dock-opened": {"samples/dock/opened.at-night.json", "samples/dock/opened.payload.json"},
		"events/ping":        {"samples/ping/plain.json"},
	} {
		var got []string
		for _, example := range s.Event(id).Examples {
			got = append(got, example.At.File)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the examples %v, want %v", id, got, want)
		}
		if s.Event(id).Pin() != before.Event(id).Pin() {
			t.Errorf("the samples that only a folder ties to %s change its pin", id)
		}
	}
}

func TestSamplesOfAnotherEditionAreNotShown(t *testing.T) {
	onsite := file("schemas/cloud/gate/opened.schema.json", object("")) + file("samples/onsite/gate/opened.json", `{"id": "onsite"}`)
	alone := loadtest.Snapshot(t, onsite).Events[0]
	both := loadtest.Snapshot(t, onsite+file("samples/cloud/gate/opened.payload.json", `{"id": "cloud"}`)).Events[0]
	if len(alone.Examples) != 1 {
		t.Errorf("with no folder that fits better, the examples are %v", alone.Examples)
	}
	if len(both.Examples) != 1 || both.Examples[0].Payload != `{"id":"cloud"}` {
		t.Errorf("the examples are %v, want that of the schema's own edition", both.Examples)
	}
	if both.Pin() != alone.Pin() {
		t.Error("setting a sample aside changes the pin")
	}
}

func TestLinkToAnEventLeadsToTheMixinThatItHasBecome(t *testing.T) {
	s := loadtest.Snapshot(t, file("yard/mixins/berth.schema.json", object("")))
	if len(s.Events) > 0 || s.TypeForEventID("mixins/berth") == nil {
		t.Errorf("got the events %v and the types %v", s.Events, s.Types)
	}
}

func TestNamesakesKeepTheirVersions(t *testing.T) {
	var archive string
	for _, version := range []string{"1.0.0", "2.0.0"} {
		archive += file("schemas/GateOpened/"+version+".json", object(`, "a`+version+`": {}`)) +
			file("specs/GateOpened/"+version+".json", object(`, "b`+version+`": {}`))
	}
	s := loadtest.Snapshot(t, archive)
	if len(s.Events) != 2 || len(s.Events[0].Versions) != 2 || len(s.Events[1].Versions) != 2 {
		t.Errorf("got %v", s.Events)
	}
}

func TestVerbOnlyNameGetsFolderAsCaption(t *testing.T) {
	s := loadtest.Snapshot(t, file("schemas/gates/create.json", object("")))
	if event := s.Event("gates/create"); event == nil || event.Title() != "gates/create" {
		t.Errorf("got %v", s.Events)
	}
}

func TestUnreadFormatGetsAdvice(t *testing.T) {
	for name, content := range map[string]string{
		"connect.json": `{"type": "struct", "fields": [{"field": "id", "type": "int32"}]}`,
		"plan.json":    `{"rules": {"events": [{"name": "Gate Opened", "rules": ` + object("") + `}]}}`,
	} {
		s := loadtest.Snapshot(t, file(name, content))
		if len(s.Events) > 0 || len(s.Findings) != 1 || s.Findings[0].Rule != catalog.RuleUnsupported || s.Findings[0].Severity != catalog.Info {
			t.Errorf("%s: got %v", name, s.Findings)
		}
	}
}

func TestProtobufOfEdition2024(t *testing.T) {
	s := loadtest.Snapshot(t, file("gate.proto", `edition = "2024";
import option "confluent/meta.proto";
import "google/rpc/status.proto";
export message GateJammed {
  option deprecated = true;
  local enum Side { SIDE_UNSPECIFIED = 0; }
  google.rpc.Status cause = 1 [(confluent.field_meta).doc = "What the motor said."];
}`))
	if len(s.Findings) > 0 || len(s.Events) != 1 {
		t.Fatalf("got %v", s.Findings)
	}
	event := s.Events[0]
	if cause := event.Message.Payload.Root().Field("cause"); cause.Description != "What the motor said." || cause.At.Line != 7 || cause.Type.Field("code") == nil {
		t.Errorf("got %+v", cause)
	}
	if event.Contract.Status.Get() != catalog.Deprecated {
		t.Errorf("got %v", event.Contract.Status)
	}
}

func TestAvroSchemasAreToldFromAvroData(t *testing.T) {
	s := loadtest.Snapshot(t, file("a.avro", record("GateOpened", "int"))+file("b.avro", "Obj\x01"+record("GateClosed", "int")))
	if len(s.Events) != 1 || s.Events[0].Name() != "GateOpened" || len(s.Findings) > 0 {
		t.Errorf("got %v and %v", s.Events, s.Findings)
	}
}

func TestKeysThatHaveNoEffectAreReported(t *testing.T) {
	for name, content := range map[string]string{
		"a.avsc": `{"type": "record", "name": "A", "fields": [{"name": "at", "type": "long", "logicalType": "timestamp-millis"}]}`,
		"a.json": `{"type": "object", "extends": {"$ref": "base.json"}, "properties": {"id": {"type": "string"}}}`,
	} {
		if s := loadtest.Snapshot(t, file(name, content)); len(s.Findings) != 1 || s.Findings[0].Rule != catalog.RuleIgnoredKey {
			t.Errorf("%s: got %v", name, s.Findings)
		}
	}
}

func TestAnAvroFieldsDescriptionStandsInForItsDoc(t *testing.T) {
	s := loadtest.Snapshot(t, file("a.avsc", `{"type": "record", "name": "A", "fields": [{"name": "id", "type": "int", "description": "On the gate."}]}`))
	if got := s.Events[0].Message.Payload.Root().Field("id").Description; got != "On the gate." {
		t.Errorf("got %q", got)
	}
}

func TestEventsWithOneTitleAreShownUnderTheirFilesNames(t *testing.T) {
	const untitled = `{"title": "to_be_done", "type": "object", "properties": {"%s": {"type": "string"}}}`
	s := loadtest.Snapshot(t, file("tide.json", fmt.Sprintf(untitled, "a"))+file("swell.json", fmt.Sprintf(untitled, "b")))
	var shown []string
	for _, event := range s.Events {
		shown = append(shown, event.ID+" "+event.Title())
	}
	if !slices.Equal(shown, []string{"events/swell swell", "events/tide tide"}) {
		t.Errorf("got %v", shown)
	}
	if led := s.Aliases["events/to-be-done-eaeef6"]; len(led) != 1 || led[0].ID != "events/tide" {
		t.Errorf("the id with a suffix leads to %v", led)
	}
}

func TestARecordIsNotNamedAfterItsModule(t *testing.T) {
	s := loadtest.Snapshot(t, file("yard-schemas/src/main/avro/MessageV1.avsc", record("yard.MessageV1", "string"))+
		file("backend/avro/message.avsc", record("chat.Message", "string"))+file("tide/avro/value.avsc", record("yard.Value", "string")))
	if s.Event("yard/message") == nil || s.Event("chat/message") == nil || s.Event("yard/tide") == nil || len(s.Aliases["yard/yard-schemas"]) != 1 {
		t.Errorf("got %v with the aliases %v", summary(s), s.Aliases)
	}
}

func TestATemplateNeedNotParse(t *testing.T) {
	const template = `{"$schema": "http://json-schema.org/draft-07/schema#", "properties": {@COMMON@}}`
	s := loadtest.Snapshot(t, file("templates/events/tick.schema.json", template)+file("events/tick.schema.json", template))
	if len(s.Findings) != 1 || s.Findings[0].File != "events/tick.schema.json" {
		t.Errorf("got %v", s.Findings)
	}
}

func TestABranchOrOneEventsNamespaceNamesNoService(t *testing.T) {
	schema := func(name, id string) string {
		return file(name, `{"$id": "`+id+`", "properties": {"a": {"type": "string"}}}`)
	}
	s := loadtest.Snapshot(t, schema("tick.json", "https://raw.githubusercontent.com/port/yard/refs/heads/main/schemas/tick.json")+
		schema("tide.json", "https://raw.githubusercontent.com/port/dock/refs/heads/main/tide.json")+
		schema("swell.json", "https://gitlab.com/port/sea/quay/-/raw/master/swell.json")+
		schema("ping.json", "https://github.com/port/yard/blob/v1.2/ping.json")+
		schema("fog.json", "https://github.com/port/yard/blob/main/weather/fog.json")+
		schema("common/site.json", "https://github.com/port/yard/tree/trunk/common/site.json")+
		file("com+example+yard+gate+reset+v1.avsc", record("com.example.yard.gate.reset.v1.Event", "int")))
	for former, want := range map[string]string{
		"heads/tick": "yard/tick", "heads/tide": "dock/tide", "master/swell": "quay/swell", "blob/ping": "yard/ping", "weather/fog": "weather/fog",
		"com-example-yard-gate-reset/com-example-yard-gate-reset": "com-example-yard/com-example-yard-gate-reset",
	} {
		service, name, _ := strings.Cut(former, "/")
		if found := s.ResolveInService(service, name); len(found) != 1 || found[0].ID != want {
			t.Errorf("%s leads to %v, want %s", former, found, want)
		}
	}
	if site := s.TypeForEventID("trunk/site"); site == nil || site.ID != "trunk/site" || s.TypeForEventID("yard/site") != site {
		t.Errorf("the links to a shared type lead to %v", site)
	}
}

func TestSchemasThatBorrowOneNameAreJudgedApart(t *testing.T) {
	holder := func(title string) string {
		return `{"title": "` + title + `", "properties": {"data": {"$ref": "data.json"}}}`
	}
	data := func(title string) string {
		return `{"title": "` + title + `", "properties": {"lane": {"type": "integer"}}}`
	}
	for name, test := range map[string]struct {
		archive, id string
		versions    int
	}{
		"from a folder": {file("yard/GateOpened/event.json", holder("")) + file("yard/GateOpened/data.json", data("")), "yard/gate-opened", 1},
		"under titles": {
			file("yard/gate/event.json", holder("GateOpened")) + file("yard/gate/data.json", data("GateDetails")), "yard/gate-opened", 1,
		},
		"in versions": {
			file("yard/GateOpened/v1/event.json", holder("")) + file("yard/GateOpened/v1/data.json", data("")) +
				file("yard/GateOpened/v2/event.json", holder("")) + file("yard/GateOpened/v2/data.json", data("")), "yard/gate-opened", 2,
		},
		"records": {
			file("gate-opened/message.avsc", record("yard.Message", "yard.Payload")) + file("gate-opened/payload.avsc", record("yard.Payload", "int")),
			"yard/gate-opened", 1,
		},
		"from a package": {
			file("gate.proto", `syntax = "proto3"; package yard.gate.opened; message Event { Data data = 1; } message Data { int32 lane = 1; }`),
			"yard/yard-gate-opened", 1,
		},
	} {
		s := loadtest.Snapshot(t, test.archive)
		if len(s.Events) != 1 || s.Events[0].ID != test.id || len(s.Events[0].Versions) != test.versions || len(s.Types) != test.versions {
			t.Errorf("%s: got %v", name, summary(s))
		}
	}
}

func TestAUsedPartDoesNotDemoteItsNamesake(t *testing.T) {
	s := loadtest.Snapshot(t, file("yard.avdl", `@namespace("yard.gate.event") protocol Yard {
		record Payload { int lane; } record Message { Payload body; } record GateOpened { Payload body; } }`))
	if len(s.Events) != 2 || len(s.Types) != 1 {
		t.Errorf("got %v", summary(s))
	}
}

func TestAReleaseFolderMovesNoLinkToASharedType(t *testing.T) {
	s := loadtest.Snapshot(t, file("v0.2_RELEASE/common.json", `{"$id": "https://example.com/yard/common.json", "properties": {"a": {"type": "string"}}}`)+
		file("v0.2_RELEASE/tick.json", `{"$id": "https://example.com/yard/tick.json", "properties": {"a": {"type": "string"}}}`))
	if s.TypeForTypeID("yard/common") == nil || s.EventForTypeID("yard/tick") == nil {
		t.Errorf("got %v", summary(s))
	}
}

func TestASharedTypeKeepsTheIDThatItsModuleGaveIt(t *testing.T) {
	s := loadtest.Snapshot(t, file("depot/src/main/avro/envelope.avsc", `{"type": "record", "name": "yard.Envelope", "fields": [{"name": "a", "type": "int"}]}`)+
		file("depot/src/main/avro/opened.avsc", `{"type": "record", "name": "yard.GateOpened", "fields": [{"name": "e", "type": "yard.Envelope"}]}`))
	if s.TypeForTypeID("yard/depot") == nil {
		t.Errorf("got %v", summary(s))
	}
}
