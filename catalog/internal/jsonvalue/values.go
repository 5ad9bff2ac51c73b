package jsonvalue

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// maxIntegerLength is the number of digits in the largest 64-bit integer.
const maxIntegerLength = 20

// Integer is the range of an integer type.
type Integer struct {
	Min int64
	Max uint64
}

// Signed returns the range of a signed integer of so many bits.
func Signed(bits int) Integer { return Integer{Min: -1 << (bits - 1), Max: 1<<(bits-1) - 1} }

// Unsigned returns the range of an unsigned integer of so many bits.
func Unsigned(bits int) Integer { return Integer{Max: math.MaxUint64 >> (64 - bits)} }

// Check returns the rule that a JSON number breaks and how, or "" for none.
func (i Integer) Check(number string) (rule, message string) {
	digits, whole := wholeDigits(strings.TrimLeft(number, "+-"))
	if !whole {
		return "type", "The number must be whole."
	}
	magnitude, err := strconv.ParseUint(digits, 10, 64)
	negative := strings.HasPrefix(number, "-")
	switch {
	case negative && (err != nil || magnitude > -uint64(i.Min)):
		return "minimum", "The number must be at least " + strconv.FormatInt(i.Min, 10) + "."
	case !negative && (err != nil || magnitude > i.Max):
		return "maximum", "The number must be at most " + strconv.FormatUint(i.Max, 10) + "."
	}
	return "", ""
}

// wholeDigits spells out a whole number that is written as 1.0 or 1e3. A float
// would lose digits, and a big.Rat would take a long time over 1e999999999.
func wholeDigits(number string) (digits string, whole bool) {
	if !strings.ContainsAny(number, ".eE") {
		return number, true
	}
	mantissa, power, _ := strings.Cut(strings.ToLower(number), "e")
	integer, fraction, _ := strings.Cut(mantissa, ".")
	exponent, _ := strconv.ParseInt(power, 10, 32)
	digits = strings.TrimRight(integer+fraction, "0")
	zeros := exponent + int64(len(integer)-len(digits))
	if digits == "" {
		return "0", true
	}
	return digits + strings.Repeat("0", int(max(0, min(zeros, maxIntegerLength)))), zeros >= 0
}

// Quote returns text as a JSON string.
func Quote(text string) catalog.JSON {
	quoted, _ := jsontext.AppendQuote(nil, text)
	return catalog.JSON(quoted)
}

// List joins the first few of a schema's names for a message.
func List(names []string) string {
	const most = 10
	return textutil.List(names, most)
}

// Member returns one member of a JSON object.
func Member(key string, value catalog.JSON) string { return string(Quote(key) + ":" + value) }

// Object returns a JSON object of members.
func Object(members ...string) catalog.JSON {
	return catalog.JSON("{" + strings.Join(members, ",") + "}")
}

// Array returns a JSON array of one item.
func Array(item catalog.JSON) catalog.JSON { return "[" + item + "]" }

// JoinPath returns a name below a path or a scope, which may be empty.
func JoinPath(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}
