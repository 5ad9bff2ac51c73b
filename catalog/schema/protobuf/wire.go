package protobuf

import (
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/verdict"
)

// values compares one value of two fields, and reports whether their types match.
func (c comparison) values(at *verdict.Path, wanted, written *field) bool {
	switch {
	case c.writer.unresolved(written):
		c.Undecided(at, "The {writer}'s type %s cannot be found.", written.typeName)
		return false
	case c.reader.unresolved(wanted):
		c.Undecided(at, "The {reader}'s type %s cannot be found.", wanted.typeName)
		return false
	}
	if proof, lossy := c.lossyValue(wanted, written); lossy {
		format := "The {writer} writes %s, which the {reader} cannot read as %s."
		if from := integerTypes[written.kind].encoding; from != "" && from == integerTypes[wanted.kind].encoding {
			format = "The {writer} writes %s, and not every value fits the {reader}'s %s."
		}
		c.Break(at, proof, format, c.writer.typeOf(written), c.reader.typeOf(wanted))
		return false
	}
	switch reader, writer := c.reader.targets[wanted], c.writer.targets[written]; {
	case reader == nil || writer == nil:
	case writer.isEnum:
		c.enums(at, reader, writer)
	default:
		c.messages(at, reader, writer)
	}
	return true
}

// lossyValue reports whether some value of the writer's kind is changed or refused
// when it is read as the reader's, and returns such a value.
func (c comparison) lossyValue(wanted, written *field) (proof catalog.JSON, lossy bool) {
	to, from := c.reader.kindOf(wanted), c.writer.kindOf(written)
	target, source := integerTypes[to], integerTypes[from]
	switch {
	case to == from:
		// A Timestamp and a Duration have the same fields, but not the same meaning.
		reader, writer := c.reader.targets[wanted], c.writer.targets[written]
		lossy = reader != nil && writer != nil && reader.wellKnownType() != nil && writer.wellKnownType() != nil && reader.wellKnownType() != writer.wellKnownType()
	case source.encoding != "" && source.encoding == target.encoding:
		if source.Max > target.Max {
			return integerLiteral(strconv.FormatUint(target.Max+1, 10)), true
		}
		return "-1", source.Min < target.Min
	case from == protoreflect.BoolKind && to == protoreflect.EnumKind:
		names := c.reader.targets[wanted].names
		return catalog.JSON(strconv.FormatBool(names[1] == "")), names[0] == "" || names[1] == ""
	case from == protoreflect.BoolKind:
		lossy = target.encoding != "varint"
	case from == protoreflect.EnumKind && target.encoding == "varint":
		proof = c.writer.targets[written].negativeValue()
		return proof, proof != "" && target.Min == 0
	case from == protoreflect.EnumKind && to == protoreflect.BoolKind && !c.writer.targets[written].closed:
		return "2147483647", true
	case source.encoding != "" && (to == protoreflect.BoolKind || to == protoreflect.EnumKind):
		return "2147483647", true
	case from == protoreflect.BytesKind:
		// The byte 0xFF is neither UTF-8 nor a message.
		return `"/w=="`, true
	default:
		lossy = to != protoreflect.BytesKind || from != protoreflect.StringKind && from != protoreflect.MessageKind
	}
	if !lossy {
		return "", false
	}
	return c.writer.sampleValue(written), true
}

// negativeValue returns a value below zero that an enum can hold, if there is one.
func (d *definition) negativeValue() catalog.JSON {
	if !d.closed {
		return "-1"
	}
	for _, value := range d.values {
		if value.number < 0 {
			return jsonvalue.Quote(value.name)
		}
	}
	return ""
}

// integerLiteral quotes a number that JavaScript would round, as the JSON mapping does.
func integerLiteral(digits string) catalog.JSON {
	const exactDigits = 15
	if len(digits) > exactDigits {
		return catalog.JSON(strconv.Quote(digits))
	}
	return catalog.JSON(digits)
}
