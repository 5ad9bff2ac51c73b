package protobuf

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// integerType is the range of an integer kind, and how the wire carries it.
type integerType struct {
	jsonvalue.Integer
	encoding string
}

var integerTypes = map[protoreflect.Kind]integerType{
	protoreflect.Int32Kind: {jsonvalue.Signed(32), "varint"}, protoreflect.Int64Kind: {jsonvalue.Signed(64), "varint"},
	protoreflect.Uint32Kind: {jsonvalue.Unsigned(32), "varint"}, protoreflect.Uint64Kind: {jsonvalue.Unsigned(64), "varint"},
	protoreflect.Sint32Kind: {jsonvalue.Signed(32), "zigzag"}, protoreflect.Sint64Kind: {jsonvalue.Signed(64), "zigzag"},
	protoreflect.Sfixed32Kind: {jsonvalue.Signed(32), "4 bytes"}, protoreflect.Sfixed64Kind: {jsonvalue.Signed(64), "8 bytes"},
	protoreflect.Fixed32Kind: {jsonvalue.Unsigned(32), "4 bytes"}, protoreflect.Fixed64Kind: {jsonvalue.Unsigned(64), "8 bytes"},
}

// scalarViolation returns the rule that a value of a scalar kind breaks and how, or "".
func scalarViolation(kind protoreflect.Kind, n *document.Node) (rule, message string) {
	numeric := n.Type == document.Number || n.Type == document.String && isNumber(n.Text)
	switch integer, isInteger := integerTypes[kind]; {
	case isInteger && numeric:
		return integer.Check(n.Text)
	case kind == protoreflect.BoolKind && n.Type == document.Bool, kind == protoreflect.StringKind && n.Type == document.String:
		return "", ""
	case kind == protoreflect.BytesKind && n.Type == document.String:
		if _, err := decodeBytes(n.Text); err != nil {
			return "format", "The value must be bytes in base64."
		}
		return "", ""
	case kind != protoreflect.FloatKind && kind != protoreflect.DoubleKind:
	case n.Text == "NaN" || strings.TrimPrefix(n.Text, "-") == "Infinity":
		return "", ""
	case numeric:
		if number, err := strconv.ParseFloat(n.Text, 64); err != nil || kind == protoreflect.FloatKind && math.IsInf(float64(float32(number)), 0) {
			return "type", "The number is too large for a " + kind.String() + "."
		}
		return "", ""
	}
	return "type", fmt.Sprintf(jsonvalue.Mismatch, kind, jsonvalue.Describe(n.Type))
}

func isNumber(text string) bool {
	return text != "" && strings.Trim(text, "+-.0123456789eE") == "" && jsontext.Value(text).IsValid()
}

// decodeBytes reads either alphabet of base64, with or without padding.
func decodeBytes(text string) ([]byte, error) {
	encoding := base64.StdEncoding
	if strings.ContainsAny(text, "-_") {
		encoding = base64.URLEncoding
	}
	if len(text)%4 != 0 {
		encoding = encoding.WithPadding(base64.NoPadding)
	}
	return encoding.DecodeString(text)
}
