package registry

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/sr"

	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/payload"
)

func TestAnIDNamesTheVersionThatAMessageIsHeldAgainst(t *testing.T) {
	const (
		first   = `{"type": "record", "name": "Pot", "fields": [{"name": "size", "type": "int"}, {"name": "glaze", "type": "string"}]}`
		swapped = `{"type": "record", "name": "Pot", "fields": [{"name": "glaze", "type": "string"}, {"name": "size", "type": "int"}]}`
		second  = `{"type": "record", "name": "Pot", "fields": [{"name": "fired", "type": "boolean"}]}`
		tiles   = `syntax = "proto3"; message Other { string id = 1; } message Tile { string id = 1; }`
		note    = `{"type": "object", "required": ["text"], "properties": {"text": {"type": "string"}}}`
	)
	snapshot := loadtest.Snapshot(t, `-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Kiln, version: 1.0.0}
channels:
  first: {address: first, messages: {pot: {payload: `+first+`, x-contract: {id: pot, version: 1.0.0}}}}
  second:
    address: second
    messages:
      pot: {payload: `+second+`, x-contract: {id: pot, version: 2.0.0}}
      tile: {payload: {$ref: 'tile.proto#Tile'}}
      note: {payload: `+note+`}
operations:
  first: {action: send, channel: {$ref: '#/channels/first'}}
  second: {action: send, channel: {$ref: '#/channels/second'}}
-- tile.proto --
`+tiles)
	server, client := fake(t)
	frame := func(subject string, schema sr.Schema) string {
		id, _, err := server.RegisterSchema(subject, schema)
		must(t, err)
		return string(binary.BigEndian.AppendUint32([]byte{0}, uint32(id)))
	}
	tile := frame("tiles", sr.Schema{Schema: tiles, Type: sr.TypeProtobuf})
	for _, c := range []struct{ name, event, message, want string }{
		{"an earlier version", "pot", frame("first", sr.Schema{Schema: first}) + "\x02\x00", "valid as kiln/pot@1.0.0. That is the version that the registry id names."},
		{"fields in another order", "pot", frame("swapped", sr.Schema{Schema: swapped}) + "\x00\x00", "that no known version of this event has"},
		{"an unknown id", "pot", "\x00\x00\x00\x03\xe7\x01", "The registry gives no schema for the id 999"},
		{"the second message of a file", "tile", tile + "\x02\x02\x0a\x01a", "is valid as kiln/tile@1.0.0."},
		{"another message of that file", "tile", tile + "\x00\x0a\x01a", "that no known version of this event has"},
		{"a message that the file lacks", "tile", tile + "\x02\x10\x0a\x01a", "lacks the message"},
		{"a JSON Schema", "note", frame("notes", sr.Schema{Schema: note, Type: sr.TypeJSON}) + `{"text": "a"}`, "is valid as kiln/note@1.0.0."},
	} {
		checker, err := payload.NewWith(snapshot.Event("kiln/"+c.event), payload.Options{Encoding: payload.Confluent, Registry: client.MatchID})
		must(t, err)
		verdict, err := checker.CheckAll(t.Context(), strings.NewReader(c.message))
		must(t, err)
		got := verdict.Sentence()
		for _, fault := range verdict.Errors {
			got += " " + fault.Message
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}
