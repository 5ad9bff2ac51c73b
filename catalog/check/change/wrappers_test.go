package change_test

import "testing"

func TestWhatGainsAWrapperIsComparedWithItself(t *testing.T) {
	const document = `-- gauge.yaml --
asyncapi: 2.6.0
info: {title: Gauge, version: 1.0.0}
channels:
  tides: {subscribe: {message: MESSAGE}}
components:
  schemas:
    Note: {properties: {message: {type: string}}}
`
	const schema = "{type: object, properties: {height: {type: number}}}"
	const turned = "{name: Turned, x-unit: feet, contentType: application/json, payload: " + schema + "}"
	before := edited(t, document, "MESSAGE", turned)
	for name, test := range map[string]struct {
		edits []string
		want  string
	}{
		"a second message": {[]string{turned, "{oneOf: [{name: Stood}, " + turned + "]}"}, "safe event-added"},
		"and an edit within": {
			[]string{turned, "{oneOf: [{name: Stood}, " + turned + "]}", "feet", "metres"},
			"safe event-added; safe unclassified channels.tides.subscribe.message.x-unit",
		},
		"a stated format":        {[]string{schema, "{schemaFormat: 'application/schema+json;version=draft-07', schema: " + schema + "}"}, ""},
		"a field called message": {[]string{"{message: {type: string}}", "{message: {oneOf: [{type: string}, {type: integer}]}}"}, "breaking alternative-added message"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, changesOf(compare(t, before, edited(t, before, test.edits...))), test.want)
		})
	}
}
