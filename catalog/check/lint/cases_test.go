package lint

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

// loans returns an archive with one published event, whose keys start on line 10.
func loans(message, fields string) string {
	return `-- loans.yaml --
asyncapi: 3.0.0
info: {title: Loans, version: 1.0.0}
operations:
  announce: {action: send, channel: {$ref: '#/channels/returns'}}
channels:
  returns:
    address: loans.returned
    messages:
      BookReturned:
` + indent(message, "        ") + "        payload:\n          properties:\n" + indent(fields, "            ")
}

// lost is another event on the channel of loans.
func lost(fields string) string {
	return "      BookLost:\n        payload:\n          properties:\n" + indent(fields, "            ")
}

// fines returns an archive with a service that receives the messages of loans.
func fines(contract, messages string) string {
	return `-- fines/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Fines, version: 1.0.0, contact: {name: Accounts}}
operations:
  settle: {action: receive, channel: {$ref: '#/channels/returns'}, x-contract: {` + contract + `}}
channels:
  returns: {address: loans.returned, messages: {` + messages + "}}\n"
}

func TestCases(t *testing.T) {
	const id, returned = "id: {type: string}", "BookReturned: {name: BookReturned}"
	inherited := func(keys, archive string) string {
		return strings.Replace(archive, "version: 1.0.0}", "version: 1.0.0, x-contract: {"+keys+"}}", 1)
	}
	tests := []struct {
		name             string
		rule             catalog.Rule
		standing, waived int
		archive          string
	}{
		{"a link to an id that nothing has", "dead-link", 1, 0,
			"-- events/Lost/index.mdx --\n---\nid: Lost\nversion: 1.0.0\n---\n[[event|Lost]] [[event|Lost@1.x]] [[service|gone]]\n"},
		{"a closed part of allOf forbids what another requires", "impossible-schema", 1, 0, loans("", id) +
			"          type: object\n          allOf: [{additionalProperties: false}, {required: [id]}]\n"},
		{"open parts do not", "impossible-schema", 0, 0, loans("", id) + "          type: object\n          allOf: [{required: [id]}]\n"},
		{"one owner for a document", "no-owner", 1, 0, loans("", id) + lost(id)},
		{"one slip in an inherited block", "unknown-field", 1, 0, inherited("eventTime: at", loans("", id)) + lost(id)},
		{"one retention for a channel", "no-retention", 1, 0, loans("", id) + lost(id)},
		{"one fault in a shared schema", "invalid-schema", 1, 0,
			loans("", "a: {$ref: id.json}") + lost("b: {$ref: id.json}") + "-- id.json --\n" + `{"type": "string", "pattern": "("}`},
		{"a copy makes no promises", "no-meaning", 0, 0, fines("", returned)},
		{"a command is not named like one", "named-like-command", 0, 0, loans("name: SendReminder\nx-eventcatalog-message-type: command", id)},
		{"nor is one that says so", "named-like-command", 0, 0, loans("name: SendReminderCommand", id)},
		{"nor a fact that starts with a verb", "named-like-command", 0, 0, loans("name: UpdateInstalled", id)},
		{"a command needs no publisher", "never-published", 0, 0, fines("", "Pay: {x-eventcatalog-message-type: command}")},
		{"an unresolved schema may have the field", "unknown-field", 0, 0, loans("x-contract: {subject: shelf}", "a: {$ref: gone.json}")},
		{"a free object may have it", "unknown-field", 0, 0, loans("x-contract: {subject: more.shelf}", "more: {type: object}")},
		{"a string cannot", "unknown-field", 1, 0, loans("x-contract: {subject: id.shelf}", id)},
		{"an envelope has it", "unknown-field", 0, 0, loans("x-contract: {envelope: cloudevents, identity: [source, id], eventTime: time}", "a: {}")},
		{"another message of the operation has it", "unknown-field", 0, 0,
			loans("", id) + lost("fee: {}") + fines("uses: [id, fee]", returned+", BookLost: {name: BookLost}")},
		{"a number is no ISO time", "event-time-format", 1, 0, loans("x-contract: {eventTime: at}", "at: {type: integer}")},
		{"an example shows ISO", "event-time-format", 0, 0, loans("x-contract: {eventTime: at}", "at: {type: string, examples: ['2027-01-02T10:00:00Z']}")},
		{"an example shows otherwise", "event-time-format", 1, 0,
			loans("x-contract: {eventTime: at}\nexamples: [{payload: {at: 02/01/2027}}]", "at: {type: string}")},
		{"a CloudEvent's time is ISO", "event-time-format", 0, 0, loans("x-contract: {eventTime: time}\nheaders: {properties: {ce_time: {type: string}}}", id)},
		{"an envelope's id is not that of the data", "identity-is-subject", 0, 0, loans("x-contract: {envelope: cloudevents, identity: [source, id], subject: id}", id)},
		{"unless it is copied from there", "identity-is-subject", 1, 0,
			loans("x-contract: {envelope: {format: cloudevents, idFrom: id}, identity: [source, id], subject: id}", id)},
		{"the entity is told by name", "identity-is-subject", 1, 0, loans("x-contract: {identity: [bookId]}", "bookId: {}")},
		{"a template is a source", "invalid-envelope", 0, 0, loans("x-contract: {envelope: {format: cloudevents, source: '/branches/{id}'}}", id)},
		{"a stated envelope is checked", "invalid-envelope", 3, 0,
			loans("x-contract: {envelope: {format: cloudevents, source: the desk, dataschema: /s, specversion: 1.0.2}}", id)},
		{"an example's envelope is checked", "invalid-envelope", 1, 0,
			loans("x-contract: {envelope: cloudevents}\nexamples: [{payload: {specversion: '1.0', type: t, source: /s, data: {}}}]", id)},
		{"an example's version is checked", "version-header", 1, 0, loans("examples: [{headers: {X-Api-Version: 0.9.0}}]", id)},
		{"an event cannot replace itself", "unknown-replacement", 1, 0, loans("x-contract: {deprecation: {replacedBy: BookReturned}}", id)},
		{"a replacement may name its version", "unknown-replacement", 0, 0, loans("x-contract: {deprecation: {replacedBy: loans/book-lost@1.0.0}}", id) + lost(id)},
		{"but only one that there is", "unknown-replacement", 1, 0, loans("x-contract: {deprecation: {replacedBy: loans/book-lost@2.0.0}}", id) + lost(id)},
		{"a missing event is no replacement", "unknown-replacement", 1, 0, loans("x-contract: {deprecation: {replacedBy: loans/gone}}", id)},
		{"a retired field is in use", "retired-in-use", 1, 0,
			loans("", "id: {x-contract: {deprecation: {sunset: 2026-12-31}}}") + fines("uses: [id]", returned)},
		{"a field may be stated not personal", "personal-data-exposed", 0, 0, loans("x-contract: {ordering: email}", "email: {x-contract: {personalData: false}}")},
		{"a Kafka key is a key", "compaction-without-key", 0, 0, loans("x-contract: {retention: {cleanup: compact}}\nbindings: {kafka: {key: {type: string}}}", id)},
		{"state is not deleted by age", "retention-kind", 1, 0, loans("x-contract: {retention: {kind: state, period: 7d}}", id)},
		{"history is not compacted", "retention-kind", 1, 0, loans("x-contract: {retention: {kind: history, cleanup: compact}}", id)},
		{"a waiver on a message", "no-example", 1, 1, loans("x-contract: {waive: {rule: no-example, reason: Secret.}}", id) + lost(id)},
		{"a waiver on a service", "no-owner", 0, 1, inherited("waive: {rule: no-owner, reason: Disputed.}", loans("", id))},
		{"a waiver on one field", "undescribed-fields", 1, 1, loans("", id+"\nb: {x-contract: {waive: {rule: undescribed-fields, reason: Plain.}}}")},
		{"a waiver for one field", "undescribed-fields", 1, 1, loans("x-contract: {waive: {rule: undescribed-fields, field: b, reason: Plain.}}", id+"\nb: {}")},
		{"a waiver by a subscriber", "unknown-field", 0, 1, loans("", id) + fines("uses: [fee], waive: {rule: unknown-field, reason: Soon.}", returned)},
		{"no waiver for a subscriber", "unknown-field", 1, 0, loans("x-contract: {waive: {rule: unknown-field, reason: No.}}", id) + fines("uses: [fee]", returned)},
		{"a waiver of a reader's finding", "unknown-key", 0, 1, loans("x-contract: {colour: red, waive: {rule: unknown-key, reason: Ours.}}", id)},
		{"a waiver needs a reason", "no-example", 1, 0, loans("x-contract: {waive: {rule: no-example}}", id)},
		{"a rule that is off", "no-owner", 0, 0, loans("", id) + "-- eventbook.yaml --\nrules: {no-owner: off}"},
		{"a reader's rule that is off", "unknown-key", 0, 0, loans("x-contract: {colour: red}", id) + "-- eventbook.yaml --\nrules: {unknown-key: off}"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			snapshot := loadtest.Snapshot(t, test.archive)
			report, only := check(t, snapshot), Filter{Rule: test.rule}
			if standing, waived := only.Apply(report.Findings), only.Apply(report.Waived); len(standing) != test.standing || len(waived) != test.waived || len(snapshot.Events) == 0 {
				t.Errorf("want %d and %d waived, got:\n%swaived:\n%s", test.standing, test.waived, lines(report.Findings), lines(waived))
			}
		})
	}
}
