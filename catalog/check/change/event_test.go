package change_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/load/loadtest"
)

func TestContractKeys(t *testing.T) {
	for _, test := range []struct{ old, now, want string }{
		{"", "meaning: Scanned at a gate.", "safe meaning-changed meaning"},
		{"meaning: Scanned at a gate.", "meaning: Scanned anywhere.", "meaning meaning-changed meaning"},
		{"meaning: Scanned at a gate.", "", "meaning meaning-changed meaning"},
		{"identity: {fields: [id, site]}", "identity: {fields: [site, id]}", ""},
		{"identity: {fields: [id, site]}", "identity: {fields: [id]}", "meaning meaning-changed identity.fields"},
		{"systemOfRecord: The scanner", "systemOfRecord: The ledger", "meaning reworded systemOfRecord"},
		{"retention: {period: 7d}", "retention: {period: 72h}", "breaking promise-changed retention.period"},
		{"retention: {period: 7d}", "retention: {period: 168h}", "safe unclassified channels.scans.messages.scanned.x-contract.retention.period"},
		{"retention: {period: 7d}", "retention: {period: forever}", "safe promise-changed retention.period"},
		{"ordering: {key: id}", "ordering: {key: site}", "breaking promise-changed ordering.key"},
		{"ordering: {key: id}", "ordering: {key: $.id}", "safe unclassified channels.scans.messages.scanned.x-contract.ordering.key"},
		{"ordering: {key: gone}", "ordering: {key: lost}", "breaking promise-changed ordering.key"},
		{"eventTime: payload.site", "eventTime: site", "safe unclassified channels.scans.messages.scanned.x-contract.eventTime"},
		{"envelope: {source: '/a/{x}/{y}'}", "envelope: {source: '/a/{site}/{y}'}", "safe unclassified channels.scans.messages.scanned.x-contract.envelope.source"},
		{"envelope: {source: '/a/{x}/{y}'}", "envelope: {source: '/a/{y}/{x}'}", "breaking promise-changed envelope.source"},
		{"delivery: at-least-once", "delivery: at-most-once", "breaking promise-changed delivery"},
		{"replay: {versions: '>=0.5.0'}", "replay: {versions: '>=1.0.0'}", "breaking promise-changed replay.versions"},
		{"version: 2.0.0, replay: {versions: '*'}", "version: 2.0.0, replay: {versions: '>=2'}", "breaking promise-changed replay.versions"},
		{"replay: {versions: '>=1.0.0'}", "replay: {versions: '>=0.5.0'}", "safe promise-changed replay.versions"},
		{"compatibility: full", "compatibility: backward", "breaking promise-changed compatibility"},
		{"compatibility: none", "compatibility: full-transitive", "safe promise-changed compatibility"},
		{"envelope: {type: a.v1}", "envelope: {type: a.v2}", "breaking promise-changed envelope.type"},
		{"owner: depot", "owner: gates", "safe promise-changed owner"},
		{"", "status: deprecated, deprecation: {sunset: 2031-01-01}", "safe deprecated deprecation"},
		{"", "deprecation: {sunset: 2020-01-01}", "breaking sunset-changed deprecation"},
		{"deprecation: {sunset: 2031-01-01}", "deprecation: {sunset: 2030-12-01}", "breaking sunset-changed deprecation"},
		{"deprecation: {sunset: 2031-01-01}", "deprecation: {sunset: 2031-02-01}", "safe sunset-changed deprecation"},
		{"", "status: draft", "breaking status-changed status"},
		{"", "status: retired", "breaking status-changed status"},
		{"status: draft", "status: active", "safe status-changed status"},
	} {
		t.Run(test.old+" to "+test.now, func(t *testing.T) {
			with := func(keys string) string { return edited(t, depot, "#message\n", "x-contract: {"+keys+"}\n") }
			expect(t, changesOf(compare(t, with(test.old), with(test.now))), test.want)
		})
	}
}

