package eventcatalog_test

import (
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

const gateAPI = `asyncapi: 3.0.0
info: {title: Gate, version: 1.0.0}
servers: {live: {host: mq.example.com, protocol: kafka}}
channels:
  gates:
    address: yard.gates
    messages:
      GateOpened: {$ref: '#/components/messages/GateOpened'}
      GateJammed: {name: gate.jammed.v1}
      GateOiled: {}
operations: {send: {action: send, channel: {$ref: '#/channels/gates'}}}
components: {messages: {GateOpened: {payload: {type: object, properties: {gate: {type: string}}}}}}
`

func TestAGeneratedCatalogListsEachEventOnce(t *testing.T) {
	t.Run("with a copy", func(t *testing.T) { testGenerated(t, "-- services/Gate/gate.yml --\n"+gateAPI) })
	t.Run("without one", func(t *testing.T) { testGenerated(t, "") })
}

func testGenerated(t *testing.T, copied string) {
	s := loadtest.Snapshot(t, "-- sources/gate.yml --\n"+gateAPI+copied+`-- services/Gate/index.md --
---
{id: gate, name: Gate, version: 1.0.0, schemaPath: gate.yml, sends: [{id: gateopened}]}
---
-- events/GateOpened/index.md --
---
{id: gateopened, name: A gate has opened, version: 1.0.0}
---
-- events/GateJammed/index.md --
---
{id: gatejammed, version: 1.0.0}
---
`)
	if len(s.Events) != 3 || len(s.Services) != 1 || len(s.Services[0].Servers) != 1 || len(s.Findings) > 0 {
		t.Fatalf("got %d events, %d services and %v", len(s.Events), len(s.Services), s.Findings)
	}
	for _, event := range s.Events {
		if len(event.Publishers) != 1 || len(event.Channels) != 1 {
			t.Errorf("%s has %d publishers and %d channels", event.ID, len(event.Publishers), len(event.Channels))
		}
	}
}

func TestVersion1EventsOfOneNameStayInTheirDomains(t *testing.T) {
	var archive string
	for _, domain := range []string{"dock", "yard"} {
		archive += "-- domains/" + domain + "/index.md --\n---\n{name: " + domain + ", summary: A place}\n---\n" +
			"-- domains/" + domain + "/events/Closed/index.md --\n---\n{name: Closed, version: 1.0.0, producers: [" + domain + "-office]}\n---\n"
	}
	s := loadtest.Snapshot(t, archive)
	for _, id := range []string{"dock-office/closed", "yard-office/closed"} {
		if event := s.Event(id); event == nil || len(event.Publishers) != 1 {
			t.Errorf("%s is %+v", id, event)
		}
	}
}

func TestASchemaWithinAnotherDocument(t *testing.T) {
	const gate = "{type: object, properties: {gate: {type: string}}}"
	snapshot := func(schema string) *catalog.Snapshot {
		return loadtest.Snapshot(t, "-- events/GateOpened/index.md --\n---\n{id: GateOpened, version: 1.0.0}\n---\n-- events/GateOpened/schema.yaml --\n"+schema)
	}
	for _, schema := range []string{
		gateAPI,
		"{openapi: 3.0.0, components: {schemas: {GateOpened: {type: string}, AWSEvent: " + gate + "}}}",
		"{schemaFormat: application/vnd.apache.avro, schema: {type: record, name: G, fields: [{name: gate, type: string}]}}",
	} {
		if s := snapshot(schema); len(s.Events) != 1 || s.Events[0].Fields().Find("gate") == nil {
			t.Errorf("no field from %s: %v", schema, s.Findings)
		}
	}
	if s := snapshot("{openapi: 3.0.0, paths: {}}"); len(s.Findings) != 1 {
		t.Errorf("want a finding, got %v", s.Findings)
	}
}

func TestTheSchemaThatAPageDisplaysIsItsPayload(t *testing.T) {
	s := loadtest.Snapshot(t, `
-- events/Sent/index.mdx --
---
id: Sent
version: 1.0.0
---
<Schema file="sample.json" />
<SchemaViewer file="headers.json" />
<SchemaViewer file="response-400.json" />
<SchemaViewer
  title="Body" file={"body.json"} />
-- events/Sent/sample.json --
{"code": "a"}
-- events/Sent/headers.json --
{"properties": {"trace": {"type": "string"}}}
-- events/Sent/response-400.json --
{"properties": {"detail": {"type": "string"}}}
-- events/Sent/body.json --
{"properties": {"code": {"type": "string"}}}
`)
	if len(s.Events) != 1 {
		t.Fatalf("got %d events, want 1", len(s.Events))
	}
	if s.Events[0].Fields().Find("code") == nil {
		t.Errorf("the payload has the rows %v", s.Events[0].Fields().Rows)
	}
}

func TestASchemaThatNoPageNamesIsReported(t *testing.T) {
	s := loadtest.Snapshot(t, `
-- events/Sent/index.mdx --
---
id: Sent
version: 1.0.0
---
-- events/Sent/SentEvent.avsc --
{"type": "record", "name": "SentEvent", "fields": [{"name": "code", "type": "string"}]}
`)
	if len(s.Findings) != 1 || s.Findings[0].Fix != "Add `schemaPath: SentEvent.avsc` to the front matter." {
		t.Errorf("the findings are %v", s.Findings)
	}
}

func TestAServiceOfVersion1MayHaveAnEmptySummary(t *testing.T) {
	s := loadtest.Snapshot(t, "-- sources/gate.yml --\n"+gateAPI+`-- services/Gate/index.md --
---
{name: Gate, summary: ''}
---
-- events/GateOpened/index.md --
---
{name: GateOpened, version: 1.0.0, producers: [Gate]}
---
`)
	if len(s.Events) != 3 || s.Event("gate/gate-opened") == nil {
		t.Errorf("got %v, want each of the document's three events once", s.Events)
	}
}
