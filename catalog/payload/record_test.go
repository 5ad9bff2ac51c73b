package payload_test

import (
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/payload"
)

const studio = `-- wheel/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Wheel, version: 1.0.0, x-contract: {envelope: {source: /wheel}}}
channels:
  pots:
    address: pots
    messages:
      thrown:
        name: Thrown
        x-contract: {envelope: {format: cloudevents, mode: structured, type: thrown}}
        payload: {properties: {grams: {type: integer}}}
      lost:
        name: Lost
        payload: {properties: {topic: {type: string}, partition: {type: integer}, offset: {type: integer}, reason: {type: string}}}
      traced:
        name: Traced
        traits: [{$ref: 'https://example.com/tracing.yaml'}]
        headers: {properties: {hops: {type: integer}}}
        payload: {type: object}
      keyed:
        name: Keyed
        bindings: {kafka: {key: {$ref: gone.yaml}}}
        payload: {type: object}
operations:
  send: {action: send, channel: {$ref: '#/channels/pots'}}
-- mould/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Mould, version: 1.0.0, x-contract: {envelope: {source: /mould}}}
channels:
  pots: {address: pots, messages: {thrown: {$ref: '../wheel/asyncapi.yaml#/channels/pots/messages/thrown'}}}
operations:
  send: {action: send, channel: {$ref: '#/channels/pots'}}
-- shop/openapi.yaml --
openapi: 3.1.0
info: {title: Shop, version: 1.0.0}
webhooks:
  sold:
    post:
      parameters: [{in: header, name: X-Till, required: true, schema: {type: string, minLength: 2}}]
      requestBody: {content: {application/json: {schema: {type: object}}}}
-- shelf/stacks-value.avsc --
{"type": "record", "name": "Stacked", "fields": [{"name": "height", "type": "int"}]}
-- shelf/stacks-key.avsc --
{"type": "record", "name": "StackKey", "fields": [{"name": "row", "type": "int"}]}
`

func TestAMessageIsHeldToAllThatItsEventSays(t *testing.T) {
	const attributes = `"ce_specversion","1.0","ce_id","1","ce_type","thrown","ce_source","/wheel"`
	from := func(source string) string {
		return kcat("", "null", `{"specversion":"1.0","id":"1","type":"thrown","source":"`+source+`","data":{}}`)
	}
	snapshot := loadtest.Snapshot(t, studio)
	for _, c := range []struct{ event, input, want string }{
		{"wheel/thrown", from("/wheel"), ""},
		{"wheel/thrown", from("/mould"), ""},
		{"wheel/thrown", from("/press"), "1 payload.source [envelope] The contract declares the source /wheel or /mould."},
		{"wheel/thrown", `{"grams":1}`, ""},
		{"wheel/thrown", kcat(attributes, "null", `{"grams":1}`), ""},
		{"wheel/thrown", kcat("", "null", `{"grams":1}`), "1 payload [envelope] The contract declares a structured CloudEvent, but the record has no envelope."},
		{"wheel/lost", `{"topic":"pots","partition":0,"offset":7,"payload":"?","reason":"cracked"}`, ""},
		{"wheel/lost", kcat("", "null", `{"reason":1}`), "1 payload.reason [type]"},
		{"wheel/traced", `{}`, ""},
		{"wheel/traced", kcat(`"hops","1"`, "null", `{}`), "1 headers [unchecked] The headers cannot be checked: a part of the message cannot be read at wheel/asyncapi.yaml:16"},
		{"wheel/traced", kcat(`"hops","one"`, "null", `{}`), "1 headers.hops [type]"},
		{"wheel/keyed", kcat("", `"1"`, `{}`), "1 headers [unchecked]"},
		{"shop/sold", `{"headers":{"x-till":"12"},"payload":{}}`, ""},
		{"shop/sold", `{"headers":{"x-till":"1"},"payload":{}}`, "1 headers.X-Till [minLength]"},
		{"shelf/stacked", kcat("", `"{\"row\":1}"`, `{"height":1}`), ""},
		{"shelf/stacked", kcat("", `"{\"row\":\"top\"}"`, `{"height":1}`), "1 key.row [type]"},
	} {
		checker, err := payload.New(snapshot.Event(c.event))
		if err != nil {
			t.Fatal(err)
		}
		if got := faultsIn(verdictOn(t, checker, c.input)); !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s as %s:\ngot  %s\nwant %s", c.input, c.event, got, c.want)
		}
	}
}
