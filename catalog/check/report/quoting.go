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

// WholeMarkdownCode is MarkdownCode for a text that must not be shortened.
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

var (
	// proseWord matches a word with the punctuation around it. What stands between backticks counts as one word.
	proseWord = regexp.MustCompile("(?:`[^`]+`|[^ ])+")
	wholeCode = regexp.MustCompile("^`([^`]+)`$")
	// plainWord matches a word that no forge takes for markup, a link, a mention or a reference.
	plainWord = regexp.MustCompile(`^(?:[\pL\pN\pM]+(?:['’-]\pL[\pL\pM]*)*|[–—…])?$`)
)

// markdownProse returns a sentence that may hold a contract's own words. Plain words
// stay as they are, so that it reads as a sentence, and any other becomes a code span.
func markdownProse(text string) string {
	words := proseWord.FindAllString(StripControl(textutil.Truncate(text, maxSpan)), -1)
	for i, word := range words {
		rest := strings.TrimLeft(word, `("'`)
		core := strings.TrimRight(rest, `)"'.,;:!?`)
		if plainWord.MatchString(core) {
			continue
		}
		code := wholeCode.ReplaceAllString(core, "$1")
		words[i] = word[:len(word)-len(rest)] + WholeMarkdownCode(code) + rest[len(core):]
	}
	return strings.Join(words, " ")
}
