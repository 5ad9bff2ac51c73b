package jsonschema

import (
	"math"
	"math/big"
	"time"

	"eventbook/catalog/schema/jsonschema/internal/logic"
	"eventbook/catalog/support/memo"
)

// format translates format, contentEncoding and contentMediaType. A reader may
// rely on any of them, so they count as constraints even where no validator
// checks them.
func (t *translation) format(key, name string) []*logic.Formula {
	label := func(kinds logic.Kinds, name string) *logic.Formula {
		f := logic.Formula{Op: logic.HasFormat, Kinds: kinds, Text: name}
		if key == "format" {
			f.Test = t.formatTest(name)
		}
		return t.Make(f)
	}
	own := label(logic.Strings, name)
	between := func(low, high int64) []*logic.Formula {
		return []*logic.Formula{t.bound("minimum", big.NewRat(low, 1)), t.bound("maximum", big.NewRat(high, 1)), own}
	}
	ofLength := func(length int) []*logic.Formula {
		return []*logic.Formula{own, t.size("minLength", length), t.size("maxLength", length)}
	}
	switch name {
	case "int32":
		return between(math.MinInt32, math.MaxInt32)
	case "int64":
		return between(math.MinInt64, math.MaxInt64)
	case "float":
		return []*logic.Formula{label(logic.Numbers, name), own}
	case "double", "password", "":
		return nil
	case "uuid":
		return ofLength(len("00000000-0000-0000-0000-000000000000"))
	case "date":
		return ofLength(len(time.DateOnly))
	case "uri":
		return []*logic.Formula{own, label(logic.Strings, "iri"), label(logic.Strings, "uri-reference"), label(logic.Strings, "iri-reference")}
	}
	return []*logic.Formula{own}
}

// formatTest returns the validator's check of a format, or nil if it has none.
func (t *translation) formatTest(name string) func(string) bool {
	test, known := t.formats[name]
	if known {
		return test
	}
	compiled, err := compile(textNode("$schema", draft7), objectNode("definitions", objectNode("Text", textNode("format", name))), &meter{})
	if err == nil && compiled.Format != nil {
		// The solver asks about the same few texts again and again.
		var answers memo.Map[string, bool]
		test = func(value string) bool {
			return answers.Get(value, func() bool { return compiled.Format.Validate(value) == nil })
		}
	}
	t.formats[name] = test
	return test
}
