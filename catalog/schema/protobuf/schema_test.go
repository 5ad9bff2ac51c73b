package protobuf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/protobuf"
)

const proto3 = "syntax = \"proto3\";\n"

// read reads the first file of an archive, or its member "payload" if it has one.
func read(archive string) *protobuf.Schema {
	files := documenttest.Parse(archive)
	root := files.Open(strings.Fields(archive)[1]).Root
	if payload := root.Get("payload"); payload != nil {
		root = payload
	}
	return protobuf.Read(files, root)
}

func parse(source string) *protobuf.Schema { return read("-- m.proto --\n" + source) }

func paths(s *protobuf.Schema) string {
	text := s.FullName()
	for _, row := range catalog.Rows(s, nil).Rows {
		text += " " + row.Path
	}
	return text
}

const parcel = proto3 + `package depot;
import "google/protobuf/timestamp.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/wrappers.proto";
import "google/protobuf/struct.proto";
import "google/protobuf/any.proto";
import "google/type/date.proto";
import "buf/validate/validate.proto";

// A parcel.
message Parcel {
  option (events.type) = "parcel.seen";
  // Of no field.

  // On the label.
  string parcel_id = 1 [(buf.validate.field).required = true, (buf.validate.field).string = {min_len: 2, max_len: 9}];
  google.protobuf.Timestamp at = 2; // At the gate.
  /* In grams.
   * @Max 30000
   * @Example 250
   */
  uint32 weight = 3 [deprecated = true];
  map<int32, Site> stops = 4; // By their order.
  oneof load { int64 pallets = 5; bytes photo = 6; }
  repeated Size sizes = 7;
  Parcel inner = 8;
  google.protobuf.BoolValue fragile = 9;
  google.type.Date due = 10;
  google.protobuf.Duration wait = 11;
  google.protobuf.Struct extra = 12;
  google.protobuf.Any detail = 13;
  optional float ratio = 14;
  message Site { string code = 1; }
}
enum Size {
  SMALL = 0; // Fits a locker.
  LARGE = 1;
}`

