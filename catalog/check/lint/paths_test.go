package lint

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func TestRulesFindAFieldWhereverItLies(t *testing.T) {
	const (
		copied   = "BookReturned: {name: BookReturned}"
		retired  = "x-contract: {deprecation: {sunset: 2026-12-31}}"
		personal = "x-contract: {personalData: true}"
		series   = "title: {type: string}\nsequel: {$ref: '#/channels/returns/messages/BookReturned/payload'}"
		lists    = "shelves: {type: array, items: {properties: {books: {type: array, items: {properties: {reader: {type: string}}}}}}}"
	)
	manual := func(fields string) string { return "-- BookReturned.md --\n---\nfields: {" + fields + "}\n---\n" }
	var many strings.Builder
	for i := range 500 {
		fmt.Fprintf(&many, "f%d: {}\n", i)
	}
	large := func(message, street string) string {
		return loans(message, many.String()+"from: {$ref: '#/components/schemas/Place'}\nto: {$ref: '#/components/schemas/Place'}") +
			"components: {schemas: {Place: {properties: {street: {type: string, " + street + "}}}}}\n"
	}
	for _, c := range []struct {
		name          string
		rule          catalog.Rule
		archive, want string
	}{
		{"a path through a type that holds itself", "unknown-field", loans("", series) + fines("uses: [sequel.sequel.title]", copied), ""},
		{"a slip in such a path", "unknown-field", loans("", series) + fines("uses: [sequel.titel]", copied), `error: uses names "sequel.titel"`},
		{"a slip below a repeated type", "unknown-field", large("x-contract: {subject: to.stret}", ""), `error: subject names "to.stret"`},
		{"below a union with a free object", "unknown-field", loans("x-contract: {subject: more.shelf}", "more: {oneOf: [{type: string}, {type: object}]}"), ""},
		{"a payload with fields of any name", "unknown-field", loans("x-contract: {subject: shelf}", "a: {}") + "          additionalProperties: {type: string}\n", ""},
		{"a field of the key", "unknown-field", loans("x-contract: {ordering: shelf}\nbindings: {kafka: {key: {properties: {shelf: {}}}}}", "a: {}"), ""},
		{"keys for a path through a type that holds itself", "unknown-field", loans("", series) + manual("sequel.title: {personalData: true}"),
			`warning: fields names "sequel.title", but keys apply only under the path that the page of BookReturned shows. Did you mean title?`},
		{"keys for a path with half of its brackets", "unknown-field", loans("", lists) + manual("'shelves[].books.reader': {personalData: true}"),
			"Did you mean shelves[].books[].reader?"},
		{"a slip in the configuration", "unknown-field", loans("", "card: {}") + "-- eventbook.yaml --\nevents: {loans/book-returned: {fields: {cart: {personalData: true}}}}\n",
			`warning: fields names "cart"`},
		{"keys there for another of the events", "unknown-field", loans("", "a: {}") + lost("card: {}") + "-- eventbook.yaml --\nevents: {'loans/*': {fields: {card: {personalData: true}}}}\n", ""},
		{"keys below a repeated type", "personal-data-forever", large("x-contract: {retention: forever}", "") + manual("to.street: {personalData: true}"), "personal data in to.street."},
		{"a use within a retired object", "retired-in-use", loans("", "to: {properties: {street: {}}, "+retired+"}") + fines("uses: [to.street]", copied), "Fines still uses to of"},
		{"a use below a repeated type", "retired-in-use", large("", retired) + fines("uses: [to.street]", copied), "Fines still uses from.street of"},
		{"a retired field in a copy", "retired-in-use", loans("", "a: {}\nfee: {"+retired+"}") + fines("", "BookReturned: {payload: {properties: {a: {}, fee: {}}}}"),
			"Fines still has fee in its own copy of"},
		{"a subscriber that names no field", "retired-in-use", loans("", "fee: {"+retired+"}") + fines("", copied), ""},
		{"a key within personal data", "personal-data-exposed", loans("x-contract: {ordering: home.street}", "home: {properties: {street: {}}, "+personal+"}"), "holds home.street"},
		{"an id within personal data", "personal-data-exposed", loans("x-contract: {ordering: reader.id}", "reader: {properties: {id: {}}, "+personal+"}"), ""},
		{"a key that only its own schema marks", "personal-data-forever",
			loans("x-contract: {retention: forever}\nbindings: {kafka: {key: {properties: {card: {"+personal+"}}}}}", "card: {}"), "personal data in card."},
		{"a payload that is marked as a whole", "personal-data-forever", loans("x-contract: {retention: forever}", "card: {}") + "          " + personal + "\n", "personal data in card."},
		{"the value of another alternative", "unknown-value",
			loans("", "by: {oneOf: [{properties: {kind: {const: desk}}}, {properties: {kind: {const: box}}}]}") + manual("by.kind: {values: {desk: By day., box: By night.}}"), ""},
		{"a key in a file of its own", "compaction-without-key", `-- a/loans-value.avsc --
{"type": "record", "name": "Loan", "x-contract": {"ordering": {"note": "None."}, "retention": {"cleanup": "compact"}}, "fields": [{"name": "a", "type": "int"}]}
-- a/loans-key.avsc --
{"type": "record", "name": "LoanKey", "fields": [{"name": "id", "type": "int"}]}
`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			found := Filter{Rule: c.rule}.Apply(check(t, loadtest.Snapshot(t, c.archive)).Findings)
			if got := lines(found); len(found) != min(len(c.want), 1) || !strings.Contains(got, c.want) {
				t.Errorf("want %q, got:\n%s", c.want, got)
			}
		})
	}
}
