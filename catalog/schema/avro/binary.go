package avro

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	library "github.com/twmb/avro"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/wire"
)

// Codec returns the reader and writer of the schema's binary encoding.
func (v validator) Codec() (wire.Codec, error) {
	// The canonical form has all that decides the bytes, and no default or
	// logical type over which the library could be stricter than our reader.
	c := &Codec{root: v.root, canonical: string(encode(v.root, canonicalForm).out)}
	first, err := c.newDecoder()
	if err != nil {
		return nil, fmt.Errorf("the Avro library refuses its schema: %w", err)
	}
	c.decoders.Put(first)
	return c, nil
}

// Codec implements wire.Codec.
type Codec struct {
	root      *avroType
	canonical string
	decoders  sync.Pool
}

// decoder is a parsed schema with the counter that is tied to it. It reads one message at a time.
type decoder struct {
	schema  *library.Schema
	counter valueCounter
}

func (c *Codec) newDecoder() (d *decoder, err error) {
	d = &decoder{}
	d.schema, err = library.Parse(c.canonical, d.counter.options()...)
	return d, err
}

var errTooManyValues = errors.New("too many values")

// valueCounter stops the library once a message has more than wire.MaxValues values.
type valueCounter struct{ values int }

// options make the library report each value, and leave logical types as their plain ones.
func (c *valueCounter) options() []library.SchemaOpt {
	count := func(value any, _ *library.SchemaNode) (any, error) {
		if c.values++; c.values > wire.MaxValues {
			return nil, errTooManyValues
		}
		return value, nil
	}
	options := []library.SchemaOpt{library.WithLaxNames(nil)}
	// The library's own conversion gives way only to one that names the logical type.
	for name := range logicalBaseTypes {
		options = append(options, library.CustomType{LogicalType: name, Decode: count})
	}
	return append(options, library.CustomType{Decode: count})
}

// Decode reads one message in Avro's binary encoding.
func (c *Codec) Decode(data []byte) (*document.Node, []catalog.Violation) {
	d, _ := c.decoders.Get().(*decoder)
	if d == nil {
		// The same text has been parsed before.
		d, _ = c.newDecoder()
	}
	defer c.decoders.Put(d)
	d.counter.values = 0
	var value any
	rest, err := d.schema.Decode(data, &value, library.TaggedUnions(), library.AliasInput())
	switch {
	case err != nil:
		return nil, decodingFault(err)
	case len(rest) > 0:
		return nil, wire.LeftOver(rest)
	}
	return c.Check(Datum{value})
}

// Datum is one value as the library has decoded it.
type Datum struct{ value any }

// Check checks a value that was written with the codec's schema.
func (c *Codec) Check(datum Datum) (*document.Node, []catalog.Violation) {
	var converter nodeConverter
	n := new(document.Node)
	converter.convert(n, c.root, datum.value, 0)
	if converter.tooDeep {
		return nil, wire.TooDeep()
	}
	check := checker{Report: converter.Report}
	check.check(c.root, n)
	return n, check.Violations
}

// decodingFault words an error of the library, whose own text may quote the message.
func decodingFault(err error) []catalog.Violation {
	var path string
	if inField, ok := errors.AsType[*library.SemanticError](err); ok {
		path = inField.Field
	}
	cause := err
	for errors.Unwrap(cause) != nil {
		cause = errors.Unwrap(cause)
	}
	says := func(words string) bool { return strings.Contains(cause.Error(), words) }
	_, short := errors.AsType[*library.ShortBufferError](err)
	switch {
	case errors.Is(err, errTooManyValues):
		return wire.TooManyValues()
	case says("recursion"):
		return wire.TooDeep()
	case says("zero-byte"):
		return []catalog.Violation{{Path: path, Rule: catalog.ViolationLimit, Message: "There are too many values that take no bytes."}}
	case short, says("exceeds remaining"):
		return wire.Fault(path, wire.Truncated)
	case says("union index"):
		return wire.Fault(path, "The message chooses a branch that the union does not have.")
	case says("enum index"):
		return wire.Fault(path, "The message chooses a symbol that the enum does not have.")
	case says("length"), says("block count"):
		return wire.Fault(path, "The message states a length that is impossible.")
	}
	return wire.Fault(path, "The bytes are not Avro's binary encoding of this schema.")
}
