package logic

import (
	"maps"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Kinds is a set of JSON types. A number is an integer or a fraction.
type Kinds uint8

// The kinds.
const (
	Strings Kinds = 1 << iota
	Integers
	Fractions
	Booleans
	Objects
	Arrays
	Nulls

	Numbers  = Integers | Fractions
	AllKinds = Nulls<<1 - 1
)

// Value is a JSON value. Its content does not change once it is made.
type Value struct {
	// Kind is one kind.
	Kind Kinds
	// Text is a string's content, or the word true, false or null.
	Text    string
	Number  *big.Rat
	Items   []*Value
	Members map[string]*Value

	// failedFormats lists the formats and opaque schemas that the value is taken to fail.
	failedFormats []*Formula
	// contentSize is roughly the length of the text of all that the value holds.
	contentSize int
	// sortedNames keeps the result of names.
	sortedNames []string
}

// Text returns a string as a Value.
func Text(text string) *Value { return &Value{Kind: Strings, Text: text} }

// Number returns a number as a Value.
func Number(n *big.Rat) *Value {
	if n.IsInt() {
		return &Value{Kind: Integers, Number: n}
	}
	return &Value{Kind: Fractions, Number: n}
}

// Decimal writes a number with all its digits.
func Decimal(n *big.Rat) string {
	digits, _ := n.FloatPrec()
	return n.FloatString(digits)
}

// String returns the value as JSON. Equal values give equal texts.
func (v *Value) String() string {
	var parts []string
	switch v.Kind {
	case Strings:
		quoted, _ := jsontext.AppendQuote(nil, v.Text)
		return string(quoted)
	case Integers, Fractions:
		return Decimal(v.Number)
	case Arrays:
		for _, item := range v.Items {
			parts = append(parts, item.String())
		}
		return "[" + strings.Join(parts, ",") + "]"
	case Objects:
		for _, name := range v.names() {
			parts = append(parts, Text(name).String()+":"+v.Members[name].String())
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	return v.Text
}

// valueKey is the same for equal values.
type valueKey struct {
	isString bool
	text     string
}

func (v *Value) key() valueKey {
	if v.Kind == Strings {
		return valueKey{true, v.Text}
	}
	return valueKey{false, v.String()}
}

func (v *Value) names() []string {
	if v.sortedNames == nil {
		v.sortedNames = slices.AppendSeq(make([]string, 0, len(v.Members)), maps.Keys(v.Members))
		slices.Sort(v.sortedNames)
	}
	return v.sortedNames
}

func (v *Value) size() int {
	return utf8.RuneCountInString(v.Text) + len(v.Items) + len(v.Members)
}

func (v *Value) approximateSize() int { return 1 + len(v.Text) + v.contentSize }
