package change_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

const money = "-- eventbook.yaml --\nschemas: {types: ['**/money.*']}\n-- common/money.schema.json --\n" +
	`{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": {"cents": {"type": "integer"}, "currency": {"type": "string"}}}` + "\n"

func TestDifferencesThatNoRuleExplains(t *testing.T) {
	const servers = "servers:\n  live: {host: a.example.com, protocol: kafka}\nchannels:"
	for _, test := range []struct{ name, spot, old, now, want string }{
		{"a host", "channels:", servers, strings.Replace(servers, "a.example", "b.example", 1), "safe unclassified servers.live.host"},
		{"an extension", "#message", "x-cost: low", "x-cost: high", "safe unclassified channels.scans.messages.scanned.x-cost"},
		{"the service's description", "#info", "description: Sorts.", "description: Stores.", "meaning unclassified info.description"},
		{"an extension of a field", weight, "weight: {x-unit: grams}", "weight: {x-unit: ounces}", "meaning unclassified weight"},
		{"a discriminator", weight, "weight: {discriminator: unit}", "weight: {discriminator: kind}", "breaking unclassified weight"},
		{"an unknown key of a binding", "#channel", "bindings: {kafka: {codec: a}}", "bindings: {kafka: {codec: b}}", "breaking unclassified bindings.kafka.codec"},
		{"a parameter's type", "#channel", "parameters: {site: {schema: {type: integer}}}", "parameters: {site: {schema: {type: boolean}}}",
			"breaking unclassified channels.scans.parameters.site.schema.type"},
	} {
		t.Run(test.name, func(t *testing.T) {
			changes := changesOf(compare(t, edited(t, depot, test.spot, test.old), edited(t, depot, test.spot, test.now)))
			expect(t, changes, test.want)
			if c := changes[0]; c.Before == "" || !strings.Contains(test.old, c.Before) || !strings.Contains(test.now, c.After) || c.Before == c.After {
				t.Errorf("the values are %q and %q", c.Before, c.After)
			}
		})
	}
}

func TestAnExplainedChangeHidesNoOther(t *testing.T) {
	before := edited(t, depot, weight, "weight: {type: integer, x-unit: grams}", "#info", "x-team: north")
	after := edited(t, before, "weight: {type: integer, x-unit: grams", "weight: {type: integer, maximum: 9, x-unit: ounces", "north", "south")
	expect(t, changesOf(compare(t, before, after)), "safe constraints-changed weight; meaning unclassified weight; safe unclassified info.x-team")
}

func TestMovingADefinitionIsLayout(t *testing.T) {
	const inline = "{type: object, properties: {cents: {type: integer}}}"
	before := edited(t, depot, "{type: integer}", inline)
	for name, after := range map[string]string{
		"into components": edited(t, depot, "{type: integer}", "{$ref: '#/components/schemas/Money'}") + "components: {schemas: {Money: " + inline + "}}\n",
		"into a file":     edited(t, depot, "{type: integer}", "{$ref: money.yaml}") + "-- depot/money.yaml --\n" + inline + "\n",
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, changesOf(compare(t, before, after)), "")
			expect(t, changesOf(compare(t, after, before)), "")
		})
	}
}

func TestTheSerialNumbersOfAParserAreLayout(t *testing.T) {
	named := func(id string) string {
		return edited(t, depot, "{type: integer}", "{type: integer, x-parser-schema-id: '"+id+"'}")
	}
	expect(t, changesOf(compare(t, named("<anonymous-schema-2>"), named("<anonymous-schema-3>"))), "")
	expect(t, changesOf(compare(t, depot, named("<anonymous-schema-3>"))), "")
	expect(t, changesOf(compare(t, named("Weight"), named("Mass"))), "meaning unclassified weight")
}

