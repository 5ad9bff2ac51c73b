package payload

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/internal/member"
)

// syntaxResult says where a text stops being JSON, counting lines from 0. The
// parser's own message quotes the text, so none of it is used.
func (c *Checker) syntaxResult(value catalog.JSON, err error) Result {
	text := string(value)
	offset := len(text)
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = min(int(fault.ByteOffset), offset)
	}
	before := text[:offset]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	message := fmt.Sprintf("This is not valid JSON: it goes wrong at column %d.", column)
	switch next, size := utf8.DecodeRuneInString(text[offset:]); {
	case member.IsUnexpectedEnd(err):
		message = "This is not valid JSON: it ends before the value does."
	case errors.Is(err, member.ErrTrailing):
		message = fmt.Sprintf("More text follows the JSON value, at column %d. Put each payload on a line of its own.", column)
	case errors.Is(err, jsontext.ErrDuplicateName):
		message = fmt.Sprintf("The key at column %d is repeated, so readers may disagree on its value.", column)
	case next == utf8.RuneError && size == 1:
		message = fmt.Sprintf("The text at column %d is not UTF-8.", column)
	default:
		if slip := slipAt(before, text[offset:]); slip != "" {
			message = fmt.Sprintf("This is not valid JSON: column %d has %s.", column, slip)
		}
	}
	return Result{Line: strings.Count(before, "\n"), Violations: []catalog.Violation{{Rule: RuleSyntax, Message: message + c.binaryHint(value)}}}
}

// slips are what people and other languages write that JSON lacks, each with the ways in which it starts.
var slips = []struct {
	name   string
	starts []string
}{
	{"a Markdown code fence", []string{"```"}},
	{"a comment", []string{"//", "/*", "#"}},
	{"NaN or Infinity, for which JSON has no number", []string{"NaN", "Infinity"}},
	{"a word of Python's in the place of true, false or null", []string{"True", "False", "None"}},
	{"a quote that is not a straight double one", []string{"'", "“", "”"}},
	{"a non-breaking space", []string{"\u00a0"}},
}

// slipAt names the slip between the part of a text that is JSON and the rest, or returns "".
func slipAt(before, rest string) string {
	const space = " \t\r\n"
	afterComma, atComma := strings.CutPrefix(rest, ",")
	if atComma || strings.HasSuffix(strings.TrimRight(before, space), ",") {
		if strings.IndexAny(strings.TrimLeft(afterComma, space), "]}") == 0 {
			return "a comma after the last item"
		}
	}
	for _, slip := range slips {
		if slices.ContainsFunc(slip.starts, func(start string) bool { return strings.HasPrefix(rest, start) }) {
			return slip.name
		}
	}
	return ""
}
