package bare_test

import (
	"slices"
	"testing"

	"eventbook/catalog/load/loadtest"
)

func sends(name, payload string) string {
	return file("asyncapi.yaml", `
asyncapi: 2.6.0
info: {title: Yard, version: '1'}
channels:
  gates: {subscribe: {message: {name: `+name+`, payload: {$ref: '`+payload+`'}}}}`)
}

func TestADocumentHidesOnlyWhatItLists(t *testing.T) {
	for name, c := range map[string]struct {
		archive string
		want    []string
	}{
		"definitions": {
			sends("GateOpened", "gates.json#/$defs/GateOpened") + file("gates.json", `{"$defs": {
				"GateOpened": `+object(`, "cause": {"$ref": "#/$defs/TruckArrived"}`)+`,
				"TruckArrived": `+object("")+`, "GateClosed": `+object("")+`, "Lane": `+object("")+`}}`),
			[]string{"GateClosed", "GateOpened"}},
		"Protobuf messages": {
			sends("GateOpened", "gates.proto#/GateOpened") + file("gates.proto", `syntax = "proto3";
				message GateOpened { string id = 1; }
				message GateClosed { string id = 1; }
				message Lane { string id = 1; }`),
			[]string{"GateClosed", "GateOpened"}},
		"an envelope that is only called Event": {
			sends("Event", "envelope.json") + file("envelope.json", `{"oneOf": [{"$ref": "tick.json"}, {"$ref": "tide.json"}]}`) +
				file("tick.json", object("")) + file("tide.json", object("")),
			[]string{"Event", "tick", "tide"}},
		"the forms of one event": {
			sends("FeePaid", "fee.json") + file("fee.json", `{"oneOf": [{"$ref": "card.json"}, {"$ref": "bank.json"}]}`) +
				file("card.json", object("")) + file("bank.json", object("")),
			[]string{"FeePaid"}},
	} {
		var got []string
		for _, event := range loadtest.Snapshot(t, c.archive).Events {
			got = append(got, event.Message.Name)
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAStreamOfRequestsIsNoEnvelope(t *testing.T) {
	s := loadtest.Snapshot(t, file("store.proto", `syntax = "proto3";
		service Store { rpc Access(stream AccessRequest) returns (Find); }
		message AccessRequest { oneof operation { Find find = 1; Edit edit = 2; } }
		message Find { string id = 1; }
		message Edit { string id = 1; }`))
	if len(s.Events) > 0 {
		t.Errorf("got %v, want only shared types", summary(s))
	}
}
