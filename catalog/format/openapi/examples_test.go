package openapi_test

import (
	"slices"
	"testing"

	"eventbook/catalog/load/loadtest"
)

func TestOpenAlternativesDoNotTakeEachOthersExamples(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `-- api.yaml --
openapi: 3.1.0
info: {title: Gates, version: '1'}
webhooks:
  onEvent:
    post:
      requestBody:
        content:
          application/json:
            schema: {anyOf: [{$ref: '#/components/schemas/GateOpenedEvent'}, {$ref: '#/components/schemas/GateClosedEvent'}]}
            examples:
              byValue: {value: {type: 'gate:opened'}}
              gate-closed: {value: {lane: 1}}
              both: {value: {type: gate.opened, before: gate.closed, by: 7}}
components:
  schemas:
    GateOpenedEvent: {properties: {by: {type: string}}}
    GateClosedEvent: {properties: {lane: {type: integer}}}
`)
	for id, want := range map[string][]string{"gates/gate-opened-event": {"byValue"}, "gates/gate-closed-event": {"gate-closed", "both"}} {
		var got []string
		for _, example := range snapshot.Event(id).Examples {
			got = append(got, example.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the examples %q, want %q", id, got, want)
		}
	}
}