func TestSchemasThatNoEventUses(t *testing.T) {
	const component = "components: {schemas: {Money: {type: object, properties: {cents: {type: integer}}}}}\n"
	const library = "-- library.asyncapi.yaml --\nasyncapi: 3.0.0\ninfo: {title: Library, version: 1.0.0}\n"
	for _, test := range []struct{ name, before, after, want string }{
		{"a field is removed", depot + money, depot + edited(t, money, `, "currency": {"type": "string"}`, ""), "breaking field-removed currency"},
		{"a field is added", depot + money, depot + edited(t, money, `"cents"`, `"note": {}, "cents"`), "safe field-added note"},
		{"the file is removed", depot + money, depot, "breaking schema-removed; safe unclassified schemas"},
		{"the file is added", depot, depot + money, "safe unclassified; safe unclassified schemas"},
		{"the file moves", depot + money, depot + edited(t, money, "common/", "shared/"), ""},
		{"the file breaks", depot + money, depot + edited(t, money, "}}}", "}"), "breaking event-unreadable"},
		{"a component changes", depot + component, depot + edited(t, component, "integer", "string"), "breaking type-changed cents"},
		{"a service drops a component", depot + component, depot, "safe unclassified components"},
		{"a library drops a component", library + component, library + "components: {schemas: {}}\n", "breaking unclassified components.schemas.Money"},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := compare(t, test.before, test.after)
			expect(t, changesOf(report), test.want)
			if report.Failed() != strings.HasPrefix(test.want, "breaking") {
				t.Errorf("the review fails: %t", report.Failed())
			}
		})
	}
}

func TestASharedTypeIsWaivedByItsID(t *testing.T) {
	after := depot + edited(t, money, "integer", "string")
	id := changesOf(compare(t, depot+money, after))[0].Schema
	report := compare(t, depot+money, edited(t, after, "schemas: {types", "waive: {rule: breaking-change, field: "+id+", reason: Nobody reads it.}\nschemas: {types"))
	if c := changesOf(report)[0]; id == "" || c.Exemption != change.Waived {
		t.Errorf("the schema %q has the exemption %q", id, c.Exemption)
	}
}

func TestASharedTypeHasTheExemptionsOfItsEvent(t *testing.T) {
	before := edited(t, depot, "{type: integer}", "{$ref: ../common/money.schema.json}", "#message", "x-contract: {status: draft}") + money
	report := compare(t, before, edited(t, before, `"integer"`, `"string"`))
	expect(t, changesOf(report), "breaking type-changed weight.cents")
	if report.Failed() {
		t.Error("the change to a draft fails")
	}
}

func TestWhatCannotBeComparedIsUnknown(t *testing.T) {
	before := textBefore(depot, "        payload:") + "        payload: {$ref: scan.xsd}\n" + textFrom(depot, "operations:") +
		"-- depot/scan.xsd --\n<schema>\n<element name=\"id\"/>\n</schema>\n"
	report := compare(t, before, edited(t, before, `"id"`, `"no"`))
	expect(t, changesOf(report), "breaking undecided")
	if report.Backward.Answer != catalog.Unknown || report.Forward.Answer != catalog.Unknown || changesOf(report)[0].Event != "depot/parcel-scanned" {
		t.Errorf("got %+v", report)
	}
	expect(t, changesOf(compare(t, before, edited(t, before, "\n<element", "\n  <element"))), "")
}

func TestASubscribersOwnEditsAreListedAndPass(t *testing.T) {
	before := depot + subscriber("customs", "uses: [weight]", own("properties: {weight: {type: integer}, site: {type: string}}"))
	for _, edit := range [][2]string{{", site: {type: string}}", "}"}, {"uses: [weight]", "uses: [site]"}} {
		report := compare(t, before, edited(t, before, edit[0], edit[1]))
		if report.Counts.Safe != 1 || report.Counts.Total() != 1 {
			t.Errorf("%s gives\n%s", edit[1], messagesOf(report))
		}
	}
}

func TestAMessageThatChangesDirectionFails(t *testing.T) {
	if report := compare(t, edited(t, depot, "action: send", "action: receive"), depot); !report.Failed() {
		t.Errorf("got\n%s", messagesOf(report))
	}
}

func TestANewFileThatRefersToItselfIsListed(t *testing.T) {
	added := edited(t, money, `"type": "object"`, `"$ref": "#/$defs/Money", "$defs": {"Money": {"type": "object"`, "}}}", "}}}}}")
	expect(t, changesOf(compare(t, depot, depot+added)), "safe unclassified; safe unclassified schemas")
}

