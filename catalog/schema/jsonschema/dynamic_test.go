package jsonschema_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
)

// envelopes uses one generic list for two kinds of item.
const envelopes = `{` + modern + `$id: 'https://ferries.example/trip',
properties: {stops: {$ref: stops}, fares: {$ref: fares}},
$defs: {
  list: {$id: list, items: {$dynamicRef: '#item'}, $defs: {item: {$dynamicAnchor: item}}},
  stops: {$id: stops, $ref: list, $defs: {item: {$dynamicAnchor: item, type: string}}},
  fares: {$id: fares, $ref: list, $defs: {item: {$dynamicAnchor: item, type: integer}}}}}`

const strictRoute = `{$schema: 'https://json-schema.org/draft/2019-09/schema', $id: 'https://ferries.example/strict',
$recursiveAnchor: true, $ref: route, required: [name],
$defs: {route: {$id: route, $recursiveAnchor: true, properties: {next: {$recursiveRef: '#'}}}}}`

func TestDynamicReferencesAndEmptyEnumsFollowTheSpecification(t *testing.T) {
	for _, test := range []struct {
		source  string
		payload catalog.JSON
		want    string
	}{
		{envelopes, `{"stops":["Hull"],"fares":[12]}`, ""},
		{envelopes, `{"stops":[12],"fares":["Hull"]}`, "fares[0] stops[0]"},
		{strings.Replace(envelopes, "$dynamicAnchor: item}", "$anchor: item}", 1), `{"stops":[12]}`, ""},
		{strictRoute, `{"name":"a","next":{}}`, "next.name"},
		{strings.Replace(strictRoute, "$id: route, $recursiveAnchor: true", "$id: route", 1), `{"name":"a","next":{}}`, ""},
		{`{properties: {a: {enum: []}}}`, `{"a":1}`, "a"},
		{`{properties: {a: {enum: []}}}`, `{}`, ""},
	} {
		var paths []string
		for _, violation := range validate(t, read(test.source), test.payload) {
			paths = append(paths, violation.Path)
		}
		if got := strings.Join(paths, " "); got != test.want {
			t.Errorf("%s on %s: got %q, want %q", test.source, test.payload, got, test.want)
		}
	}
}

func TestAChangeBehindADynamicReferenceIsComparedButNotPinned(t *testing.T) {
	before, after := read(envelopes), read(strings.Replace(envelopes, "type: integer", "type: number", 1))
	if got := compare(before, after); got.Answer != catalog.No || got.Reasons[0].Path != "fares[]" {
		t.Errorf("got %+v, want a break at fares[]", got)
	}
	if before.PinDigest() != after.PinDigest() {
		t.Error("the pin changes")
	}
	if read(`{enum: []}`).PinDigest() != read(`{}`).PinDigest() {
		t.Error("an empty enum changes the pin")
	}
}
