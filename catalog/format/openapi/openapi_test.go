package openapi_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

const lifts = `
-- api/openapi.yaml --
openapi: 3.1.0
info: {title: Ski lifts, version: 2.0.0, contact: {name: Lifts, email: lifts@example.com}}
security: [{signature: []}]
paths:
  /lifts:
    get:
      responses:
        '200': {content: {application/json: {schema: {$ref: schemas/list.yaml}}}}
webhooks:
  lift.stopped:
    parameters:
      - {name: X-Attempt, in: header, schema: {type: string}}
      - {name: token, in: query, schema: {type: string}}
    post:
      summary: A lift has stopped.
      deprecated: true
      x-contract: {delivery: at-least-once}
      parameters:
        - {name: x-attempt, in: header, required: true, description: Counts from one., schema: {type: integer}}
      requestBody:
        content:
          application/xml: {schema: {$ref: schemas/stop.yaml}}
          application/json:
            schema: {$ref: schemas/stop.yaml}
            examples: {wind: {$ref: '#/components/examples/wind'}}
  lift.lost: {$ref: gone.yaml}
components:
  examples:
    wind: {summary: Too windy, value: {liftId: L1}}
  securitySchemes:
    signature: {type: apiKey, in: header, name: X-Signature}
-- api/schemas/stop.yaml --
type: object
required: [liftId]
properties: {liftId: {type: string}, reason: {type: [string, 'null']}}
-- api/schemas/list.yaml --
type: object
properties: {lifts: {type: array}}
`

func TestAWebhookIsAnEvent(t *testing.T) {
	event := loadtest.Snapshot(t, lifts).Event("ski-lifts/lift-stopped")
	if event == nil {
		t.Fatal("there is no such event")
	}
	header := event.Headers().Find("x-attempt")
	if header == nil || len(event.Message.Headers.Root().Fields) != 1 {
		t.Fatalf("the headers are %+v, want only x-attempt", event.Message.Headers.Root().Fields)
	}
	for what, pair := range map[string][2]string{
		"version":      {event.Version(), "2.0.0"},
		"owner":        {event.Owner.Email, "lifts@example.com"},
		"summary":      {event.Message.Summary, "A lift has stopped."},
		"status":       {string(event.Contract.Status.Get()), "deprecated"},
		"delivery":     {event.Contract.Delivery.Get(), "at-least-once"},
		"content type": {event.Message.ContentType, "application/json"},
		"method":       {catalog.BindingValue(event.Message.Bindings, "http", "method"), "POST"},
		"header":       {header.Type.Label() + ": " + header.Description, "integer: Counts from one."},
		"example":      {event.Examples[0].Summary + string(event.Examples[0].Payload), `Too windy{"liftId":"L1"}`},
		"security":     {event.Publishers[0].Use.Security[0].Type, "apiKey"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("the %s is %q, want %q", what, pair[0], pair[1])
		}
	}
	if violations := catalog.ValidatorOf(event.Message.Headers).Validate([]byte(`{}`)); len(violations) != 1 {
		t.Errorf("no headers give %v, want the required one missed", violations)
	}
	if len(event.Findings) > 0 {
		t.Errorf("findings: %v", event.Findings)
	}
}

func TestOnlyWebhooksAreEventsAndAnUnreadableOneStays(t *testing.T) {
	snapshot := loadtest.Snapshot(t, lifts)
	if len(snapshot.Events) != 2 {
		t.Errorf("got %d events, want the two webhooks", len(snapshot.Events))
	}
	lost := snapshot.Event("ski-lifts/lift-lost")
	if lost == nil || len(lost.Findings) != 1 || lost.Findings[0].Rule != catalog.RuleReference {
		t.Errorf("got %+v, want the event with its broken reference", lost)
	}
}

func TestXWebhooksHaveTheDialectOfVersion30(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- lifts.json --
{"openapi": "3.0.3", "info": {"title": "Lifts", "version": "1"}, "x-webhooks": {"stopped": {"post": {"requestBody": {"content":
  {"application/json": {"example": {"reason": null}, "schema": {"properties": {"reason": {"type": "string", "nullable": true}}}}}}}}}}
`)
	event := snapshot.Event("lifts/stopped")
	if event == nil || len(event.Examples) != 1 {
		t.Fatalf("got %+v, want the event with its example", event)
	}
	if violations := catalog.ValidatorOf(event.Message.Payload).Validate([]byte(event.Examples[0].Payload)); len(violations) > 0 {
		t.Errorf("nullable is not honoured: %v", violations)
	}
}

func TestAWebhookMayBeWrittenAsACallback(t *testing.T) {
	event := loadtest.Snapshot(t, `
-- lifts.yaml --
openapi: 3.0.3
info: {title: Lifts, version: '1'}
x-webhooks:
  stopped:
    '{$request.body#/url}':
      post:
        requestBody: {content: {application/json: {schema: {properties: {liftId: {type: string}}}}}}
`).Event("lifts/stopped")
	if event == nil || event.Message.Payload == nil || event.Message.Payload.Root().Field("liftId") == nil {
		t.Errorf("got %+v, want the event with its field liftId", event)
	}
}

func TestAPayloadThatStandsInTheResponseIsShownAndReported(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- lifts.yaml --
openapi: 3.0.3
info: {title: Lifts, version: '1'}
x-webhooks:
  stopped: {post: {responses: &answer {'200': {content: {application/json: {schema: {type: object}}}}}}}
  asked: {get: {responses: *answer}}
`)
	if stopped := snapshot.Event("lifts/stopped"); stopped.Message.Payload == nil || len(stopped.Findings) != 1 {
		t.Errorf("got the payload %v and the findings %v, want one of each", stopped.Message.Payload, stopped.Findings)
	}
	if snapshot.Event("lifts/asked").Message.Payload != nil {
		t.Error("the answer to a GET is taken for its payload")
	}
}

func TestASlipInADocumentWithWebhooksIsReported(t *testing.T) {
	snapshot := loadtest.Snapshot(t, strings.Replace(lifts, "  lift.lost:", "  lift.lost: [", 1))
	for _, finding := range snapshot.Findings {
		if finding.Rule == catalog.RuleSyntax && finding.File == "api/openapi.yaml" {
			return
		}
	}
	t.Errorf("got %v, want a syntax error", snapshot.Findings)
}

func FuzzRead(f *testing.F) {
	f.Add(lifts)
	f.Add(liftsWith("Lift webhooks", "paths: {/callback: "+post("Batch")+"}"))
	f.Fuzz(loadtest.CheckNoReaderFails)
}
