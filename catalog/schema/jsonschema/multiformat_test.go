package jsonschema_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
)

const wrapped = `{properties: {stop: {$ref: '#/$defs/Stop'}}, $defs: {
Stop: {schemaFormat: 'application/vnd.oai.openapi;version=3.1.0', schema: {type: object, properties: {minutes: {$ref: '#/$defs/Minutes'}}}},
Minutes: {schemaFormat: application/schema+json, schema: {type: integer}}}}`

func TestAReferenceLeadsIntoASchemaThatStatesItsFormat(t *testing.T) {
	s := read(wrapped)
	if stop := s.Root().Field("stop").Type; stop.Name != "Stop" || stop.Field("minutes") == nil {
		t.Errorf("the table is %q", table(s))
	}
	if got := validate(t, s, `{"stop":{"minutes":"five"}}`); len(got) != 1 || got[0].Path != "stop.minutes" {
		t.Errorf("the violations are %v", got)
	}
	after := read(strings.Replace(wrapped, "integer", "string", 1))
	if got := compare(s, after); got.Answer != catalog.No {
		t.Errorf("got %+v, want a break", got)
	}
	if s.PinDigest() != after.PinDigest() {
		t.Error("the pin covers more than it did when it was handed out")
	}
}

func TestAReferenceToASchemaInAnotherLanguageIsAHole(t *testing.T) {
	s := read(strings.Replace(wrapped, "application/vnd.oai.openapi", "application/vnd.apache.avro", 1))
	if kind := s.Root().Field("stop").Type.Kind; kind != catalog.KindUnresolved || len(s.Findings()) == 0 {
		t.Errorf("the field is of the kind %s, with the findings %v", kind, s.Findings())
	}
}
