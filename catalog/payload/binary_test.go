package payload_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/avro"
	"github.com/twmb/avro/ocf"
	"google.golang.org/protobuf/encoding/protowire"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/payload"
)

const (
	potSchema = `{"type": "record", "name": "Pot", "fields": [
		{"name": "id", "type": {"type": "string", "logicalType": "uuid"}},
		{"name": "glaze", "type": ["null", {"type": "enum", "name": "Glaze", "symbols": ["ASH", "TIN"]}]},
		{"name": "marks", "type": {"type": "map", "values": {"type": "array", "items": "long"}}},
		{"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 4, "scale": 2}}]}`
	firstPotSchema = `{"type": "record", "name": "Pot", "fields": [{"name": "size", "type": "int"}]}`
	potID          = "6b1f0c52-7d3e-4a98-b5c4-000000001000"
	// secret stands in every message, and must stand in no error.
	secret = "s3cr3t-value"

	kiln = `-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Kiln, version: 1.0.0}
servers: {main: {host: k, protocol: kafka}}
channels:
  pots:
    address: pots
    x-contract: {retention: {cleanup: compact}}
    messages:
      pot:
        payload: {$ref: pot.avsc}
        x-contract: {version: 2.0.0}
        bindings: {kafka: {key: {type: string, pattern: '^pot-'}}}
        headers: {type: object, properties: {attempt: {type: integer, minimum: 1}}}
  others:
    address: others
    messages:
      tile: {payload: {$ref: tile.proto}}
      brick: {payload: {$ref: brick.proto}}
      nest: {payload: {$ref: nest.avsc}}
      wrapped:
        payload: {$ref: first.avsc}
        x-contract: {envelope: {format: cloudevents, mode: structured}}
      note:
        payload: {type: object, required: [text]}
        x-contract: {version: 2.0.0, envelope: {format: cloudevents, dataschema: 'https://example.com/note/{version}.json'}}
operations:
  pots: {action: send, channel: {$ref: '#/channels/pots'}}
  others: {action: send, channel: {$ref: '#/channels/others'}}
-- pot.avsc --
` + potSchema + `
-- first.avsc --
` + firstPotSchema + `
-- nest.avsc --
{"type": "record", "name": "Nest", "fields": [
  {"name": "empty", "type": {"type": "array", "items": {"type": "array", "items": "null"}}},
  {"name": "inner", "type": ["null", "Nest"]}]}
-- tile.proto --
syntax = "proto3";
import "buf/validate/validate.proto";
import "google/protobuf/timestamp.proto";
message Tile {
  string id = 1 [(buf.validate.field).string.max_len = 12];
  repeated Tile parts = 2;
  google.protobuf.Timestamp fired_at = 3;
  map<string, int32> marks = 4 [(buf.validate.field).map.values.int32.gte = 0];
  int32 size = 5;
}
-- brick.proto --
syntax = "proto3";
import "buf/validate/validate.proto";
message Brick {
  int32 size = 1 [(buf.validate.field).cel = {id: "even", expression: "this % 2 == 0"}];
}
`
)

// kilnChecker has the first version of each event in its history.
func kilnChecker(t testing.TB, name string, options payload.Options) *payload.Checker {
	t.Helper()
	earlier := strings.NewReplacer(potSchema, firstPotSchema, "version: 2.0.0", "version: 1.0.0", "required: [text]", "required: [words]").Replace(kiln)
	if options.History == nil {
		first := loadtest.Snapshot(t, earlier).Event("kiln/" + name)
		options.History = func(context.Context) ([]*catalog.Event, error) { return []*catalog.Event{first}, nil }
	}
	checker, err := payload.NewWith(loadtest.Snapshot(t, kiln).Event("kiln/"+name), options)
	if err != nil {
		t.Fatal(err)
	}
	return checker
}

func verdictOn(t testing.TB, checker *payload.Checker, input string) payload.Verdict {
	t.Helper()
	verdict, err := checker.CheckAll(t.Context(), strings.NewReader(input))
	if err != nil {
		t.Fatal(err)
	}
	if text := fmt.Sprint(verdict); strings.Contains(text, secret) {
		t.Errorf("the verdict repeats a value: %s", text)
	}
	return verdict
}

