package protobuf

import (
	"errors"
	"io"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/wire"
)

// Codec returns the reader and writer of the message's binary encoding.
func (v validator) Codec() (wire.Codec, error) {
	compiled, err := v.schema.Descriptor()
	if err != nil {
		return nil, err
	}
	// The runtime's own descriptors answer far faster than the compiler's.
	files, err := protodesc.NewFiles(DescriptorSet(compiled))
	if err != nil {
		return nil, err
	}
	types := dynamicpb.NewTypes(files)
	message, err := types.FindMessageByName(compiled.FullName())
	if err != nil {
		return nil, err
	}
	return &Codec{schema: v.schema, message: message.Descriptor(), types: types}, nil
}

// Codec implements wire.Codec.
type Codec struct {
	schema  *Schema
	message protoreflect.MessageDescriptor
	types   *dynamicpb.Types
}

// Decode reads one message in Protobuf's binary encoding.
func (c *Codec) Decode(data []byte) (*document.Node, []catalog.Violation) {
	// Every value takes at least one byte, so a short message needs no counting.
	if len(data) > wire.MaxValues {
		if violations := inspect(c.message, data); violations != nil {
			return nil, violations
		}
	}
	message := dynamicpb.NewMessage(c.message)
	// The checker reports required fields, each with its path.
	options := proto.UnmarshalOptions{Merge: true, AllowPartial: true, RecursionLimit: document.MaxDepth, Resolver: c.types}
	if options.Unmarshal(data, message) != nil {
		return nil, c.whyUnreadable(data)
	}
	var converter nodeConverter
	n := new(document.Node)
	converter.message(n, message)
	check := checker{Report: converter.Report, graph: c.schema.graph}
	check.named(c.schema.root, n)
	return n, check.Violations
}

// whyUnreadable finds the fault, of which the library's error says neither what nor where.
func (c *Codec) whyUnreadable(data []byte) []catalog.Violation {
	if last := len(data) - 1; data[last] == '\n' && inspect(c.message, data[:last]) == nil {
		return wire.LeftOver(data[last:])
	}
	if violations := inspect(c.message, data); violations != nil {
		return violations
	}
	return wire.Fault("", notProtobuf)
}

const notProtobuf = "The bytes are not Protobuf's binary encoding."

// Encode writes a payload in Protobuf's binary encoding.
func (c *Codec) Encode(payload catalog.JSON) ([]byte, error) {
	message := dynamicpb.NewMessage(c.message)
	if (protojson.UnmarshalOptions{AllowPartial: true, Resolver: c.types}).Unmarshal([]byte(payload), message) != nil {
		return nil, errors.New("a value does not fit the type of its field")
	}
	return proto.MarshalOptions{AllowPartial: true, Deterministic: true}.MarshalAppend([]byte{}, message)
}

// AppendUnknownField adds a text under a number that the message does not use, as a later version would.
func (c *Codec) AppendUnknownField(data []byte, text string) []byte {
	number := protowire.Number(1)
	for c.message.Fields().ByNumber(number) != nil || c.message.ReservedRanges().Has(number) && number < protowire.FirstReservedNumber-1 {
		number++
	}
	return protowire.AppendString(protowire.AppendTag(data, number, protowire.BytesType), text)
}

// inspect walks the fields of a message without building it, and returns the first fault or limit that it meets.
func inspect(message protoreflect.MessageDescriptor, data []byte) []catalog.Violation {
	return new(inspector).message(message, data, "", 1)
}

type inspector struct{ values int }

func (in *inspector) message(message protoreflect.MessageDescriptor, data []byte, path string, depth int) []catalog.Violation {
	if depth > document.MaxDepth {
		return wire.TooDeep()
	}
	for len(data) > 0 {
		number, wireType, tagSize := protowire.ConsumeTag(data)
		if tagSize < 0 {
			return parseFault(path, tagSize)
		}
		data = data[tagSize:]
		at, f := path, message.Fields().ByNumber(number)
		if f != nil && !message.IsMapEntry() {
			at = jsonvalue.JoinPath(path, string(f.Name()))
		}
		size := protowire.ConsumeFieldValue(number, wireType, data)
		if size < 0 {
			return parseFault(at, size)
		}
		if violations := in.field(f, wireType, data[:size], at, depth); violations != nil {
			return violations
		}
		data = data[size:]
	}
	return nil
}

// field counts and looks into one whole value of a field, which is nil if it is unknown.
func (in *inspector) field(f protoreflect.FieldDescriptor, wireType protowire.Type, value []byte, path string, depth int) []catalog.Violation {
	if in.values++; in.values > wire.MaxValues {
		return wire.TooManyValues()
	}
	switch {
	case f == nil:
		return nil
	case wireType == protowire.StartGroupType:
		value, _ = protowire.ConsumeGroup(f.Number(), value)
	case wireType == protowire.BytesType:
		value, _ = protowire.ConsumeBytes(value)
	default:
		return nil
	}
	switch {
	case f.Message() != nil:
		return in.message(f.Message(), value, path, depth+1)
	case f.Kind() == protoreflect.StringKind && !utf8.Valid(value):
		return wire.Fault(path, wire.NotUTF8)
	case f.IsList() && f.Kind() != protoreflect.StringKind && f.Kind() != protoreflect.BytesKind:
		if in.values += packedCount(f.Kind(), value); in.values > wire.MaxValues {
			return wire.TooManyValues()
		}
	}
	return nil
}

// packedCount returns how many numbers a packed list holds.
func packedCount(kind protoreflect.Kind, packed []byte) (count int) {
	switch kind {
	case protoreflect.FloatKind, protoreflect.Fixed32Kind, protoreflect.Sfixed32Kind:
		return len(packed) / 4
	case protoreflect.DoubleKind, protoreflect.Fixed64Kind, protoreflect.Sfixed64Kind:
		return len(packed) / 8
	}
	for _, b := range packed {
		// Only the last byte of a varint has its top bit clear.
		if b < 0x80 {
			count++
		}
	}
	return count
}

func parseFault(path string, code int) []catalog.Violation {
	if errors.Is(protowire.ParseError(code), io.ErrUnexpectedEOF) {
		return wire.Fault(path, wire.Truncated)
	}
	return wire.Fault(path, notProtobuf)
}
