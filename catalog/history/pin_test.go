package history_test

import (
	"testing"

	"eventbook/catalog/load/loadtest"
)

// Pins stand in wikis and in the dataschema of stored events. If this test
// fails, those links break: mend the code, and never the expected values.
func TestPinsNeverChange(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- port.yaml --
asyncapi: 2.6.0
info:
  title: Port
  version: 1.2.0
  contact: {name: Quay team, email: quay@example.com}
  x-contract: {delivery: at-least-once, retention: {period: 7d, kind: audit}, identity: [id, source]}
channels:
  ships.docked:
    description: Arrivals.
    subscribe:
      message:
        name: Docked
        summary: A ship has docked.
        x-contract: {meaning: The lines are fast., deprecation: {sunset: 2031-01-31}, envelope: {format: cloudevents, type: ship.docked}}
        headers: {type: object, properties: {trace: {type: string}}}
        payload:
          type: object
          required: [ship]
          properties:
            ship: {$ref: '#/components/schemas/Ship'}
            stage: {enum: [near, fast], x-contract: {values: {near: Within the harbour.}}}
        examples: [{name: usual, payload: {ship: {draught: 1.50}}}]
  ships.left:
    subscribe:
      message:
        name: Left
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        payload: {type: record, name: Left, doc: Gone., fields: [{name: at, type: ['null', {type: long, logicalType: timestamp-millis}], default: null}]}
  ships.towed:
    subscribe:
      message:
        name: Towed
        schemaFormat: application/vnd.google.protobuf;version=3
        payload: |
          syntax = "proto3";
          message Towed {
            // The tug's call sign.
            string tug = 1;
            map<string, int32> lines = 2;
          }
components:
  schemas:
    Ship: {type: object, properties: {draught: {type: number, minimum: 0}}}
-- Left.md --
---
fields:
  at: {personalData: false}
---
She has sailed.
`)
	for id, want := range map[string]string{"port/docked": "b948f4f3c4a1", "port/left": "87e8e503eb7c", "port/towed": "b2f67fbd5034"} {
		if got := snapshot.Event(id).Pin(); got != want {
			t.Errorf("the pin of %s is %s, want %s", id, got, want)
		}
	}
}