func TestFieldsAreDisplayed(t *testing.T) {
	s := parse(parcel)
	var got []string
	for _, row := range catalog.Rows(s, nil).Rows {
		line := fmt.Sprint(row.Path, ": ", row.Type.Label(), " ", row.Type.Format, " ", row.Group, " ",
			row.Type.Constraints, row.Type.Examples, row.Values(), " ", row.Description)
		for mark, is := range map[string]bool{" required": row.Required, " repeats": row.Repeats != nil, " nullable": row.MayBeNull(), " deprecated": row.Contract != nil} {
			if is {
				line += mark
			}
		}
		got = append(got, strings.Join(strings.Fields(strings.ReplaceAll(line, "[]", "")), " "))
	}
	want := []string{
		"parcel_id: string [{minLength 2} {maxLength 9}] On the label. required",
		"at: Timestamp date-time At the gate.",
		"weight: uint32 [{minimum 0} {maximum 30000}] [250] In grams. deprecated",
		"stops: map of Site [{keys int32}] By their order.", "stops{}.code: string",
		"pallets: int64 load", "photo: bytes base64 load",
		`sizes: array of enum [{"SMALL" Fits a locker. 0} {"LARGE" 1}]`,
		"inner: Parcel A parcel. repeats", "fragile: BoolValue nullable",
		"due: Date", "due.year: int32", "due.month: int32", "due.day: int32",
		`wait: Duration [{pattern ^-?\d{1,11}(\.\d{1,9})?s$}]`, "extra: Struct", "detail: Any", "ratio: float",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(s.Findings()) > 0 {
		t.Error(diff, s.Findings())
	}
	if s.Options()["events.type"] != "parcel.seen" || s.Uses()[0] != "depot.Parcel.Site" {
		t.Error(s.Options(), s.Uses())
	}
}

func TestRootMessageSelection(t *testing.T) {
	const file = "\n-- m.proto --\n" + proto3 + "package p; message A { int32 a = 1; message In { int32 i = 1; } } message B { A b = 1; B again = 2; }"
	for payload, want := range map[string]string{
		`{$ref: m.proto}`:                                   "p.B b b.a again",
		`{$ref: "m.proto#A"}`:                               "p.A a",
		`{$ref: "m.proto#/A"}`:                              "p.A a",
		`{$ref: "m.proto#p.A"}`:                             "p.A a",
		`{$ref: "m.proto#/A/In"}`:                           "p.A.In i",
		"|\n  message A {}\n  // @RootNode\n  message B {}": "B",
		`"message A { optional B b = 1; } message B { optional A a = 1; }"`:        "A b b.a",
		"{$ref: '#/other'}\nother: 'message Elsewhere { optional bool yes = 1; }'": "Elsewhere yes",
	} {
		if s := read("-- api.yaml --\npayload: " + payload + file); paths(s) != want || len(s.Findings()) > 0 {
			t.Errorf("%s gives %q, want %q; %v", payload, paths(s), want, s.Findings())
		}
	}
}

const repository = `-- shop/proto/orders/v1/placed.proto --
syntax = "proto3"; package orders.v1;
import "common/all.proto";
import "geo/site.proto";
message Placed { common.Money total = 1; .geo.Site site = 2; }
message Other {}
-- shop/proto/common/all.proto --
syntax = "proto3"; import public "common/money.proto";
-- shop/proto/common/money.proto --
syntax = "proto3"; package common; message Money { int64 cents = 1; }
-- shop/third_party/geo/site.proto --
syntax = "proto3"; package geo; message Site { string near = 1; }
-- depot/geo/site.proto --
syntax = "proto3"; package geo; message Site { string far = 1; }
`

func TestImportsResolveUnderAnyRoot(t *testing.T) {
	files := documenttest.Parse(repository)
	declared := protobuf.Declared(files, files.Open("shop/proto/orders/v1/placed.proto"))
	if len(declared) != 2 || declared[1].FullName() != "orders.v1.Other" {
		t.Fatalf("declared %v", declared)
	}
	if s := declared[0]; paths(s) != "orders.v1.Placed total total.cents site site.near" || len(s.Findings()) > 0 || len(s.Files()) != 4 {
		t.Error(paths(s), s.Findings(), s.Files())
	}
}

func TestConfluentsDecimalNeedsNoCopy(t *testing.T) {
	const charge = `syntax = "proto3"; import "%s"; message Charge { confluent.type.Decimal amount = 1; }`
	s := parse(fmt.Sprintf(charge, "confluent/type/decimal.proto"))
	if _, err := s.Descriptor(); err != nil || len(s.Findings()) > 0 || !strings.Contains(paths(s), "amount.scale") {
		t.Errorf("the fields are %s, with %#v and %v", paths(s), s.Findings(), err)
	}
	if s.PinDigest() != parse(fmt.Sprintf(charge, "missing.proto")).PinDigest() {
		t.Error("the built-in type changes the pin")
	}
}

func TestEachFaultIsOneFinding(t *testing.T) {
	const start = "message M { optional int32 ok = 1;\n"
	for rest, want := range map[string]string{
		`optional Gone a = 2; }`: "error: The type Gone is defined neither",
		`optional x.Money a = 2; optional x.Rate b = 3; } import "buf/validate/validate.proto"; import "x/money.proto";`: `error: The import "x/money.proto" leads nowhere`,
		`optional int32 a = 1; }`:                 "error: This breaks a rule of Protobuf: message M: fields ok and a both have the same tag 1",
		`optional int32 ok = 2; }`:                `error: The message M has the field "ok" twice`,
		`} message M {}`:                          "error: The type M is defined a second time",
		`optional int32 a = 2 [default = "x"]; }`: "error: The default of the field a is not a value of its type, int32",
		`optional int32 a 2; optional b; }`:       "error: This is not valid Protobuf",
		`int32 a = 2; int32 b = 3; }`:             "warning: The Protobuf compiler refuses this",
	} {
		s := read("-- api.yaml --\nname: x\npayload: |\n  " + strings.ReplaceAll(start+rest, "\n", "\n  "))
		found := s.Findings()
		if len(found) != 1 || found[0].Line != 4 || !strings.HasPrefix(string(found[0].Severity)+": "+found[0].Message, want) {
			t.Errorf("%s gives %v, want %s", rest, found, want)
		}
		if !strings.HasPrefix(paths(s), "M ok") {
			t.Errorf("%s hides the good field", rest)
		}
	}
}

func TestMissingTypesAreShownAsUnresolved(t *testing.T) {
	for _, payload := range []string{`{$ref: gone.proto}`, `{$ref: "m.proto#B"}`, `{type: object}`, `"enum E { A = 0; }"`, `{$ref: "#/payload"}`} {
		s := read("-- api.yaml --\npayload: " + payload + "\n-- m.proto --\nmessage A {}")
		if validator, _ := s.Validator(); s.Root().Kind != catalog.KindUnresolved || len(s.Findings()) != 1 || validator != nil {
			t.Errorf("%s gives %v, %v", payload, s.Root().Kind, s.Findings())
		}
	}
}

func TestLimitsAreFindings(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("\n", protobuf.MaxSourceSize+1),
		"message M {}" + strings.Repeat(" ", protobuf.MaxLineLength),
		"option (a) = " + strings.Repeat("{a\n", protobuf.MaxNesting+1),
	} {
		if found := parse(source).Findings(); len(found) != 1 || found[0].Rule != catalog.RuleLimit {
			t.Errorf("%.20q gives %v", source, found)
		}
	}
}
