// Package mdwriter writes Markdown. Names stay text in it, whatever they hold, and
// an author's own Markdown stays within its place.
package mdwriter

import (
	"strings"
	"unicode"

	"eventbook/catalog/check/report"
)

// Text returns a text as one line of Markdown that reads the same. It must
// follow something on its line, since what starts a list is not escaped.
func Text(text string) string { return strings.TrimSpace(SpacedText(text)) }

// SpacedText is Text, but keeps the spaces at either end.
func SpacedText(text string) string {
	var out strings.Builder
	runes := []rune(report.StripControl(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		// An underscore within a word means nothing, and names are full of them.
		if strings.ContainsRune("\\`*[]<>&|~#$", r) || r == '_' && (!inWord(i-1) || !inWord(i+1)) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Code returns a text as a code span, or "" for no text.
func Code(text string) string {
	if text == "" {
		return ""
	}
	return report.WholeMarkdownCode(text)
}

// Codes returns texts as code spans, set apart by commas.
func Codes(texts []string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = Code(text)
	}
	return strings.Join(spans, ", ")
}

var destinationEscapes = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60")

// Link returns a link with a text as its label, or with no URL just the text.
func Link(text, url string) string {
	if url == "" {
		return Text(text)
	}
	return "[" + Text(text) + "](" + destinationEscapes.Replace(report.StripControl(url)) + ")"
}
