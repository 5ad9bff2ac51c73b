package change_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/check/change"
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
			wantReasons(t, compare(t, publisher+test.subscriber, after+test.subscriber), test.want)
		})
	}
}

// wantReasons compares the reasons for which a review's changes hit anybody, parted by spaces.
func wantReasons(t *testing.T, report *change.Report, want string) {
	t.Helper()
	var reasons []string
	for _, c := range changesOf(report) {
		for _, hit := range c.Subscribers {
			reasons = append(reasons, string(hit.Why))
		}
	}
	if got := strings.Join(slices.Compact(reasons), " "); got != want {
		t.Errorf("it hits for the reasons %q, want %q", got, want)
	}
}

func TestWhoMayReadAFieldIsHit(t *testing.T) {
	const otherName = "{name: ScanDto, payload: {properties: {weight: {type: integer}}}}"
	withoutMessage := edited(t, subscriber("billing", "", "{}"), ", messages: {scanned: {}}", "")
	for name, test := range map[string]struct{ version, subscriber, want string }{
		"names no message":            {"1.0.0", withoutMessage, "listens"},
		"knows it by another name":    {"1.0.0", subscriber("billing", "", otherName), "listens"},
		"listens with a wildcard":     {"1.0.0", edited(t, withoutMessage, "depot.scans.{site}", "depot.#"), "listens"},
		"listens elsewhere":           {"1.0.0", edited(t, withoutMessage, "depot.scans.{site}", "yard.#"), ""},
		"listens for other fields":    {"1.0.0", subscriber("billing", "", "{name: ScanDto, payload: {properties: {id: {type: string}}}}"), ""},
		"expects a second message":    {"1.0.0", subscriber("billing", "uses: [id]", shared+", lost: "+otherName), ""},
		"only sends there":            {"1.0.0", edited(t, withoutMessage, "action: receive", "action: send"), ""},
		"mistypes a name":             {"1.0.0", subscriber("billing", "uses: [id, Weight]", shared), "unstated"},
		"names a part of a string":    {"1.0.0", subscriber("billing", "uses: [id.prefix]", shared), ""},
		"accepts the coming release":  {"1.2.0-SNAPSHOT", subscriber("billing", "versions: ^1", shared), "versions"},
		"accepts an earlier release":  {"2.0.0-SNAPSHOT", subscriber("billing", "versions: ^1", shared), ""},
		"has a range that is no help": {"spring", subscriber("billing", "versions: ^1", shared), "versions"},
	} {
		t.Run(name, func(t *testing.T) {
			before := edited(t, depot, "version: 1.0.0", "version: "+test.version)
			wantReasons(t, compare(t, before+test.subscriber, edited(t, before, weightLine, "")+test.subscriber), test.want)
		})
	}
}

func TestASubscriberWhoseEventIsRenamedIsMoreThanAListener(t *testing.T) {
	billing := subscriber("billing", "", "{name: ParcelScanned}")
	wantReasons(t, compare(t, depot+billing, edited(t, depot, "name: ParcelScanned", "name: ParcelSeen")+billing), "receives")
}

func TestAChannelWithoutAMessageKeepsItsAddress(t *testing.T) {
	const version2 = "-- a.yaml --\nasyncapi: 2.6.0\ninfo: {title: Depot, version: 1.0.0}\nchannels:\n  other: {}\n  scans: {subscribe: {summary: Scans}}\n"
	const operation = "operations: {o: {action: send, channel: {$ref: '#/channels/scans'}}}\n"
	const version3 = "-- a.yaml --\nasyncapi: 3.0.0\ninfo: {title: Depot, version: 1.0.0}\nchannels:\n  other: {}\n  scans: {address: scans}\n" + operation
	receiving := edited(t, version2, "subscribe", "publish")
	for name, test := range map[string]struct {
		before, after string
		failing       int
	}{
		"renamed in version 2":        {version2, edited(t, version2, "scans:", "sights:"), 1},
		"removed in version 2":        {version2, edited(t, version2, "  scans: {subscribe: {summary: Scans}}\n", ""), 1},
		"removed in version 3":        {version3, edited(t, version3, "  scans: {address: scans}\n", "", operation, ""), 1},
		"given another address":       {version3, edited(t, version3, "address: scans", "address: sights"), 1},
		"given another key":           {version3, edited(t, version3, "  scans:", "  sights:", "/scans", "/sights"), 0},
		"renamed by one who receives": {receiving, edited(t, receiving, "scans:", "sights:"), 0},
	} {
		if report := compare(t, test.before, test.after); report.Counts.Failing != test.failing {
			t.Errorf("%s: %d changes fail, want %d: %+v", name, report.Counts.Failing, test.failing, changesOf(report))
		}
	}
}