// faultsIn lists the errors as "line path [rule] message".
func faultsIn(verdict payload.Verdict) string {
	var faults []string
	for _, f := range verdict.Errors {
		faults = append(faults, fmt.Sprintf("%d %s [%s] %s", f.Line, f.Path, f.Rule, f.Message))
	}
	return strings.Join(faults, "\n")
}

func avroText(text string) string { return string(binary.AppendVarint(nil, int64(len(text)))) + text }

// pot returns a message of potSchema with the glaze TIN and one mark.
func pot(id, price string) string {
	return avroText(id) + "\x02\x02" + "\x02" + avroText(secret) + "\x02\x54\x00\x00" + avroText(price)
}

var goodPot = pot(potID, "\xd8\xf1")

func singleObject(schema, body string) string {
	hash := avro.NewRabin()
	hash.Write(avro.MustParse(schema).Canonical())
	return string(binary.LittleEndian.AppendUint64([]byte("\xc3\x01"), hash.Sum64())) + body
}

func container(t testing.TB, schema string, codec ocf.Codec, values ...any) string {
	t.Helper()
	var file bytes.Buffer
	writer, err := ocf.NewWriter(&file, avro.MustParse(schema), ocf.WithCodec(codec), ocf.WithBlockCount(2))
	for _, value := range values {
		err = errors.Join(err, writer.Encode(value))
	}
	if err = errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func protoField(number protowire.Number, content string) string {
	return string(protowire.AppendString(protowire.AppendTag(nil, number, protowire.BytesType), content))
}

// kcat writes a record as kcat -J does, which escapes only what JSON must and leaves other bytes as they are.
func kcat(headers, key, value string) string {
	var quoted strings.Builder
	for _, b := range []byte(value) {
		if b < ' ' || b == '"' || b == '\\' {
			fmt.Fprintf(&quoted, `\u%04X`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return `{"topic":"pots","partition":0,"offset":7,"tstype":"create","ts":1,"broker":1,"headers":[` + headers + `],"key":` + key + `,"payload":"` + quoted.String() + `"}` + "\n"
}

const (
	registryID7 = "\x00\x00\x00\x00\x07"
	cutOff      = "[encoding] The message ends before this value does"
)

func TestBinaryMessages(t *testing.T) {
	deepTile := ""
	for range 300 {
		deepTile = protoField(2, deepTile)
	}
	for _, c := range []struct {
		name, event string
		encoding    payload.Encoding
		input, want string
	}{
		{"Avro", "pot", payload.Binary, goodPot, ""},
		{"a logical type is checked", "pot", payload.Binary, pot(secret, "\x01"), "1 id [format]"},
		{"a decimal with too many digits", "pot", payload.Binary, pot(potID, "\x27\x10"), "1 price [format]"},
		{"a decimal whose bytes read as digits", "pot", payload.Binary, pot(potID, "7"), ""},
		{"cut off", "pot", payload.Binary, goodPot[:len(goodPot)-1], "1 price " + cutOff},
		{"bytes left over", "pot", payload.Binary, goodPot + secret, "1  [encoding] The message ends with 12 bytes left over."},
		{"kcat's line feed", "pot", payload.Binary, goodPot + "\n", "1  [encoding] A line feed follows"},
		{"a length that lies", "pot", payload.Binary, "\xfe\xff\xff\xff\x7f" + secret, "1 id " + cutOff},
		{"a negative length", "pot", payload.Binary, "\x01" + secret, "1 id [encoding] The message states a length"},
		{"a count that lies", "pot", payload.Binary, avroText(potID) + "\x00\xfe\xff\xff\xff\x7f", "1 marks " + cutOff},
		{"an unknown branch", "pot", payload.Binary, avroText(potID) + "\x08", "1 glaze [encoding] The message chooses a branch"},
		{"an unknown symbol", "pot", payload.Binary, avroText(potID) + "\x02\x08", "1 glaze [encoding] The message chooses a symbol"},
		{"text that is not UTF-8", "pot", payload.Binary, pot("\xff", "\x01"), "1 id [encoding] The text is not UTF-8."},
		{"deep Avro", "nest", payload.Binary, strings.Repeat("\x00\x02", 250) + "\x00\x00", "1  [limit] Values are nested"},
		{"very deep Avro", "nest", payload.Binary, strings.Repeat("\x00\x02", 100_000), "1  [limit] Values are nested"},
		{"too large", "pot", payload.Binary, strings.Repeat("\x02", payload.MaxSize+1), "1  [limit]"},

		{"Protobuf", "tile", payload.Binary, protoField(1, secret) + protoField(3, "\x08\x01"), ""},
		{"its rules are checked", "tile", payload.Binary, protoField(2, protoField(1, secret+"!")), "1 parts[0].id [maxLength]"},
		{"a map's key is hidden", "tile", payload.Binary, protoField(4, protoField(1, secret)+"\x10\xff\xff\xff\xff\x0f"), "1 marks.* [minimum]"},
		{"cut off within a part", "tile", payload.Binary, protoField(2, "\x0a\x20"+secret), "1 parts.id " + cutOff},
		{"a length of terabytes", "tile", payload.Binary, "\x0a\xff\xff\xff\xff\xff\x7f", "1 id " + cutOff},
		{"a line feed after it", "tile", payload.Binary, protoField(1, secret) + "\n", "1  [encoding] A line feed follows"},
		{"an unknown field", "tile", payload.Binary, protoField(9, secret), "1  [additionalProperties] The message Tile has no field with the number 9."},
		{"another wire type", "tile", payload.Binary, protoField(5, secret), "1 size [type]"},
		{"a time past the year 9999", "tile", payload.Binary, protoField(3, "\x08\xff\xff\xff\xff\xff\x7f"), "1 fired_at [format]"},
		{"a string that is not UTF-8", "tile", payload.Binary, protoField(1, "\xff"), "1 id [encoding] The text is not UTF-8."},
		{"deep Protobuf", "tile", payload.Binary, deepTile, "1  [limit] Values are nested"},

		{"Confluent's Avro", "pot", payload.Confluent, registryID7 + goodPot, ""},
		{"Confluent's Protobuf", "tile", payload.Confluent, registryID7 + "\x00" + protoField(1, secret), ""},
		{"a nested message's indexes", "tile", payload.Confluent, registryID7 + "\x04\x02\x00" + protoField(1, secret), ""},
		{"Confluent's JSON", "note", payload.Confluent, registryID7 + `{}`, "1 text [required]"},
		{"no frame", "pot", payload.Confluent, goodPot, "1  [encoding] The message does not start with a zero byte"},
		{"half a frame", "pot", payload.Confluent, "\x00\x00", "1  [encoding] The message ends within its schema id."},
		{"indexes that lie", "tile", payload.Confluent, registryID7 + "\x7e\x00", "1  [encoding] The list"},
		{"binary taken for JSON", "pot", payload.JSON, goodPot, "1  [syntax] This is not valid JSON: it goes wrong at column 1. If the message is binary"},

		{"binary data of a CloudEvent", "wrapped", payload.JSON, `{"specversion":"1.0","id":"1","source":"/k","type":"t","data_base64":"` + base64.StdEncoding.EncodeToString([]byte("\x54")) + `"}`, ""},
		{"a plain message that starts as a single object does", "nest", payload.Binary, "\xc3\x01\xc4\x01" + strings.Repeat("\x00", 100), ""},

		{"a record", "pot", payload.Confluent, kcat(`"attempt","0","trace",null,"attempt","2"`, `"pot-1"`, registryID7+goodPot), ""},
		{"records in plain binary", "pot", payload.Binary, kcat("", `"pot-1"`, goodPot) + kcat("", `"pot-2"`, goodPot[:5]), "2 payload.id " + cutOff},
		{"a record's header", "pot", payload.Binary, kcat(`"attempt","0"`, `"pot-1"`, goodPot), "1 headers.attempt [minimum]"},
		{"a record's key", "pot", payload.Binary, kcat("", `"`+secret+`"`, goodPot), "1 key [pattern]"},
		{"a record without its key", "pot", payload.Binary, kcat("", "null", goodPot), "1 key [required]"},
		{"a record of JSON", "note", payload.JSON, kcat("", "null", `{"é":1}`), "1 payload.text [required]"},
		{"a record that kcat has decoded", "wrapped", payload.JSON, `{"topic":"t","partition":0,"offset":1,"key":null,"payload":{"size":true}}`, "1 payload.size [type]"},
		{"a tombstone", "pot", payload.JSON, `{"topic":"t","partition":0,"offset":1,"key":"pot-1","payload":null}`, ""},
		{"a tombstone that deletes nothing", "tile", payload.JSON, `{"topic":"t","partition":0,"offset":1,"key":"k","payload":null}`, "1 payload [required]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			verdict := verdictOn(t, kilnChecker(t, c.event, payload.Options{Encoding: c.encoding}), c.input)
			if got := faultsIn(verdict); !strings.HasPrefix(got, c.want) || verdict.Valid != (c.want == "") {
				t.Errorf("valid is %v, with the faults\n%s\nwant %s", verdict.Valid, got, c.want)
			}
		})
	}
}

func TestAMessageIsHeldAgainstTheVersionThatItNames(t *testing.T) {
	note := func(dataschema string) string {
		return `{"specversion":"1.0","id":"1","source":"/k","type":"t","dataschema":"` + dataschema + `","data":{"words":1}}` + "\n"
	}
	size := map[string]any{"size": 3}
	for _, c := range []struct{ name, event, input, want, wantFault string }{
		{"its own fingerprint", "pot", singleObject(potSchema, goodPot), "The payload is valid as kiln/pot@2.0.0.", ""},
		{"an earlier fingerprint", "pot", singleObject(firstPotSchema, "\x06"), "The payload is valid as kiln/pot@1.0.0. That is the version that the fingerprint names.", ""},
		{"an unknown fingerprint", "pot", singleObject(`"string"`, avroText(secret)), "The payload could not be checked as kiln/pot@2.0.0.", "1  [unchecked] The fingerprint names a schema that no known"},
		{"a container", "pot", container(t, firstPotSchema, ocf.SnappyCodec(), size, size, size), "All 3 payloads are valid as kiln/pot@1.0.0. That is the version that the container header names.", ""},
		{"an unknown container", "pot", container(t, `"string"`, ocf.DeflateCodec(1), secret), "The payload could not be checked as kiln/pot@2.0.0.", "1  [unchecked] The container header names"},
		{"a dataschema", "note", note("https://example.com/note/1.0.0.json"), "The payload is valid as kiln/note@1.0.0. That is the version that the dataschema names.", ""},
		{"a dataschema of no version", "note", note("https://example.com/note/11.0.0.json"), "The payload is not valid as kiln/note@2.0.0.", "1 data.text [required]"},
		{
			"a dataschema in a header", "note",
			kcat(`"ce_specversion","1.0","ce_id","1","ce_source","/k","ce_type","t","ce_dataschema","https://example.com/note/1.0.0.json"`, "null", `{"words":1}`),
			"The payload is valid as kiln/note@1.0.0. That is the version that the dataschema names.", "",
		},
		{
			"several versions", "note", note("https://example.com/note/2.0.0.json") + note("https://example.com/note/1.0.0.json"),
			"1 of 2 payloads failed as kiln/note@2.0.0. Version 1.0.0 was used for 1 of them, since the dataschema names it.", "1 data.text [required]",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			verdict := verdictOn(t, kilnChecker(t, c.event, payload.Options{}), c.input)
			if got := verdict.Sentence(); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if got := faultsIn(verdict); !strings.HasPrefix(got, c.wantFault) {
				t.Errorf("the faults are %s, want %s", got, c.wantFault)
			}
		})
	}
}

func TestAnUnreadableHistoryIsNoVerdict(t *testing.T) {
	checker := kilnChecker(t, "pot", payload.Options{History: func(context.Context) ([]*catalog.Event, error) { return nil, errors.New("git has failed") }})
	if got := faultsIn(verdictOn(t, checker, singleObject(firstPotSchema, "\x06"))); !strings.Contains(got, "[unchecked]") || !strings.Contains(got, "git has failed") {
		t.Errorf("the faults are %s", got)
	}
}

func TestEveryValueOfAContainerIsChecked(t *testing.T) {
	value := func(glaze any, price string) any {
		return map[string]any{"id": potID, "glaze": glaze, "marks": map[string]any{secret: []any{1}}, "price": price}
	}
	// Another writer may allow more digits: that is no part of the fingerprint.
	file := container(t, strings.Replace(potSchema, `"precision": 4`, `"precision": 9`, 1), ocf.MustZstdCodec(nil, nil), value("TIN", "1.50"), value(nil, "2"), value(nil, "1234.50"))
	checker := kilnChecker(t, "pot", payload.Options{})
	if verdict := verdictOn(t, checker, file); verdict.Checked != 3 || !strings.HasPrefix(faultsIn(verdict), "3 price [format]") {
		t.Errorf("of %d values, these fail: %s", verdict.Checked, faultsIn(verdict))
	}
	good := container(t, potSchema, ocf.DeflateCodec(1), value("ASH", "1"))
	header := strings.Index(good, good[len(good)-16:]) + 16
	for length := len("Obj\x01"); length < len(good); length++ {
		if verdict := verdictOn(t, checker, good[:length]); length != header && !strings.Contains(faultsIn(verdict), "[encoding]") {
			t.Errorf("a file that is cut off after %d bytes gives %q", length, faultsIn(verdict))
		}
	}
}

func TestMemoryIsCapped(t *testing.T) {
	const maxBytes = 256 << 20
	// Three bytes of Avro stand for 4,000 nulls, and two of Protobuf for a message.
	nulls := string(binary.AppendVarint(nil, 100_000)) + strings.Repeat("\xc0\x3e\x00", 100_000) + "\x00\x00"
	header := container(t, firstPotSchema, ocf.DeflateCodec(1))
	for name, c := range map[string]struct{ event, input string }{
		"Avro":      {"nest", nulls},
		"Protobuf":  {"tile", strings.Repeat("\x12\x00", payload.MaxSize/2)},
		"container": {"pot", header + "\x02" + string(binary.AppendVarint(nil, 1<<40))},
	} {
		checker := kilnChecker(t, c.event, payload.Options{Encoding: payload.Binary})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		verdict := verdictOn(t, checker, c.input)
		runtime.ReadMemStats(&after)
		if got := faultsIn(verdict); !strings.Contains(got, "[limit]") {
			t.Errorf("%s: the faults are %.200s", name, got)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > maxBytes {
			t.Errorf("%s: it took %d MiB", name, used>>20)
		}
	}
}

func TestTheVerdictNamesTheRulesThatAreNotChecked(t *testing.T) {
	verdict := verdictOn(t, kilnChecker(t, "brick", payload.Options{}), `{"size": 3}`)
	if want := "No fault was found in 1 payload as kiln/brick@1.0.0. Eventbook cannot check 1 rule of the schema, so no payload counts as valid."; verdict.Sentence() != want || verdict.Valid {
		t.Errorf("got  %s\nwant %s", verdict.Sentence(), want)
	}
	if want := []string{"Brick: `size` must satisfy `this % 2 == 0`, which is not checked."}; !slices.Equal(verdict.UncheckedRules, want) {
		t.Errorf("the rules are %q, want %q", verdict.UncheckedRules, want)
	}
}

func FuzzBinary(f *testing.F) {
	var checkers []*payload.Checker
	for _, event := range []string{"pot", "tile", "nest"} {
		for _, encoding := range []payload.Encoding{payload.Binary, payload.Confluent, payload.JSON} {
			checkers = append(checkers, kilnChecker(f, event, payload.Options{Encoding: encoding}))
		}
	}
	tile := protoField(1, secret) + protoField(2, protoField(3, "\x08\x01")) + protoField(4, protoField(1, secret)+"\x10\x01")
	for _, seed := range []string{
		goodPot, tile, registryID7 + "\x00" + tile, singleObject(potSchema, goodPot), "\x02\x04\x00\x00\x02\x00\x00",
		kcat(`"attempt","1"`, `"pot-1"`, goodPot), container(f, firstPotSchema, ocf.SnappyCodec(), map[string]any{"size": 3}),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, checker := range checkers {
			if verdict := verdictOn(t, checker, string(input)); verdict.Checked > 0 && verdict.Valid != (len(verdict.Errors) == 0) {
				t.Errorf("the verdict contradicts itself: %+v", verdict)
			}
		}
	})
}
