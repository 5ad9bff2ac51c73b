package payload

import (
	"context"
	"fmt"

	"eventbook/catalog"
)

// Encoding is how an input spells its messages.
type Encoding string

// The encodings.
const (
	JSON      Encoding = "json"      // JSON values, any number to an input.
	Binary    Encoding = "binary"    // One message in the binary encoding of Avro or Protobuf.
	Confluent Encoding = "confluent" // One message after the schema id that Confluent's serializers write.
)

// ParseEncoding reads the name of an encoding. No name stands for JSON.
func ParseEncoding(name string) (Encoding, error) {
	switch encoding := Encoding(name); encoding {
	case "":
		return JSON, nil
	case JSON, Binary, Confluent:
		return encoding, nil
	}
	return "", fmt.Errorf("the encoding %q is none of json, binary and confluent", name)
}

// Options say how messages are encoded, and where to find the schemas that they name.
type Options struct {
	// Encoding is JSON if it is empty.
	Encoding Encoding
	// History returns the states that the event has had, each version's last before
	// its earlier ones. It is called at most once, and may be nil.
	History func(context.Context) ([]*catalog.Event, error)
	// Registry, unless nil, looks up a schema id. For Protobuf, indexes lead to a message
	// within that schema. The result tells whether a version has that very schema.
	Registry func(ctx context.Context, id int, indexes []int) (func(*catalog.Event) bool, error)
}

// NewWith is New for messages that may be binary, or may name another version's schema.
func NewWith(event *catalog.Event, options Options) (*Checker, error) {
	c, err := New(event)
	if err != nil {
		return nil, err
	}
	if options.Encoding == Binary && event.Format() == catalog.JSONSchema {
		return nil, fmt.Errorf("%s has a JSON Schema, and so no binary encoding", event.ID)
	}
	c.versions.Options = options
	return c, nil
}

// encoding returns that of the checker's input.
func (c *Checker) encoding() Encoding {
	if c.versions.Encoding == "" {
		return JSON
	}
	return c.versions.Encoding
}
