package generate_test

import (
	"strings"
	"testing"

	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/generate"
	"eventbook/catalog/schema/protobuf"
)

func TestValuesSuitTheirNames(t *testing.T) {
	for field, want := range map[string]string{
		"Parcel_Number__c: {type: string}":   `"PAR-`,
		"Scanned_At__c: {type: string}":      `"2026-03-12T`,
		"Note__c: {type: string}":            `"Example note"`,
		"createdById: {type: string}":        `"USER-`,
		"gateMacAddress: {type: string}":     `"00:00:5e:`,
		"zone: {type: string, maxLength: 2}": `"ZO"`,
		"timestampMs: {type: integer}":       `:1773307800000}`,
		"responseTime: {type: integer}":      `:120}`,
		"httpStatus: {type: integer}":        `:200}`,
	} {
		if got, _ := generate.Payload(read("properties: {" + field + "}")); !strings.Contains(string(got), want) {
			t.Errorf("%s gives %s, want %s", field, got, want)
		}
	}
}

func TestBytesAreSizedBeforeTheyAreEncoded(t *testing.T) {
	files := documenttest.Parse(`-- a.proto --
syntax = "proto3";
message Seal { bytes hash = 1 [(buf.validate.field).required = true, (buf.validate.field).bytes.len = 32]; }`)
	if got, ok := generate.Payload(protobuf.Read(files, files.Open("a.proto").Root)); !ok || len(got) != len(`{"hash":""}`)+44 {
		t.Errorf("got %s", got)
	}
}
