package change_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// routeTypes defines a place, which may lie within another, and is used for two fields.
const routeTypes = `-- %s --
type: object
properties:
  from: {$ref: '#/$defs/Place'}
  %s
  to: {$ref: '#/$defs/Place'}
$defs:
  Place:
    type: object
    properties:
      code: {type: string}
      zone: {type: string}
      within: {$ref: '#/$defs/Place'}
`

// filler returns enough fields to make a table point to a repeated type, and not unfold it again.
func filler() string {
	var fields []string
	for i := range 450 {
		fields = append(fields, fmt.Sprintf("note%d: {type: string}", i))
	}
	return strings.Join(fields, "\n  ")
}

func TestWhoIsHitBeyondTheFieldTable(t *testing.T) {
	publisher := edited(t, textBefore(depot, "        payload:")+textFrom(depot, "      #messages"), "#message\n", "payload: {$ref: route.yaml}\n") +
		fmt.Sprintf(routeTypes, "depot/route.yaml", filler())
	withCopy := func(schema string) string {
		return subscriber("billing", "", "{name: ParcelScanned, payload: {$ref: copy.yaml}}") + "-- billing/copy.yaml --\n" + schema + "\n"
	}
	const place = "$defs: {Place: {properties: {zone: {type: string}}}, Nested: {properties: {within: {$ref: '#/$defs/Place'}}}}\n"
	for name, test := range map[string]struct{ subscriber, want string }{
		"uses a repeat":              {subscriber("billing", "uses: [to.zone]", shared), "uses"},
		"uses a recursion":           {subscriber("billing", "uses: [to.within.zone]", shared), "uses"},
		"uses what holds a repeat":   {subscriber("billing", "uses: [to.within]", shared), "uses"},
		"uses another field of it":   {subscriber("billing", "uses: [to.within.code]", shared), ""},
		"copies a repeat":            {withCopy(place + "properties:\n  old: {$ref: '#/$defs/Place'}\n  " + filler() + "\n  to: {$ref: '#/$defs/Place'}"), "own-copy"},
		"copies a recursion":         {withCopy(place + "properties: {to: {$ref: '#/$defs/Nested'}}"), "own-copy"},
		"copies another field":       {withCopy("properties: {to: {properties: {code: {type: string}}}}"), ""},
		"copies it as a hole":        {withCopy("properties: {to: {$ref: missing.yaml}}"), "unstated"},
		"extends a hole":             {withCopy("allOf: [{$ref: missing.yaml}, {properties: {note1: {type: string}}}]"), "unstated"},
		"has a hole somewhere else":  {withCopy("properties: {note1: {$ref: missing.yaml}}"), ""},
		"copies it in another shape": {withCopy("properties: {data: {properties: {to: {properties: {zone: {type: string}}}}}}"), "unstated"},
	} {
		t.Run(name, func(t *testing.T) {
			after := edited(t, publisher, "      zone: {type: string}\n", "")
			var reasons []string
			for _, c := range changesOf(compare(t, publisher+test.subscriber, after+test.subscriber)) {
				t.Log(c.Message)
				for _, hit := range c.Subscribers {
					reasons = append(reasons, string(hit.Why))
				}
			}
			if got := strings.Join(slices.Compact(reasons), " "); got != test.want {
				t.Errorf("it hits for the reasons %q, want %q", got, test.want)
			}
		})
	}
}
