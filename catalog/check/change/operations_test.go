package change_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/check/change"
)

// twoChannels sends one message on two channels, and answers a request with it.
const twoChannels = `-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Depot, version: 1.0.0}
channels:
  north: {address: north, messages: {m: {$ref: '#/components/messages/Scanned'}}}
  south: {address: south, messages: {m: {$ref: '#/components/messages/Scanned'}}}
  asks: {address: asks, messages: {Ask: {payload: {type: object}}}}
  spare: {address: spare, messages: {Ask: {$ref: '#/channels/asks/messages/Ask'}}}
operations:
  north: {action: send, channel: {$ref: '#/channels/north'}}
  south: {action: send, channel: {$ref: '#/channels/south'}}
  answer: {action: receive, channel: {$ref: '#/channels/asks'}, reply: {channel: {$ref: '#/channels/north'}}}
components:
  messages:
    Scanned: {contentType: 'text/csv; charset=utf-8', payload: {properties: {id: {type: string}}}}
`

// failing returns the changes that fail a review.
func failing(report *change.Report) []change.Change {
	return slices.DeleteFunc(changesOf(report), func(c change.Change) bool { return !c.Fails })
}

func TestAChannelThatStillListsAMessageDoesNotHideWhatOperationsDo(t *testing.T) {
	const south, moved = "south: {action: send, channel: {$ref: '#/channels/south'}}", "breaking address-changed address"
	for name, test := range map[string]struct{ old, now, want string }{
		"removed":           {south, "", moved},
		"turned round":      {"south: {action: send", "south: {action: receive", moved},
		"retargeted":        {"channels/south'", "channels/north'", moved},
		"renamed":           {"south: {action", "toSouth: {action", ""},
		"a request moved":   {"channels/asks'", "channels/spare'", moved},
		"a reply moved":     {"reply: {channel: {$ref: '#/channels/north", "reply: {channel: {$ref: '#/channels/south", "breaking promise-changed reply"},
		"a reply removed":   {", reply: {channel: {$ref: '#/channels/north'}}", "", "breaking promise-changed reply"},
		"another charset":   {"utf-8", "utf-16", "breaking promise-changed contentType"},
		"the same charset":  {"utf-8", "UTF-8", ""},
		"a further sending": {"components:", "  again: {action: send, channel: {$ref: '#/channels/south'}}\ncomponents:", ""},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, failing(compare(t, twoChannels, edited(t, twoChannels, test.old, test.now))), test.want)
		})
	}
}

func TestBreaksThatNoVerdictSees(t *testing.T) {
	const (
		proto   = "-- ParcelScanned.proto --\nsyntax = \"proto3\";\nmessage ParcelScanned { oneof o { string id = 1; } }\n"
		webhook = "-- openapi.yaml --\nopenapi: 3.1.0\ninfo: {title: Depot, version: 1.0.0}\nwebhooks:\n  scanned:\n    post:\n" +
			"      parameters: [{name: X-Sites, in: header, explode: false, schema: {type: array}}]\n      requestBody: {content: {application/json: {schema: {type: object}}}}\n"
		backstage = "-- catalog-info.yaml --\napiVersion: backstage.io/v1alpha1\nkind: API\nmetadata: {name: depot}\n" +
			"spec: {type: asyncapi, lifecycle: production, owner: depot, definition: {$text: ./depot/asyncapi.yaml}}\n" + depot
		salesforce = "-- objects/Scan__e/Scan__e.object-meta.xml --\n<CustomObject><label>Scan</label></CustomObject>\n" +
			"-- objects/Scan__e/fields/Site__c.field-meta.xml --\n<CustomField><fullName>Site__c</fullName><type>Text</type></CustomField>\n"
	)
	withID := func(schema string) string { return edited(t, depot, "id: {type: string}", "id: "+schema) }
	twins := depot + strings.NewReplacer("depot/", "second/", "id: {type: string}", "id: {type: 'string'}").Replace(depot)
	const withAvro = "-- a/asyncapi.yaml --\nasyncapi: 2.6.0\ninfo: {title: Depot, version: 1.0.0}\nchannels:\n" +
		"  scans: {subscribe: {message: {name: Scanned, schemaFormat: application/vnd.apache.avro;version=1.9.0, payload: {$ref: scan.avsc}}}}\n" +
		"-- a/scan.avsc --\n" + `{"type": "record", "name": "Scan", "fields": [{"name": "id", "type": "string"}]}` + "\n"
	avroTwins := withAvro + strings.NewReplacer("-- a/", "-- b/", `"string"}`, `"string" }`).Replace(withAvro)
	for name, test := range map[string]struct {
		before, old, now string
		fails            bool
	}{
		"a part of an allOf":        {withID("{allOf: [{type: string, minLength: 1}, {type: string}]}"), "[{type: string", "[{type: integer", true},
		"an emptied enum":           {withID("{type: string, enum: [a]}"), "[a]", "[]", true},
		"a second document":         {twins, "'string'", "integer", true},
		"a second document's Avro":  {avroTwins, `"string" }`, `"long" }`, true},
		"Protobuf that is invalid":  {proto, "string id", "optional string id", true},
		"how a header is written":   {webhook, "explode: false", "explode: true", true},
		"the words on a query":      {edited(t, webhook, "in: header", "in: query, description: Ours"), "Ours", "Theirs", false},
		"the mark on a plain key":   {edited(t, depot, "#message", "bindings: {kafka: {key: {type: string, x-contract: {personalData: true}}}}"), "true", "false", false},
		"a draft through Backstage": {backstage, "production", "experimental", true},
		"a Salesforce field's name": {salesforce, ">Site__c", ">Depot__c", true},
		"the order in an example":   {withID("{type: array, examples: [[1, 2]]}"), "1, 2", "2, 1", false},
	} {
		t.Run(name, func(t *testing.T) {
			report := compare(t, test.before, edited(t, test.before, test.old, test.now))
			if report.Failed() != test.fails || report.Counts.Total() == 0 {
				t.Errorf("fails: %v, with the changes %+v", report.Failed(), changesOf(report))
			}
		})
	}
}

func TestValuesThatReadAlikeAreWrittenAsJSON(t *testing.T) {
	with := func(values string) string { return edited(t, depot, "id: {type: string}", "id: {"+values+"}") }
	for _, test := range []struct{ old, now, want string }{
		{"enum: [a, '1']", "enum: [a, 1]", `can now be 1, and no longer "1".`},
		{"type: string, enum: ['1']", "type: string, enum: [1]", `can now be 1, and no longer "1".`},
		{"enum: [a, true]", "enum: [a, true, 'true']", `can now be "true",`},
		{"enum: [a, b]", "enum: [a, c]", "can now be c, and no longer b."},
	} {
		changes := changesOf(compare(t, with(test.old), with(test.now)))
		if len(changes) != 1 || !changes[0].Fails || !strings.Contains(changes[0].Message, test.want) || changes[0].Before == changes[0].After {
			t.Errorf("%s to %s gives %+v", test.old, test.now, changes)
		}
	}
}

func TestAChangedSettingIsListed(t *testing.T) {
	with := func(settings string) string { return "-- eventbook.yaml --\n" + settings + "\n" + depot }
	before := with("teams: {a: {name: A, email: a@example.com}}")
	expect(t, changesOf(compare(t, before, with("teams:\n  a: {email: a@example.com, name: 'A'}"))), "")
	expect(t, changesOf(compare(t, before, with("rules: {breaking-change: off}"))), "safe unclassified rules; safe unclassified teams")
}
