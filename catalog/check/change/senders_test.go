package change_test

import (
	"strings"
	"testing"
)

func TestEverySenderOfAnEventIsReviewed(t *testing.T) {
	sender := func(title string) string {
		own := strings.NewReplacer("depot/asyncapi", title+"/asyncapi", "title: Depot", "title: "+title).Replace(depot)
		return edited(t, own, "#channel", "x-contract: {retention: 7 days}")
	}
	first, second := sender("Depot"), sender("Yard")
	referring := textBefore(second, "      scanned:") + "      scanned: {$ref: '../Depot/asyncapi.yaml#/channels/scans/messages/scanned'}\n" +
		textFrom(second, "operations:")
	const weight = "            weight: {type: integer}\n"
	for name, c := range map[string]struct{ before, after, want string }{
		"the first drops a field":          {first + second, edited(t, first, weight, "") + second, "breaking field-removed weight; safe event-moved id"},
		"the second drops a field":         {first + second, first + edited(t, second, weight, ""), "breaking field-removed weight; safe event-moved id"},
		"the second differed already":      {first + edited(t, second, "integer", "number"), first + edited(t, second, weight, ""), "breaking field-removed weight"},
		"the second shortens retention":    {first + second, first + edited(t, second, "7 days", "1 day"), "breaking promise-changed retention.period"},
		"the second stops":                 {first + second, first, "safe promise-changed publisher"},
		"a shared definition changes":      {first + referring, edited(t, first, weight, "") + referring, "breaking field-removed weight"},
		"a sender with weaker terms joins": {second, edited(t, first, "7 days", "1 day") + second, "safe event-moved id; safe unclassified"},
		"a rival joins":                    {second, edited(t, first, weight, "") + second, "safe event-added"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, changesOf(compare(t, c.before, c.after)), c.want) })
	}
}

func TestABareEventIsRemovedThoughASubscribersCopyRemains(t *testing.T) {
	const schema = "-- depot/ParcelScanned.schema.json --\n" +
		`{"title": "ParcelScanned", "x-contract": {"channel": "depot.scans.{site}"}, "properties": {"id": {"type": "string"}}}` + "\n"
	billing := subscriber("billing", "", "{name: ParcelScanned, payload: {properties: {id: {type: string}}}}")
	expect(t, changesOf(compare(t, schema+billing, billing)), "breaking event-removed")
}

func TestAnAddressMayNotChangeInOneOfTwoDocuments(t *testing.T) {
	second := edited(t, depot, "depot/asyncapi.yaml", "depot/second.yaml")
	moved := func(document string, edits ...string) string {
		return edited(t, document, append(edits, "depot.scans", "depot.reads")...)
	}
	for name, c := range map[string]struct{ after, want string }{
		"in the first":          {moved(depot) + second, "breaking address-changed address"},
		"in the second":         {depot + moved(second), "breaking address-changed address"},
		"with a further field":  {depot + moved(second, "weight:", "note: {type: string}\n            weight:"), "breaking address-changed address"},
		"in both":               {moved(depot) + moved(second), "breaking address-changed address"},
		"the second is deleted": {depot, ""},
		"the first is deleted":  {second, ""},
	} {
		t.Run(name, func(t *testing.T) { expect(t, failing(compare(t, depot+second, c.after)), c.want) })
	}
}

func TestANewSenderMustNotBreakTheEventsSubscribers(t *testing.T) {
	billing := subscriber("billing", "uses: [weight]", "{name: ParcelScanned}")
	yard := edited(t, depot, "depot/asyncapi", "yard/asyncapi", "title: Depot", "title: Yard")
	retyped := edited(t, yard, "weight: {type: integer}", "weight: {type: string}")
	for name, test := range map[string]struct{ subscribers, sender, want string }{
		"another type":    {billing, retyped, "breaking type-changed weight; safe event-added"},
		"a further field": {billing, edited(t, yard, weightLine, weightLine+"            gate: {type: string}\n"), "safe event-added"},
		"another address": {billing, edited(t, retyped, "depot.scans", "yard.scans"), "safe event-added"},
		"a draft":         {billing, edited(t, retyped, "#message", "x-contract: {status: draft}"), "safe event-added"},
		"no subscriber":   {"", retyped, "safe event-added"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, changesOf(compare(t, depot+test.subscribers, depot+test.subscribers+test.sender)), test.want)
		})
	}
}
