package protobuf_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/schema/generate"
	"eventbook/catalog/schema/protobuf"
)

// drawPair returns two versions of a message that mostly agree.
func drawPair(t *rapid.T) (writer, reader string) {
	types := rapid.SampledFrom(strings.Fields("int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64 bool float double string bytes E"))
	layouts := rapid.SampledFrom([]string{"%s a = 1; %s b = 2;", "repeated %s a = 1; optional %s b = 2;", "oneof o { %s a = 1; %s b = 2; }"})
	parts := []*rapid.Generator[string]{layouts, types, types, rapid.SampledFrom([]string{"", "B = 1;", "B = 1; C = -2;"})}
	var written, read [4]string
	changed := rapid.IntRange(0, len(parts)-1).Draw(t, "changed")
	for i, part := range parts {
		written[i] = part.Draw(t, "written")
		if read[i] = written[i]; i == changed {
			read[i] = part.Draw(t, "read")
		}
	}
	source := func(p [4]string) string {
		return proto3 + "message M { " + fmt.Sprintf(p[0], p[1], p[2]) + " } enum E { A = 0; " + p[3] + " }"
	}
	return source(written), source(read)
}

func newMessage(t *rapid.T, source string) *dynamicpb.Message {
	accessor := protocompile.SourceAccessorFromMap(map[string]string{"m.proto": source})
	files, err := (&protocompile.Compiler{Resolver: &protocompile.SourceResolver{Accessor: accessor}}).Compile(t.Context(), "m.proto")
	if err != nil {
		t.Fatal(err)
	}
	return dynamicpb.NewMessage(files[0].Messages().Get(0))
}

// content spells a message's values so that equal ones of different types read the same.
func content(message *dynamicpb.Message) (text string) {
	for number := range protoreflect.FieldNumber(2) {
		field := message.Descriptor().Fields().ByNumber(number + 1)
		values := []protoreflect.Value{message.Get(field)}
		if field.IsList() {
			values = nil
			for i := range message.Get(field).List().Len() {
				values = append(values, message.Get(field).List().Get(i))
			}
		}
		for _, value := range values {
			if spelled := spell(field, value); len(values) > 1 || spelled != "" && spelled != "0" {
				text += fmt.Sprintf("%d=%q ", field.Number(), spelled)
			}
		}
	}
	return text
}

func spell(field protoreflect.FieldDescriptor, value protoreflect.Value) string {
	switch {
	case field.Kind() == protoreflect.BytesKind:
		return string(value.Bytes())
	case field.Kind() == protoreflect.BoolKind:
		return map[bool]string{false: "0", true: "1"}[value.Bool()]
	case field.Enum() != nil && field.Enum().Values().ByNumber(value.Enum()) == nil:
		return "unknown"
	}
	return value.String()
}

// survives really encodes a payload with one schema, and decodes it with the other.
func survives(t *rapid.T, payload catalog.JSON, writer, reader string) bool {
	sent, received := newMessage(t, writer), newMessage(t, reader)
	if err := protojson.Unmarshal([]byte(payload), sent); err != nil {
		t.Fatalf("%s: %v", payload, err)
	}
	encoded, err := proto.Marshal(sent)
	if err != nil {
		t.Fatal(err)
	}
	return proto.Unmarshal(encoded, received) == nil && content(received) == content(sent)
}

func TestCompareAgreesWithBinaryDecoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		writer, reader := drawPair(t)
		got := protobuf.Compare(parse(reader), parse(writer))
		if got.Answer != catalog.Yes {
			if got.Counterexample == "" || survives(t, got.Counterexample, writer, reader) {
				t.Fatalf("%s is read by %s, despite %+v", writer, reader, got)
			}
			return
		}
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 3 {
			if payload, ok := generate.Random(parse(writer), rng)(); !ok || !survives(t, payload, writer, reader) {
				t.Fatalf("%q of %s is not read by %s", payload, writer, reader)
			}
		}
	})
}
