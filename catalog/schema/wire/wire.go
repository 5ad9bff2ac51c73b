// Package wire holds what the binary encodings of Avro and Protobuf share.
package wire

import (
	"fmt"
	"math"
	"strconv"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// MaxValues is the most values that one message may hold. It bounds memory, since a
// single byte can stand for a whole record, and in Avro even no byte at all.
const MaxValues = 250_000

// RuleEncoding is broken by bytes that are no message of the schema.
const RuleEncoding = "encoding"

// Codec reads and writes the binary encoding of one schema. It is safe for concurrent use.
type Codec interface {
	// Decode reads one whole message and checks it. The value is as JSON would
	// give it, and is nil if the bytes cannot be read. No violation repeats a value.
	Decode(data []byte) (*document.Node, []catalog.Violation)
	// Encode writes a JSON payload. The same payload always gives the same bytes.
	Encode(payload catalog.JSON) ([]byte, error)
}

// Binary is a validator whose format has a binary encoding.
type Binary interface {
	Codec() (Codec, error)
}

// Fault returns the one violation of bytes that cannot be read.
func Fault(path, format string, args ...any) []catalog.Violation {
	return []catalog.Violation{{Path: path, Rule: RuleEncoding, Message: fmt.Sprintf(format, args...)}}
}

// TooManyValues returns the violation of a message that is past MaxValues.
func TooManyValues() []catalog.Violation {
	return []catalog.Violation{{Rule: catalog.ViolationLimit, Message: fmt.Sprintf("The message holds more than the limit of %d values.", MaxValues)}}
}

// TooDeep returns the violation of a message that is nested past document.MaxDepth.
func TooDeep() []catalog.Violation {
	return []catalog.Violation{{Rule: catalog.ViolationLimit, Message: fmt.Sprintf("Values are nested deeper than the limit of %d levels.", document.MaxDepth)}}
}

// LeftOver returns the violation of bytes that follow a message.
func LeftOver(rest []byte) []catalog.Violation {
	if string(rest) == "\n" {
		return Fault("", "A line feed follows the message. kcat adds one unless it is given -D ''.")
	}
	return Fault("", "The message ends with %s left over. It may have been written with another schema.", catalog.Count(len(rest), "byte"))
}

// The sentences that both formats use.
const (
	Truncated = "The message ends before this value does: it is cut off, or a length in it is wrong."
	NotUTF8   = "The text is not UTF-8."
)

// Float returns a floating-point number as both formats write it in JSON.
func Float(value float64, bits int) (document.Kind, string) {
	switch {
	case math.IsNaN(value):
		return document.String, "NaN"
	case math.IsInf(value, 1):
		return document.String, "Infinity"
	case math.IsInf(value, -1):
		return document.String, "-Infinity"
	}
	return document.Number, strconv.FormatFloat(value, 'g', -1, bits)
}
