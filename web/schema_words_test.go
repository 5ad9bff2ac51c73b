package web_test

import (
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

// sayInEveryView fails unless an event's Markdown and JSON both have all the texts.
func sayInEveryView(t *testing.T, portal *webtest.Portal, path string, texts ...string) {
	t.Helper()
	for _, view := range []string{path + ".md", "/api/v1" + path} {
		body := portal.Get(view).Body
		for _, text := range texts {
			if !strings.Contains(body, text) {
				t.Errorf("%s lacks %q:\n%s", view, text, body)
			}
		}
	}
}

func TestARowShowsAllThatAJSONSchemaSaysOfAField(t *testing.T) {
	portal := webtest.Serve(t, `-- yard/GateOpened.json --
{"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object", "subtopic": "/gate",
 "properties": {
  "speed": {"type": "integer", "$comment": "255 means unknown.", "mimumum": 0, "externalDocs": {"url": "https://example.com/speed"}},
  "opened": {"$ref": "#/$defs/instant", "description": "When it opened.", "x-since": 3, "example": 17},
  "span": {"$ref": "#/$defs/span", "description": "The trace."},
  "closed": {"$ref": "#/$defs/instant"},
  "lanes": {"type": "array", "items": {"type": "string", "x-unit": "lane"}},
  "kind": {"type": "string", "title": "Kind", "readOnly": true, "examples": ["a", "b", "c", "d", "e", "f", "g"]}},
 "$defs": {"span": {"description": "Sixteen digits.", "anyOf": [{"type": "string"}]},
  "instant": {"type": "integer", "description": "Milliseconds since 1970.", "x-since": 1}}}
`, web.Options{})
	page := portal.Page("/events/yard/gate-opened")
	page.Has("#field-speed .annotations", "$comment 255 means unknown.", "mimumum 0", "externalDocs.url")
	page.Has("#field-speed .annotations a", "https://example.com/speed")
	page.Has("#field-opened", "When it opened.", "Milliseconds since 1970.")
	page.Has("#field-span", "The trace.", "Sixteen digits.")
	page.Has("#field-closed .annotations", "x-since 1")
	page.Lacks("#field-closed .type-note")
	page.Has("#field-lanes", "Each item:", "x-unit lane")
	page.Has("#field-kind", "e.g. a or b or c or d or e and 2 more examples in the schema")
	page.Lacks("#field-kind .annotations")
	page.Has(".root-rules", "Also in the schema", "subtopic /gate")
	if got, want := page.Text("#field-opened .annotations li"), "x-since 3 example 17"; got != want {
		t.Errorf("the keys beside the reference are %q, want %q", got, want)
	}
	sayInEveryView(t, portal, "/events/yard/gate-opened", "255 means unknown.", "mimumum", "subtopic", "x-unit")
}

func TestARowShowsAllThatAnAvroSchemaSaysOfAField(t *testing.T) {
	portal := webtest.Serve(t, `-- GateOpened.avsc --
{"type": "record", "name": "GateOpened", "namespace": "yard", "fields": [
 {"name": "width", "type": "float", "units": "cm", "aliases": ["size"], "deprecated": "Use the lane."},
 {"name": "at", "type": ["null", {"type": "long", "connect.name": "io.debezium.time.MicroTimestamp"}]},
 {"name": "note", "type": {"type": "string", "avro.java.string": "String"}},
 {"name": "side", "doc": "Where it is.", "type":
  {"type": "enum", "name": "Side", "doc": "As seen from the sea.", "symbols": ["LEFT", "OTHER"], "default": "OTHER"}}]}
`, web.Options{})
	page := portal.Page("/events/yard/gate-opened")
	page.Has("#field-width .annotations", "units cm", `aliases ["size"]`, "deprecated Use the lane.")
	page.Has("#field-at .annotations", "connect.name io.debezium.time.MicroTimestamp")
	page.Lacks("#field-note .annotations")
	page.Has("#field-side", "Where it is.", "As seen from the sea.", "default for unknown symbols OTHER")
	page.Lacks(".root-rules")
	sayInEveryView(t, portal, "/events/yard/gate-opened", "As seen from the sea.", "MicroTimestamp")
}

func TestARowShowsAllThatAProtoSaysOfAField(t *testing.T) {
	portal := webtest.Serve(t, `-- gate.proto --
syntax = "proto3";
package yard;
message GateOpened {
  option (topic) = "gates";
  // Where it is.
  Side side = 1 [json_name = "bank", (sensitive) = true];
  string id = 2 [(buf.validate.field).string.min_len = 1, deprecated = true];
  // Neither is set in a drill.
  oneof cause {
    string driver = 3;
    string timer = 4;
  }
  optional int32 lane = 5;
}
// As seen from the sea.
enum Side { SIDE_UNKNOWN = 0; SIDE_LEFT = 5; }
`, web.Options{})
	page := portal.Page("/events/yard/gate-opened")
	page.Has("#field-side", "Where it is.", "As seen from the sea.", "SIDE_LEFT = 5", "json_name bank", "sensitive true")
	page.Lacks("#field-id .annotations")
	page.Has("#field-driver .annotations", "oneof cause Neither is set in a drill.")
	page.Lacks("#field-timer .annotations")
	page.Has("#field-lane .annotations", "optional Not being set differs from holding the zero value.")
	page.Has(".root-rules", "topic gates")
	sayInEveryView(t, portal, "/events/yard/gate-opened", "As seen from the sea.", "bank", "Neither is set in a drill.")
}
