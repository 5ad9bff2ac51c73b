package payload

import (
	"errors"
	"fmt"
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
	}
	return Result{Line: strings.Count(before, "\n"), Violations: []catalog.Violation{{Rule: RuleSyntax, Message: message + c.binaryHint(value)}}}
}
