package payload_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/payload"
)

const ferries = `
-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Ferries, version: 1.0.0}
channels:
  quay:
    address: quay
    messages:
      Plain:
        headers: {type: object, required: [tenant], properties: {tenant: {type: string}}}
        payload: &trip
          type: object
          required: [tripId]
          additionalProperties: false
          properties:
            tripId: {type: string, pattern: '^T[0-9]+$'}
            seats: {type: object, additionalProperties: {type: object, properties: {deck: {type: integer}}}}
            stops: {type: array, items: {type: string}}
      Structured:
        x-contract:
          envelope: {format: cloudevents, type: trip.left, source: '/ports/{port}', dataschema: 'urn:trip:1', idFrom: tripId}
        payload: *trip
      Binary:
        x-contract: {envelope: {format: cloudevents, mode: binary, type: trip.left}}
        payload: *trip
      Wrapped:
        x-contract: {envelope: {idFrom: tripId}}
        payload:
          type: object
          required: [specversion, id, data]
          properties: {specversion: {const: '1.0'}, id: {type: string}, source: {type: string}, type: {const: trip.left}, data: *trip}
      Lookalike:
        payload: {type: object, required: [payload], properties: {headers: {type: object}, payload: {type: integer}}}
      Record:
        payload:
          schemaFormat: application/vnd.apache.avro;version=1.9.0
          schema: {type: record, name: R, fields: [{name: fares, type: {type: map, values: int}}]}
      Bare: {summary: No schema.}
      Dangling: {payload: {type: object, properties: {a: {$ref: gone.json}}}}
      Remote: {payload: {$ref: 'https://schemas.example.com/a.json'}}
      Faulty: {payload: {type: strng}}
      Foreign: {payload: {schemaFormat: application/xml, schema: <a/>}}
operations:
  send: {action: send, channel: {$ref: '#/channels/quay'}}
`

func checkerOf(t testing.TB, snapshot *catalog.Snapshot, name string) *payload.Checker {
	t.Helper()
	checker, err := payload.New(snapshot.Resolve(name, nil)[0])
	if err != nil {
		t.Fatal(err)
	}
	return checker
}

func faults(result payload.Result) string {
	var all []string
	for _, v := range result.Violations {
		all = append(all, v.Path+":"+v.Rule)
	}
	return strings.Join(all, " ")
}

