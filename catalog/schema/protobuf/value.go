package protobuf

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog/document"
)

// fieldValue is a field's value as its rules see it, whichever way the JSON spells it.
type fieldValue struct {
	// text is a string, the content of bytes, "true" or "false".
	text string
	// number is a number, an enum's number, or the seconds of a Duration or a Timestamp.
	number     *big.Float
	notANumber bool
	// undefined marks a number that its enum does not list.
	undefined bool
	// length counts characters, bytes, items or entries.
	length    int
	hasLength bool
	items     []fieldValue
	isZero    bool
}

// numberPrecision is the number of bits that holds any 64-bit integer, and any time in nanoseconds.
const numberPrecision = 128

// parseNumber returns nil for a text that is no number. With single, it rounds as a float field does.
func parseNumber(text string, single bool) *big.Float {
	rough, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || strings.EqualFold(text, "nan"):
		return nil
	case single:
		return big.NewFloat(float64(float32(rough)))
	}
	// The exact parser would work long on an exponent that a float64 takes for zero.
	if rough != 0 {
		if exact, _, err := big.ParseFloat(text, 10, numberPrecision, big.ToNearestEven); err == nil {
			return exact
		}
	}
	return big.NewFloat(rough)
}

func secondsText(seconds int64, nanos int32) string {
	const digits, perSecond = 9, 1e9
	total := new(big.Rat).Add(big.NewRat(seconds, 1), big.NewRat(int64(nanos), perSecond))
	return strings.TrimSuffix(strings.TrimRight(total.FloatString(digits), "0"), ".")
}

// scalarValue reads the text of a value that is known to be of its kind. The empty text is the zero value.
func scalarValue(kind protoreflect.Kind, text string) fieldValue {
	switch kind {
	case protoreflect.BoolKind:
		return fieldValue{text: strconv.FormatBool(text == "true"), isZero: text != "true"}
	case protoreflect.StringKind:
		return fieldValue{text: text, length: utf8.RuneCountInString(text), hasLength: true, isZero: text == ""}
	case protoreflect.BytesKind:
		decoded, _ := decodeBytes(text)
		return fieldValue{text: string(decoded), length: len(decoded), hasLength: true, isZero: len(decoded) == 0}
	}
	if text == "" {
		text = "0"
	}
	number := parseNumber(text, kind == protoreflect.FloatKind)
	return fieldValue{number: number, notANumber: number == nil, isZero: number != nil && number.Sign() == 0}
}

func enumValueOf(enum *definition, text string) fieldValue {
	number, named := enum.numbers[text]
	if !named {
		parsed, _ := strconv.ParseInt(text, 10, 32)
		number = int32(parsed)
	}
	return fieldValue{number: big.NewFloat(float64(number)), undefined: enum.names[number] == "", isZero: number == 0}
}

// valueOf reads one value of a field, which is known to be of its type. A nil node gives the zero value.
func (g *graph) valueOf(f *field, n *document.Node) fieldValue {
	text := ""
	if n != nil {
		text = n.Text
	}
	switch target := g.targets[f]; {
	case target == nil:
		return scalarValue(f.kind, text)
	case target.isEnum:
		return enumValueOf(target, text)
	case target.wrapperField() != nil:
		value := scalarValue(target.wrapperField().kind, text)
		value.isZero = false
		return value
	case n != nil && target.wellKnownType() != nil && target.wellKnownType().message != nil:
		message := target.wellKnownType().message()
		time, isTime := message.(interface {
			GetSeconds() int64
			GetNanos() int32
		})
		if isTime && protojson.Unmarshal([]byte(n.JSON()), message) == nil {
			return fieldValue{number: parseNumber(secondsText(time.GetSeconds(), time.GetNanos()), false)}
		}
	}
	return fieldValue{}
}

// wholeValueOf is valueOf for all of a field, which may be a list or a map.
func (g *graph) wholeValueOf(f *field, n *document.Node) fieldValue {
	if !f.repeated {
		return g.valueOf(f, n)
	}
	value := fieldValue{hasLength: true, isZero: n == nil || len(n.Items) == 0}
	if value.isZero {
		return value
	}
	value.length = len(n.Items)
	if target := g.targets[f]; target == nil || target.isEnum || target.wrapperField() != nil {
		for item := range n.Elements() {
			value.items = append(value.items, g.valueOf(f, item))
		}
	}
	return value
}

// hasRepeats reports whether two items of a list of scalars are equal.
func (v fieldValue) hasRepeats() bool {
	seen := make(map[string]bool, len(v.items))
	for _, item := range v.items {
		key := item.text
		if item.number != nil {
			key = item.number.Text('p', 0)
		}
		if seen[key] && !item.notANumber {
			return true
		}
		seen[key] = true
	}
	return false
}
