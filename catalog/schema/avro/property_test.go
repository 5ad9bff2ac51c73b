package avro_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	library "github.com/twmb/avro"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/generate"
)

// drawPair returns two versions of a type that mostly agree. Name keeps their
// named types apart from those elsewhere in the schema.
func drawPair(t *rapid.T, name string, depth int) (writer, reader string) {
	leaves := rapid.SampledFrom([]string{
		`"int"`, `"long"`, `"float"`, `"double"`, `"string"`, `"bytes"`, `"boolean"`, `["null","int"]`, `["null","string","long"]`,
		`{"type":"enum","name":"E#","symbols":["A","B"]}`, `{"type":"enum","name":"E#","symbols":["A"]}`,
		`{"type":"enum","name":"E#","symbols":["A"],"default":"A"}`, `{"type":"fixed","name":"F#","size":2}`,
	})
	shapes := []string{`{"type":"array","items":%s}`, `{"type":"map","values":%s}`, `["null",{"type":"array","items":%s}]`}
	switch rapid.IntRange(0, depth*2).Draw(t, "shape") {
	case 0:
		writer = leaves.Draw(t, "writer")
		reader = rapid.OneOf(rapid.Just(writer), leaves).Draw(t, "reader")
		return strings.ReplaceAll(writer, "#", name), strings.ReplaceAll(reader, "#", name)
	case 1:
		around := rapid.SampledFrom(shapes).Draw(t, "container")
		writer, reader = drawPair(t, name, depth-1)
		return fmt.Sprintf(around, writer), fmt.Sprintf(around, reader)
	}
	extra := rapid.SampledFrom([]string{"", "", `,{"name":"b","type":"int"}`, `,{"name":"b","type":"long","default":1}`})
	record := `{"type":"record","name":"R` + name + `","fields":[{"name":"a","type":%s}%s]}`
	writer, reader = drawPair(t, name+"x", depth-1)
	return fmt.Sprintf(record, writer, extra.Draw(t, "written")), fmt.Sprintf(record, reader, extra.Draw(t, "read"))
}

// carry really encodes a payload with one schema, and decodes it with the other.
func carry(t *rapid.T, payload catalog.JSON, writer, reader *avro.Schema) error {
	must := func(err error) {
		if err != nil {
			t.Fatalf("%s: %v", payload, err)
		}
	}
	from, err := compile(writer)
	must(err)
	to, err := compile(reader)
	must(err)
	var value, received any
	must(from.DecodeJSON([]byte(payload), &value, library.TaggedUnions()))
	encoded, err := from.Encode(value)
	must(err)
	resolved, err := library.Resolve(from, to)
	if err == nil {
		_, err = resolved.Decode(encoded, &received)
	}
	return err
}

func TestCompareAgreesWithBinaryDecoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written, read := drawPair(t, "", 3)
		writer, reader := parse(written), parse(read)
		got := avro.Compare(reader, writer)
		if got.Answer != catalog.Yes {
			if got.Counterexample == "" || carry(t, got.Counterexample, writer, reader) == nil {
				t.Fatalf("%s is read by %s, despite %+v", written, read, got)
			}
			return
		}
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 5 {
			payload, ok := generate.Random(writer, rng)()
			if !ok {
				t.Fatalf("no payload for %s", written)
			}
			if err := carry(t, payload, writer, reader); err != nil {
				t.Fatalf("%s of %s is not read by %s: %v", payload, written, read, err)
			}
		}
	})
}
