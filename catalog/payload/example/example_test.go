package example_test

import (
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/schema/jsonschema"
)

func read(source string) catalog.Schema {
	files := documenttest.Parse("-- s.yaml --\n" + source)
	return jsonschema.NewReader(files).Read(files.Open("s.yaml").Root, jsonschema.AsyncAPI)
}

const parcel = `
type: object
required: [parcelId, scannedAt]
properties:
  parcelId: {type: string, pattern: '^P[0-9]{8}$'}
  scannedAt: {type: string, format: date-time}
  currency: {type: string}
  weight: {type: number, exclusiveMinimum: 0}
  state: {enum: [UNKNOWN, loaded]}
  depot: {type: string, examples: [RTM]}
  old: {type: string, deprecated: true}
  lines: {type: array, items: {properties: {sku: {type: string}, quantity: {type: integer, minimum: 1}}}}
`

func TestOf(t *testing.T) {
	message := &catalog.Message{
		Payload: read(`{type: object, required: [n], properties: {n: {type: integer}}}`),
		Headers: read(`{type: object, required: [trace]}`),
	}
	for _, test := range []struct {
		payload, headers catalog.JSON
		valid            bool
		path             string
	}{
		{`{"n":1}`, ``, true, ""},
		{`{"n":"1"}`, ``, false, "n"},
		{`{"n":1}`, `{}`, false, "trace"},
		{`{"specversion":"1.0","data":{"n":1}}`, ``, true, ""},
		{`{"specversion":"1.0","data":{}}`, ``, false, "data.n"},
		{`{"specversion":"1.0","data_base64":"AA=="}`, ``, false, ""},
	} {
		got := example.Of(&catalog.Event{Message: message, Examples: []catalog.Example{{Payload: test.payload, Headers: test.headers}}})[0]
		path := ""
		for _, violation := range append(got.PayloadViolations, got.HeaderViolations...) {
			path += violation.Path
		}
		if got.Valid() != test.valid || path != test.path {
			t.Errorf("%s %s: got %+v", test.payload, test.headers, got)
		}
	}
	if got := example.Of(&catalog.Event{Message: message}); len(got) != 1 || !got[0].Generated || !got[0].Valid() || got[0].Headers == "" {
		t.Errorf("without examples: got %+v", got)
	}
	if got := example.Of(&catalog.Event{Message: &catalog.Message{}}); got != nil {
		t.Errorf("without a schema: got %+v", got)
	}
}

func BenchmarkOf(b *testing.B) {
	event := &catalog.Event{Message: &catalog.Message{Payload: read(parcel)}}
	b.ReportAllocs()
	for b.Loop() {
		example.Of(event)
	}
}

func TestExamplesOfTheSchemaAreNotGenerated(t *testing.T) {
	of := func(examples string) []example.Checked {
		return example.Of(&catalog.Event{Message: &catalog.Message{Payload: read(`{required: [n], examples: ` + examples + `}`)}})
	}
	if got := of(`[{n: 1}, {}]`); len(got) != 2 || got[0].Generated || !got[0].Valid() || got[1].Generated || got[1].Valid() {
		t.Errorf("one that passes and one that fails: got %+v", got)
	}
	if got := of(`[{}]`); len(got) != 2 || got[0].Generated || !got[1].Generated || !got[1].Valid() {
		t.Errorf("only one that fails: got %+v", got)
	}
}