func TestMessageChanges(t *testing.T) {
	servers := func(protocols ...string) string {
		text := "servers:\n"
		for _, protocol := range protocols {
			text += "  " + protocol + ": {host: example.com, protocol: " + protocol + "}\n"
		}
		return text + "channels:"
	}
	const ceType = "headers: {properties: {ce_type: {const: %}, ce_id: {type: string}}}"
	for _, test := range []struct{ name, spot, old, now, want string }{
		{"address", "depot.scans.{site}", "a.b", "a.c", "breaking address-changed address"},
		{"parameter renamed", "depot.scans.{site}", "a.{x}", "a.{y}", "safe unclassified channels.scans.address"},
		{"parameter's value gone", "#channel", "parameters: {site: {enum: [a, b]}}", "parameters: {site: {enum: [a]}}", "breaking address-changed address"},
		{"parameter's value added", "#channel", "parameters: {site: {enum: [a]}}", "parameters: {site: {enum: [b, a]}}", "safe address-changed address"},
		{"parameter's values reordered", "#channel", "parameters: {site: {enum: [a, b]}}", "parameters: {site: {enum: [b, a]}}", ""},
		{"protocol", "channels:", servers("kafka"), servers("amqp"), "breaking promise-changed protocol"},
		{"further protocol", "channels:", servers("kafka"), servers("amqp", "kafka"), "safe promise-changed protocol"},
		{"encrypted protocol", "channels:", servers("kafka"), servers("kafka-secure"), "safe unclassified servers.kafka; safe unclassified servers.kafka-secure"},
		{"schema id", "#message", "bindings: {kafka: {schemaIdLocation: payload}}", "bindings: {kafka: {schemaIdLocation: header}}", "breaking promise-changed bindings.kafka.schemaIdLocation"},
		{"routing key gone", "action: send", "action: send, bindings: {amqp: {cc: [a, b]}}", "action: send, bindings: {amqp: {cc: [b]}}", "breaking promise-changed bindings.amqp.cc"},
		{"routing keys reordered", "action: send", "action: send, bindings: {amqp: {cc: [a, b]}}", "action: send, bindings: {amqp: {cc: [b, a]}}", ""},
		{"lower quality of service", "action: send", "action: send, bindings: {mqtt: {qos: 1}}", "action: send, bindings: {mqtt: {qos: 0}}", "breaking promise-changed bindings.mqtt.qos"},
		{"higher quality of service", "action: send", "action: send, bindings: {mqtt: {qos: 1}}", "action: send, bindings: {mqtt: {qos: 2}}", "safe promise-changed bindings.mqtt.qos"},
		{"name", "ParcelScanned", "ParcelScanned", "ParcelSeen", "breaking event-renamed name"},
		{"service", "title: Depot", "title: Depot", "title: Hub", "safe event-moved id; meaning unclassified info.title"},
		{"no operation left", "action: send", "action: send", "action: receive", "breaking event-removed"},
		{"content type", "#message", "contentType: application/json", "contentType: application/cbor", "breaking promise-changed contentType"},
		{"key", "#message", "bindings: {kafka: {key: {type: string}}}", "bindings: {kafka: {key: {type: integer}}}", "breaking promise-changed bindings.kafka.key"},
		{"header", "#message", "headers: {properties: {a: {}, b: {}}}", "headers: {properties: {a: {}}}", "breaking field-removed b"},
		{"implied type", "#message", strings.Replace(ceType, "%", "a.v1", 1), strings.Replace(ceType, "%", "a.v2", 1), "breaking promise-changed envelope.type"},
		{"summary", "#message", "summary: Seen.", "summary: Seen twice.", "meaning reworded summary"},
		{"example", "#message", "", "examples: [{payload: {id: a, site: b}}]", "safe examples-changed examples"},
	} {
		t.Run(test.name, func(t *testing.T) {
			expect(t, changesOf(compare(t, edited(t, depot, test.spot, test.old), edited(t, depot, test.spot, test.now))), test.want)
		})
	}
}

func TestVersionHeaderFollowsTheVersion(t *testing.T) {
	before := edited(t, depot, "#message", "headers: {properties: {x-api-version: {const: 1.0.0}}}")
	expect(t, changesOf(compare(t, before, strings.ReplaceAll(before, "1.0.0", "1.1.0"))), "safe version-changed version")
}