func TestAFileMayMoveOnToTheNextVersion(t *testing.T) {
	version := func(file, number, field string) string {
		return fmt.Sprintf("-- types/money/%s.yaml --\n{$id: /money/%s, type: object, properties: {%s: {type: integer}}}\n", file, number, field)
	}
	kept := depot + "-- eventbook.yaml --\nschemas: {types: ['types/**']}\n" + version("1.0.0", "1.0.0", "cents")
	before := kept + version("current", "1.0.0", "cents")
	if report := compare(t, before, kept+version("2.0.0", "2.0.0", "units")+version("current", "2.0.0", "units")); report.Failed() {
		t.Errorf("a new version beside the old gives\n%s", messagesOf(report))
	}
	if report := compare(t, before, kept); report.Failed() {
		t.Errorf("to drop a second rendering gives\n%s", messagesOf(report))
	}
	if !compare(t, before, kept+version("current", "1.0.0", "units")).Failed() {
		t.Error("a break under the same $id passes")
	}
}

func TestASecondDocumentWithTheSameEventIsReviewed(t *testing.T) {
	second := edited(t, depot, "depot/asyncapi.yaml", "depot/second.asyncapi.yaml", weight, "height: {type: integer}")
	if report := compare(t, depot+second, depot+edited(t, second, "height: {type: integer}", "height: {type: string}")); !report.Failed() {
		t.Errorf("got\n%s", messagesOf(report))
	}
}

func TestAnotherVersionOfASchemaFormatPasses(t *testing.T) {
	before := textBefore(depot, "        payload:") +
		"        payload: {schemaFormat: 'application/vnd.apache.avro;version=1.9.0', schema: string}\n" + textFrom(depot, "operations:")
	expect(t, changesOf(compare(t, before, edited(t, before, "1.9.0", "1.11.0"))), "safe unclassified channels.scans.messages.scanned.payload.schemaFormat")
}

func TestASubscribersBrokenReferenceFails(t *testing.T) {
	billing := subscriber("billing", "", shared)
	expect(t, changesOf(compare(t, depot+billing, depot+edited(t, billing, "'#/channels/scans'", "'#/channels/scams'"))), "breaking event-unreadable")
}

func TestANamesakeDoesNotRemoveAnEvent(t *testing.T) {
	const schema = `{"title": "ParcelScanned", "type": "object", "properties": {"id": {"type": "string"}}}` + "\n"
	before := "-- events/b.schema.json --\n" + schema
	if report := compare(t, before, before+"-- events/a.schema.json --\n"+edited(t, schema, `"string"`, `"string", "description": "Its own."`)); report.Failed() {
		t.Errorf("got\n%s", messagesOf(report))
	}
}

func TestANewAddressAddsNoEvent(t *testing.T) {
	before := depot + subscriber("customs", "", own("properties: {weight: {type: integer}}"))
	moved := edited(t, before, "depot.scans", "depot.seen")
	expect(t, changesOf(compare(t, before, moved)), "breaking address-changed address")
	expect(t, changesOf(compare(t, moved, edited(t, moved, "depot.scans", "depot.seen"))), "safe unclassified channels.scans.address")
}

func TestABrokenReferenceIsAGap(t *testing.T) {
	const base = "components: {schemas: {Base: {type: object, properties: {a: {}, b: {}}}}, messageBindings: {keyed: {kafka: {key: {type: string}}}}}\n"
	before := edited(t, depot, "type: object\n", "type: object\n          allOf: [{$ref: '#/components/schemas/Base'}]\n",
		"#message", "bindings: {$ref: '#/components/messageBindings/keyed'}") + base
	for _, target := range []string{"schemas/Base'", "messageBindings/keyed'"} {
		report := compare(t, before, edited(t, before, target, "x"+target))
		if changes := changesOf(report); report.Counts.Breaking != 1 || changes[0].Kind != change.EventUnreadable {
			t.Errorf("a slip in %s gives\n%s", target, messagesOf(report))
		}
		if len(report.Gaps) != 1 || report.Forward.Answer != catalog.Unknown {
			t.Errorf("a slip in %s gives the gaps %v and the verdict %v", target, report.Gaps, report.Forward.Answer)
		}
	}
}

