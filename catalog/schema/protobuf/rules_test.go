package protobuf_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/schema/generate"
)

// withRules parses the body of a message, in which R stands for protovalidate's field option.
func withRules(body string) string {
	return proto3 + `import "google/protobuf/duration.proto"; import "google/protobuf/wrappers.proto";
		message M { ` + strings.ReplaceAll(body, "R.", "(buf.validate.field).") + ` }
		enum E { NONE = 0; ONE = 1; TWO = 2; }
		message N { string s = 1 [(buf.validate.field).required = true]; }`
}

func TestValidateFollowsProtovalidate(t *testing.T) {
	for _, test := range []struct {
		body string
		// want gives the violations of each payload.
		want map[string]string
	}{
		{`string a = 1 [R.string.min_len = 1];`, map[string]string{`{}`: "a:required", `{"a":null}`: "a:required", `{"a":""}`: "a:minLength", `{"a":"x"}`: ""}},
		{`int32 a = 1 [R.int32.gte = 0];`, map[string]string{`{}`: "", `{"a":-1}`: "a:minimum"}},
		{`optional int32 a = 1 [R.int32.gt = 0];`, map[string]string{`{}`: "", `{"a":0}`: "a:exclusiveMinimum"}},
		{`optional int32 a = 1 [R.required = true];`, map[string]string{`{}`: "a:required", `{"a":0}`: ""}},
		{`int64 a = 1 [R.required = true];`, map[string]string{`{"a":"0"}`: "a:required", `{"a":"1"}`: ""}},
		{`bool a = 1 [R.required = true];`, map[string]string{`{"a":false}`: "a:required", `{"a":true}`: ""}},
		{`E a = 1 [R.required = true];`, map[string]string{`{"a":"NONE"}`: "a:required", `{"a":0}`: "a:required", `{"a":"ONE"}`: ""}},
		{`E a = 1 [R.enum = {defined_only: true, not_in: [0]}];`, map[string]string{`{}`: "a:required", `{"a":7}`: "a:enum", `{"a":"NONE"}`: "a:not", `{"a":2}`: ""}},
		{`repeated string a = 1 [R.required = true];`, map[string]string{`{"a":[]}`: "a:required", `{"a":[""]}`: ""}},
		{`repeated int32 a = 1 [R.repeated = {min_items: 1, unique: true}];`, map[string]string{`{}`: "a:required", `{"a":[1,"1"]}`: "a:uniqueItems"}},
		{`map<string, int32> a = 1 [R.map = {keys: {string: {len: 1}}, values: {int32: {gt: 0}}}];`, map[string]string{`{"a":{"xy":0}}`: "a.xy:maxLength a.xy:exclusiveMinimum"}},
		{`string a = 1 [R.ignore = IGNORE_IF_ZERO_VALUE, R.string.len = 2];`, map[string]string{`{}`: "", `{"a":"x"}`: "a:minLength"}},
		{`N a = 1 [R.ignore = IGNORE_ALWAYS, R.required = true];`, map[string]string{`{}`: "", `{"a":{}}`: "", `{"a":1}`: "a:type"}},
		{`N a = 1;`, map[string]string{`{}`: "", `{"a":{}}`: "a.s:required"}},
		{`int32 a = 1 [R.int32 = {lt: 3, gte: 9}];`, map[string]string{`{"a":5}`: "a:not", `{"a":9}`: ""}},
		{`int64 a = 1 [R.int64.lte = 9007199254740992];`, map[string]string{`{"a":"9007199254740993"}`: "a:maximum"}},
		{`float a = 1 [R.float = {lte: 0.1}];`, map[string]string{`{"a":0.1}`: "", `{"a":"NaN"}`: "a:maximum"}},
		{`string a = 1 [R.string.uuid = true];`, map[string]string{`{}`: "a:required", `{"a":"x"}`: "a:format"}},
		{`string a = 1 [R.string = {prefix: "p.", suffix: "!"}];`, map[string]string{`{"a":"q!"}`: "a:pattern", `{"a":"p.!"}`: ""}},
		{`google.protobuf.StringValue a = 1 [R.string.min_len = 1];`, map[string]string{`{}`: "", `{"a":""}`: "a:minLength"}},
		{`google.protobuf.Duration a = 1 [R.duration.gt = {seconds: 1}];`, map[string]string{`{"a":"1s"}`: "a:exclusiveMinimum", `{"a":"1.001s"}`: ""}},
		{`google.protobuf.Duration a = 1 [R.duration.gt = {}];`, map[string]string{`{"a":"0s"}`: "a:exclusiveMinimum", `{"a":"1s"}`: ""}},
		{`string a = 1 [R.string.ip = true];`, map[string]string{`{"a":"::1"}`: "", `{"a":"x"}`: "a:format"}},
		{`string a = 1 [(validate.rules).string = {min_len: 2, ignore_empty: true}];`, map[string]string{`{}`: "", `{"a":"x"}`: "a:minLength"}},
		{`oneof o { option (buf.validate.oneof).required = true; string a = 1 [R.string.min_len = 1]; bool b = 2; }`,
			map[string]string{`{}`: ":oneOf", `{"b":false}`: "", `{"a":""}`: "a:minLength"}},
		{`option (buf.validate.message).oneof = {fields: ["a", "b"], required: true}; string a = 1 [R.string.min_len = 2]; int32 b = 2;`,
			map[string]string{`{"b":0}`: ":oneOf", `{"a":"xy","b":1}`: ":oneOf", `{"b":1}`: ""}},
		{"\n// @Min 1\nint32 a = 1;", map[string]string{`{}`: "", `{"a":0}`: "a:minimum"}},
	} {
		schema := parse(withRules(test.body))
		for payload, want := range test.want {
			if got := summary(validatorOf(t, schema).Validate([]byte(payload))); got != want {
				t.Errorf("%s on %s: got %q, want %q", test.body, payload, got, want)
			}
		}
		if _, found := generate.Payload(schema); !found {
			t.Errorf("%s: no example is generated", test.body)
		}
	}
}

func TestPinsLeaveOutPresenceAndReservedNames(t *testing.T) {
	plain := parse(withRules(`int32 a = 1;`))
	for _, body := range []string{`optional int32 a = 1;`, `int32 a = 1; reserved "b";`} {
		other := parse(withRules(body))
		if other.PinDigest() != plain.PinDigest() {
			t.Errorf("%s changes the pin", body)
		}
		if other.Digest() == plain.Digest() {
			t.Errorf("%s does not change the digest", body)
		}
	}
}

func TestRulesThatAreNotCheckedAreShownAsSuch(t *testing.T) {
	schema := parse(withRules(`
		option (buf.validate.message).cel = {id: "order", expression: "this.a < this.b"};
		string a = 1 [R.string = {ulid: true, min_len: 1}, R.required = true];
		oneof o { option (buf.validate.oneof).required = true; string b = 2; bool c = 3; }`))
	var got []string
	for _, restriction := range schema.Root().Restrictions {
		got = append(got, restriction.Text)
	}
	want := []string{
		"Exactly one of `b`, `c` is set.",
		"The message must satisfy `this.a < this.b`, which is not checked.",
		"`a` has the rule `string.ulid`, which is not checked.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