func TestValueMeaningInManualIsCompared(t *testing.T) {
	manual := func(meaning string) string {
		return depot + "-- depot/ParcelScanned.md --\n---\nfields:\n  site: {values: {A: " + meaning + "}}\n---\nText.\n"
	}
	expect(t, changesOf(compare(t, manual("The north gate"), manual("The south gate"))), "meaning meaning-changed site")
}

func TestDeclaredCompatibility(t *testing.T) {
	for _, test := range []struct{ mode, old, now, want string }{
		{"full-transitive", "weight: {type: integer}", "weight: {type: integer}\n            note: {type: string}", "safe field-added note"},
		{"backward", "[id, site]", "[id, site, weight]", "breaking presence-changed weight"},
		{"forward", "[id, site]", "[id, site, weight]", "safe presence-changed weight"},
		{"backward", "{type: integer}", "{type: string}", "breaking type-changed weight"},
	} {
		before := edited(t, depot, "#message", "x-contract: {compatibility: "+test.mode+"}")
		expect(t, changesOf(compare(t, before, edited(t, before, test.old, test.now))), test.want)
	}
}

func TestDataSchemaKept(t *testing.T) {
	before := edited(t, depot, "#message", "x-contract: {envelope: {dataschema: 'https://example.com/1'}}")
	after := edited(t, before, "{type: integer}", "{type: string}")
	expect(t, changesOf(compare(t, before, after)), "breaking type-changed weight; meaning dataschema-kept envelope.dataschema")
	expect(t, changesOf(compare(t, before, edited(t, after, "com/1", "com/2"))), "breaking type-changed weight; safe promise-changed envelope.dataschema")
}

func TestPairs(t *testing.T) {
	other := strings.NewReplacer("depot", "gate", "Depot", "Gate", "ParcelScanned", "GateOpened", "weight", "width").Replace(depot)
	for _, test := range []struct{ name, before, after, want string }{
		{"a moved file", depot, edited(t, depot, "depot/asyncapi.yaml", "hub/api.yaml"), ""},
		{"a new subscriber", depot, depot + subscriber("billing", "", shared), ""},
		{"raised", depot, edited(t, depot, "1.0.0", "2.0.0"), "depot/parcel-scanned@1.0.0>depot/parcel-scanned@2.0.0"},
		{"beside", depot, withVersion(t, depot, "2.0.0"), "depot/parcel-scanned@1.0.0+depot/parcel-scanned@2.0.0"},
		{"a version withdrawn", withVersion(t, depot, "2.0.0"), depot, "depot/parcel-scanned@2.0.0>"},
		{"renamed", depot, edited(t, depot, "ParcelScanned", "ParcelSeen"), "depot/parcel-scanned@1.0.0>depot/parcel-seen@1.0.0"},
		{
			"formerly", depot, edited(t, depot, "ParcelScanned", "Seen", "#message", "x-contract: {formerly: [parcel-scanned]}", "weight", "mass", "depot.scans", "x"),
			"depot/parcel-scanned@1.0.0>depot/seen@1.0.0",
		},
		{"unrelated", depot, other, "depot/parcel-scanned@1.0.0> >gate/gate-opened@1.0.0"},
	} {
		name := func(e *catalog.Event) string {
			if e == nil {
				return ""
			}
			return e.ID + "@" + e.Version()
		}
		var got []string
		for _, pair := range change.Pairs(loadtest.Snapshot(t, test.before), loadtest.Snapshot(t, test.after)) {
			got = append(got, name(pair.Before)+map[bool]string{true: "+", false: ">"}[pair.Beside]+name(pair.After))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

// withVersion adds a version of the depot's event, whose payload has only an id.
func withVersion(t testing.TB, archive, version string) string {
	t.Helper()
	return edited(t, archive, "#messages", "next: {name: ParcelScanned, x-contract: {version: "+version+"}, payload: {type: object, required: [id], properties: {id: {type: string}}}}")
}
