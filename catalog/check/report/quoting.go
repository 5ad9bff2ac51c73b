package report

import (
	"regexp"
	"strings"
	"unicode"

	"eventbook/catalog/support/textutil"
)

// StripControl returns a text as one line with as many characters, none of which
// can move a terminal's cursor or reorder what is shown.
func StripControl(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

var backticks = regexp.MustCompile("`+")

// MarkdownCode returns a text as a code span. That is the only Markdown in which no
// forge looks for links, mentions or references to issues.
func MarkdownCode(text string) string { return WholeMarkdownCode(textutil.Truncate(text, maxSpan)) }

// WholeMarkdownCode is Code for a text that must not be shortened.
func WholeMarkdownCode(text string) string {
	text = StripControl(text)
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
