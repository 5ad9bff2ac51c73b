package openapi_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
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

func TestAnExampleThatMayFitAnUnreadAlternativeIsReportedAsUnchecked(t *testing.T) {
	for name, closed := range map[string]string{
		"missing": "Other: {}",
		"remote":  "GateClosedEvent: {$ref: 'https://example.com/closed.json'}",
	} {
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
            example: {lane: 1}
components:
  schemas:
    GateOpenedEvent: {required: [by], properties: {by: {type: string}}}
    `+closed)
		if !slices.ContainsFunc(snapshot.Findings, func(f catalog.Finding) bool {
			return f.Line == 10 && strings.Contains(f.Message, "cannot be checked against GateClosedEvent")
		}) {
			t.Errorf("%s: the findings are %v, and the examples %v", name, snapshot.Findings, snapshot.Event("gates/gate-closed-event").Examples)
		}
	}
}
