package payload

import (
	"context"
	"encoding/binary"
	"errors"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/member"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/wire"
)

// Codec returns the reader and writer of the event's binary encoding. The error says why there is none.
func (c *Checker) Codec() (wire.Codec, error) { return c.payload.codec() }

func codecOf(validator catalog.Validator) (wire.Codec, error) {
	if format, ok := validator.(wire.Binary); ok {
		return format.Codec()
	}
	return nil, errors.New("a JSON Schema has no binary encoding")
}

// checkFramed checks a message as a serializer writes it, which may start with the name
// of its schema. Headers is empty for a message that did not come in a record.
func (c *Checker) checkFramed(ctx context.Context, headers catalog.JSON, data []byte) Result {
	against := func(found answer, body []byte) Result {
		return c.holdAgainst(found, func(held *Checker) Result { return held.checkEncoded(ctx, headers, body) })
	}
	if c.encoding() == Confluent {
		frame, violations := cutConfluentFrame(data, c.Event.Format())
		if violations != nil {
			return Result{Violations: violations}
		}
		if c.versions.Registry != nil {
			return against(c.versions.byRegistryID(ctx, frame.id, frame.indexes), frame.body)
		}
		data = frame.body
	} else if fingerprint, body, ok := avro.CutSingleObject(data); ok {
		found := c.versions.byFingerprint(ctx, ByFingerprint, fingerprint)
		// A plain message can start with the same two bytes, as one whose first field is -98 does.
		if found.version != nil || !c.checkEncoded(ctx, "", data).Valid() {
			return against(found, body)
		}
	}
	result := against(c.versions.byDataSchema(ctx, c.envelope.dataSchemaIn(headers)), data)
	switch {
	case result.Valid():
	case c.encoding() == Binary && len(data) > confluentHeaderSize && data[0] == 0 && data[1] == 0:
		result.Violations[0].Message += confluentHint
	case c.encoding() == Confluent && result.Violations[0].Rule == wire.RuleEncoding:
		result.Violations[0].Message += " Its id may name another version, which only --registry can tell."
	}
	return result
}

// checkEncoded checks a message without a frame, in the encoding that goes with the schema.
func (c *Checker) checkEncoded(ctx context.Context, headers catalog.JSON, data []byte) Result {
	if c.Event.Format() == catalog.JSONSchema {
		return c.checkText(ctx, headers, catalog.JSON(data))
	}
	value, violations := c.payload.decode(data)
	return c.checkDecoded(ctx, headers, value, violations)
}

// checkDecoded adds the checks of the envelope to those that a codec has made.
func (c *Checker) checkDecoded(ctx context.Context, headers catalog.JSON, value *document.Node, violations []catalog.Violation) Result {
	result := Result{Form: Data, Violations: violations}
	if headers == "" && !c.envelope.wrapped {
		return result
	}
	var body catalog.JSON
	if value != nil && (c.envelope.wrapped || len(c.envelope.idFrom) > 0) {
		body = value.JSON()
	}
	if c.envelope.wrapped {
		object := member.Of(body)
		result.Form, result.Violations = CloudEvent, appendAtNewPaths(violations, c.envelope.checkDeclared(object, object.Get(catalog.DataField)))
	}
	if headers != "" {
		result.Violations = append(c.checkHeaders(ctx, headers, result.Form, body), member.PrefixPaths(PayloadMember, result.Violations)...)
		result.Form = WithHeaders
	}
	return result
}

// checkDatum checks a value of a container file, whose header has named this checker's schema.
func (c *Checker) checkDatum(ctx context.Context, datum avro.Datum) Result {
	codec, err := c.Codec()
	if err != nil {
		return Result{Violations: undecodable(err)}
	}
	value, violations := codec.(*avro.Codec).Check(datum)
	return c.checkDecoded(ctx, "", value, c.payload.redacted(violations))
}

func (p *compiledSchema) decode(data []byte) (*document.Node, []catalog.Violation) {
	codec, err := p.codec()
	if err != nil {
		return nil, undecodable(err)
	}
	value, violations := codec.Decode(data)
	return value, p.redacted(violations)
}

func undecodable(err error) []catalog.Violation {
	return uncheckedResult("The bytes cannot be checked: " + err.Error() + ".").Violations
}

const confluentHint = " If the message starts with a registry's id, choose the encoding confluent."

// confluentHeaderSize is the size of a zero byte and a schema id.
const confluentHeaderSize = 5

// confluentFrame is a message as Confluent's serializers write it.
type confluentFrame struct {
	id int
	// indexes lead to a Protobuf message within the registered file.
	indexes []int
	body    []byte
}

func cutConfluentFrame(data []byte, format catalog.Format) (confluentFrame, []catalog.Violation) {
	switch {
	case len(data) > 0 && data[0] != 0:
		return confluentFrame{}, wire.Fault("", "The message does not start with a zero byte, as one with a registry's id does.")
	case len(data) < confluentHeaderSize:
		return confluentFrame{}, wire.Fault("", "The message ends within its schema id.")
	}
	frame := confluentFrame{id: int(binary.BigEndian.Uint32(data[1:])), body: data[confluentHeaderSize:]}
	if format != catalog.Protobuf {
		return frame, nil
	}
	next := func() int {
		number, size := binary.Varint(frame.body)
		if size <= 0 || number > wire.MaxValues {
			return -1
		}
		frame.body = frame.body[size:]
		return int(number)
	}
	count := next()
	damaged := count < 0 || count > document.MaxDepth
	for i := 0; i < count && !damaged; i++ {
		frame.indexes = append(frame.indexes, next())
		damaged = frame.indexes[i] < 0
	}
	if damaged {
		return frame, wire.Fault("", "The list that says which message of the schema this is, after the schema id, is cut off or damaged.")
	}
	if count == 0 {
		// An empty list is short for the file's first message.
		frame.indexes = []int{0}
	}
	return frame, nil
}