func TestCheck(t *testing.T) {
	const head = `{"specversion":"1.0","id":"T1","source":"/ports/hull","type":"trip.left"`
	snapshot := loadtest.Snapshot(t, ferries)
	for _, c := range []struct{ event, message, want string }{
		{"plain", `{"tripId":"T1"}`, ""},
		{"plain", `{"tripId":"secret","stops":["a",1]}`, "stops[1]:type tripId:pattern"},
		{"plain", `{"tripid":"T1"}`, "tripId:required tripid:additionalProperties"},
		{"plain", `{"tripId":"T1","secret@example.com":1}`, "*:additionalProperties"},
		{"plain", `{"tripId":"T1","seats":{"secret":{"deck":"x"}}}`, "seats.*.deck:type"},
		{"record", `{"fares":{"secret@example.com":"secret"}}`, "fares.*:type"},
		{"plain", `{"tripId":secret}`, ":syntax"},
		{"plain", `{"secret":1,"secret":2}`, ":syntax"},
		{"plain", `{"tripId":"T1"} secret`, ":syntax"},
		{"plain", `"secret"`, ":type"},
		{"plain", `[{"tripId":"secret"}]`, ":type"},
		{"plain", `{"partition":0,"offset":7,"value":"secret"}`, ":unchecked"},
		{"plain", `{"headers":{"tenant":"a"},"payload":{"tripId":"T1"}}`, ""},
		{"plain", `{"headers":{},"payload":{}}`, "headers.tenant:required payload.tripId:required"},
		{"plain", head + `,"data":{"tripId":"T1"}}`, ""},
		{"lookalike", `{"headers":{},"payload":1}`, ""},
		{"structured", `{"tripId":"T1"}`, ""},
		{"structured", head + `,"data":{"tripId":"T1"}}`, ""},
		{"structured", head + `,"data":{"tripId":"T2"}}`, "id:envelope"},
		{"structured", head + `,"time":"secret","dataschema":"urn:secret","data":{}}`, "time:cloudevents dataschema:envelope data.tripId:required"},
		{"structured", head + `}`, "data:required"},
		{"structured", head + `,"data_base64":"eyJ0cmlwSWQiOiJUMSJ9"}`, ""},
		{"structured", head + `,"data_base64":"AAEC"}`, "data_base64:unchecked"},
		{"structured", `{"id":"T1","source":"/secret","type":"secret","data":{"tripId":"T1"}}`, "specversion:cloudevents type:envelope source:envelope"},
		{"binary", `{"headers":{"ce-specversion":"1.0","ce-id":"1","ce-source":"/a","CE-Type":"trip.left"},"payload":{"tripId":"T1"}}`, ""},
		{"binary", `{"headers":{"ce-specversion":"1.0","ce-source":"/a","ce-type":"secret"},"payload":{"tripId":"T1"}}`, "headers.ce-id:cloudevents headers.ce-type:envelope"},
		{"wrapped", head + `,"data":{"tripId":"T1"}}`, ""},
		{"wrapped", head + `,"data":{"tripId":"T2"}}`, "id:envelope"},
		{"wrapped", `{"specversion":"0.3","id":"T1","type":"trip.left","data":{"tripId":"T1"}}`, "specversion:const source:cloudevents"},
		{"wrapped", `{"tripId":"T1"}`, ""},
		{"wrapped", `{"tripId":"secret"}`, "tripId:pattern"},
	} {
		result := checkerOf(t, snapshot, c.event).Check(catalog.JSON(c.message))
		if got := faults(result); got != c.want || strings.Contains(fmt.Sprint(result), "secret") {
			t.Errorf("%s %s:\n got %s: %v\nwant %s", c.event, c.message, got, result, c.want)
		}
	}
}

func TestUncheckableSchemasAreRefused(t *testing.T) {
	snapshot := loadtest.Snapshot(t, ferries)
	for name, want := range map[string]string{
		"bare": "no payload schema", "dangling": "gone.json", "remote": "schemas.example.com", "faulty": "strng", "foreign": "application/xml",
	} {
		if _, err := payload.New(snapshot.Resolve(name, nil)[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestViolationsNeverQuoteThePayload(t *testing.T) {
	const message = `{"specversion":"1.0","id":"§§1","source":"§§2","type":"§§3","data":{"tripId":"§§4","seats":{"§§5":{"deck":"§§6"}}}}`
	snapshot := loadtest.Snapshot(t, ferries)
	checkers := []*payload.Checker{checkerOf(t, snapshot, "structured"), checkerOf(t, snapshot, "wrapped"), checkerOf(t, snapshot, "record")}
	rapid.Check(t, func(t *rapid.T) {
		from := rapid.IntRange(0, len(message)).Draw(t, "from")
		to := rapid.IntRange(from, min(from+12, len(message))).Draw(t, "to")
		damaged := message[:from] + rapid.StringMatching(`["{}\[\]:,\\]{0,2}`).Draw(t, "insert") + message[to:]
		for _, checker := range checkers {
			if result := checker.Check(catalog.JSON(damaged)); strings.Contains(fmt.Sprint(result), "§") {
				t.Fatalf("%s gives %v", damaged, result)
			}
		}
	})
}

func TestReferenceWarningDoesNotPreventChecking(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Ferries, version: 1.0.0}
channels: {quay: {subscribe: {message: {name: Left, payload: {properties: {trip: {$ref: trip.json}}}}}}}
-- trip.yaml --
type: integer
`)
	checker, err := payload.New(snapshot.Events[0])
	if err != nil || checker.Check(`{"trip": "T1"}`).Valid() || !checker.Check(`{"trip": 1}`).Valid() {
		t.Errorf("the schema that stands in is not applied: %v", err)
	}
}
