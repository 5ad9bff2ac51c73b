package protobuf_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/schema/protobuf"
)

func TestWireRules(t *testing.T) {
	v2 := func(body string) string { return "message M { " + body + " }" }
	v3 := func(body string) string {
		return proto3 + `import "google/protobuf/timestamp.proto"; import "google/protobuf/duration.proto";
			import "google/protobuf/wrappers.proto";` + v2(body)
	}
	enum := func(values string) string { return v3("E a = 1; enum E { A = 0; " + values + " }") }
	for _, c := range []struct {
		name, writer, reader string
		// paths is empty where the reader reads everything.
		paths   string
		witness catalog.JSON
	}{
		{"widened and renamed", v3("uint32 a = 1;"), v3("int64 b = 1;"), "", ""},
		{"narrowed", v3("int64 a = 1;"), v3("int32 a = 1;"), "a", `{"a":2147483648}`},
		{"sign lost", v3("int32 a = 1;"), v3("uint64 a = 1;"), "a", `{"a":-1}`},
		{"encoding", v3("int32 a = 1;"), v3("sint32 a = 1;"), "a", `{"a":1}`},
		{"string to bytes", v3("string a = 1;"), v3("bytes a = 1;"), "", ""},
		{"bytes to string", v3("bytes a = 1;"), v3("string a = 1;"), "a", `{"a":"/w=="}`},
		{"added and removed", v3("string a = 1;"), v3("int32 b = 2;"), "", ""},
		{"numbers swapped", v3("bool a = 1; bool b = 2;"), v3("bool a = 2; bool b = 1;"), "a b", `{"a":true}`},
		{"number retired", v3("bool a = 1;"), v3("reserved 1; string a = 2;"), "", ""},
		{"one to many", v3("int32 a = 1;"), v3("repeated int32 a = 1;"), "", ""},
		{"many to one", v3("repeated int32 a = 1;"), v3("int32 a = 1;"), "a", `{"a":[1,1]}`},
		{"map", v3("map<int64, int64> a = 1;"), v3("map<int32, int32> a = 1;"), "a a{}", `{"a":{"2147483648":1}}`},
		{"into a oneof", v3("bool a = 1; bool b = 2;"), v3("oneof o { bool a = 1; bool b = 2; }"), "b", `{"a":true,"b":true}`},
		{"out of a oneof", v3("oneof o { bool a = 1; bool b = 2; }"), v3("bool a = 1; bool b = 2;"), "", ""},
		{"value renamed", enum("B = 1;"), enum("C = 1;"), "", ""},
		{"value removed", enum("B = 1;"), enum(""), "a", `{"a":"B"}`},
		{"value retired", enum("B = 1;"), enum("reserved 1;"), "", ""},
		{"values swapped", enum("B = 1; C = 2;"), enum("B = 2; C = 1;"), "a a", `{"a":"B"}`},
		{"enum to number", enum(""), v3("int32 a = 1;"), "", ""},
		{"made required", v2("optional bool a = 1; required bool b = 2;"), v2("required bool a = 1;"), "a", `{"b":true}`},
		{"default", v3("string a = 1;"), v2(`optional string a = 1 [default = "x"];`), "a", `{}`},
		{"default spelled out", v3("float a = 1;"), v2("optional float a = 1 [default = 0.0];"), "", ""},
		{"nested", v3("repeated N a = 1; message N { M m = 1; float n = 2; }"), v3("repeated O a = 1; message O { M m = 1; double n = 2; }"), "a[].n", `{"a":[{"n":1.5}]}`},
		{"wrapper", v3("google.protobuf.Int64Value a = 1;"), v3("google.protobuf.Int32Value a = 1;"), "a.value", `{"a":2147483648}`},
		{"instant to span", v3("google.protobuf.Timestamp a = 1;"), v3("google.protobuf.Duration a = 1;"), "a", `{"a":"2000-01-01T00:00:01Z"}`},
	} {
		got := protobuf.Compare(parse(c.reader), parse(c.writer))
		var paths []string
		for _, reason := range got.Reasons {
			paths = append(paths, reason.Path)
		}
		if got.Answer == catalog.Unknown || (got.Answer == catalog.Yes) != (c.paths == "") || strings.Join(paths, " ") != c.paths || got.Counterexample != c.witness {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestCompareIsUnknownForUnresolvedTypes(t *testing.T) {
	s := parse(proto3 + `import "gone.proto"; message M { Gone a = 1; }`)
	if got := protobuf.Compare(s, s); got.Answer != catalog.Unknown || len(got.Reasons) != 1 || got.Reasons[0].Path != "a" {
		t.Errorf("got %+v", got)
	}
}