func TestOnlyWhatIsReferredToOfAnotherFileIsShown(t *testing.T) {
	before := edited(t, depot, "#info", "description: {$ref: 'app.yaml#/about'}") + "-- depot/app.yaml --\nabout: Sorts.\npassphrase: one\n"
	expect(t, changesOf(compare(t, before, edited(t, before, "one\n", "two\n"))), "")
	expect(t, changesOf(compare(t, before, edited(t, before, "Sorts", "Stores"))), "meaning unclassified info.description")
}

func TestPassingDifferencesOfOneFileAreBounded(t *testing.T) {
	extensions := func(value string) string {
		var keys strings.Builder
		for i := range change.MaxUnclassified + 10 {
			fmt.Fprintf(&keys, "x-%d: %s\n", i, value)
		}
		return depot + keys.String()
	}
	changes := changesOf(compare(t, extensions("a"), extensions("b")))
	if last := changes[len(changes)-1]; len(changes) != change.MaxUnclassified+1 || !strings.Contains(last.Message, "10 more differences") {
		t.Errorf("got %d changes, ending in %q", len(changes), last.Message)
	}
}

func TestOneLineStandsForAllChangesToAnHTTPAPI(t *testing.T) {
	const before = `-- lifts.yaml --
openapi: 3.1.0
info: {title: Lifts, version: 1.0.0}
paths:
  /lifts: {get: {operationId: list}, delete: {operationId: close}}
webhooks:
  stopped: {post: {requestBody: {content: {application/json: {schema: {properties: {lift: {example: L1}}}}}}}}
`
	var got []string
	for _, each := range changesOf(compare(t, before, edited(t, before, "list}, delete: {operationId: close}", "all}", "L1", "L2"))) {
		got = append(got, each.Message)
	}
	want := []string{
		"The HTTP API under paths changes, first at /lifts.get.operationId. That is no event, so the review does not judge it.",
		"The example of the field lift changes from L1 to L2.",
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the review says %q", got)
	}
}

func TestTwoSchemaFilesAreComparedBeyondTheirTypes(t *testing.T) {
	const library = `{"$id": "urn:a", "$defs": {"Money": {"type": "object", "properties": {"cents": {"type": "integer"}}}}}`
	const source = `syntax = "proto3"; option java_package = "a"; message M { bool b = 1; }`
	for _, test := range []struct{ file, text, old, now, want string }{
		{"s.json", library, "integer", "string", "breaking type-changed cents"},
		{"s.json", library, "urn:a", "urn:b", "safe unclassified $id"},
		{"m.proto", source, `"a"`, `"b"`, "safe unclassified option java_package"},
		{"m.proto", source, "bool b", "\n bool  b", ""},
	} {
		expect(t, compareFiles(test.file, test.text, edited(t, test.text, test.old, test.now)), test.want)
	}
}

func TestAnAvroProtocolMayGrow(t *testing.T) {
	const before = "-- events/yard.avdl --\nprotocol Yard {\nrecord Weighed { int tons; }\nrecord Arrived { string site; }\n}\n"
	grown := edited(t, before, "record Weighed", "enum Spare { A }\nrecord Weighed")
	holding := edited(t, before, "string site;", "string site; Weighed weight;")
	for _, after := range []string{grown, holding} {
		if report := compare(t, before, after); report.Failed() || report.Counts.Total() == 0 {
			t.Errorf("got\n%s\nfor\n%s", messagesOf(report), after)
		}
	}
	if !compare(t, before, edited(t, holding, "int tons", "string tons")).Failed() {
		t.Error("a break passes when its record becomes a part of another")
	}
	replaced := edited(t, before, "int tons;", "/** Who. */ string driver = \"\";")
	expect(t, changesOf(compare(t, before, replaced)), "breaking field-removed tons; safe field-added driver")
}

// textBefore and textFrom cut a text where a marker starts.
func textBefore(text, marker string) string {
	before, _, _ := strings.Cut(text, marker)
	return before
}

func textFrom(text, marker string) string { return text[len(textBefore(text, marker)):] }
