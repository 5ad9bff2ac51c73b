package change_test

import (
	"fmt"
	"testing"
)

func TestCELRulesAreComparedByTheirConditions(t *testing.T) {
	const tighter, looser, other, same = "tighter", "looser", "other", "same"
	places := map[string]string{
		"a field":       `string id = 1 [(buf.validate.field).cel = {id: "a", expression: %q}];`,
		"the shorthand": `string id = 1 [(buf.validate.field).cel_expression = %q];`,
		"items":         `repeated string id = 1 [(buf.validate.field).repeated.items.cel = {expression: %q}];`,
		"the message":   `option (buf.validate.message).cel = {expression: "true"}; option (buf.validate.message).cel = {expression: %q}; string id = 1;`,
	}
	for _, test := range []struct{ old, now, want string }{
		{"size(this) < 3", "( size( this )<3 ) // short\n", same},
		{"this != 'a'", `this != "a"`, same},
		{"a && b", "b && a", same},
		{"a ? '' : 'Too long'", "a ? '' : 'Over ' + string(b)", same},
		{"a ? 'No %s'.format([b]) : c ? 'Bad' : ''", "a ? 'Never' : c ? 'Worse' : ''", same},
		{"a ? '' : 'Too long'", "a", same},
		{"size(this) < 9", "size(this) < 3", tighter},
		{"this >= -1", "this > 0u", tighter},
		{"a", "a && (b || c)", tighter},
		{"size(this) < 3", "size(this) <= 3", looser},
		{"a && b", "a", looser},
		{"this != 'a b'", "this != 'ab'", other},
		{"a", "a && b || c", other},
		{"a ? '' : 'Bad'", "a ? 'Bad' : ''", other},
		{"a ? 'x' == b : c", "a ? 'y' == b : c", other},
		{"a ? 'x'.contains(b) : c", "a ? 'y'.contains(b) : c", other},
		{"a == b < 9", "a == b < 3", other},
		{"this.a < 9", "this.A < 3", other},
	} {
		for place, statement := range places {
			for operation, breaksWhen := range map[string]string{"action: send": looser, "action: receive, x-eventcatalog-role: provider": tighter} {
				file := func(expression string) string {
					return "-- asyncapi.yaml --\nasyncapi: 3.0.0\ninfo: {title: Depot, version: '1'}\n" +
						"operations: {scan: {" + operation + ", channel: {$ref: '#/channels/scans'}}}\n" +
						"channels: {scans: {messages: {Scan: {payload: {schemaFormat: application/vnd.google.protobuf;version=3, schema: {$ref: scan.proto}}}}}}\n" +
						"-- scan.proto --\nsyntax = \"proto3\";\nmessage Scan { " + fmt.Sprintf(statement, expression) + " }\n"
				}
				report := compare(t, file(test.old), file(test.now))
				if want := test.want == other || test.want == breaksWhen; report.Failed() != want || report.Counts.Total() == 0 {
					t.Errorf("from %q to %q on %s with %s: fails is %v, with %+v", test.old, test.now, place, operation, report.Failed(), changesOf(report))
				}
			}
		}
	}
}

func TestTheCELRulesOfASharedTypeAreCompared(t *testing.T) {
	const types = "-- common/types.proto --\nsyntax = \"proto3\";\nmessage Money { string code = 1 [(buf.validate.field).cel_expression = \"size(this) == 3\"]; }\n"
	expect(t, failing(compare(t, types, edited(t, types, "== 3", "== 4"))), "breaking constraints-changed code")
}
