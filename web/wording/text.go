package wording

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventbook/catalog"
)

// Join joins the texts that are not empty.
func Join(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// Capitalize returns a text with its first letter in upper case.
func Capitalize(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// FileLine returns a position without its column.
func FileLine(at catalog.Position) string {
	at.Column = 0
	return at.String()
}

// ListSentence returns a sentence such as "Not stated: owner, server.", or "" for no items.
func ListSentence(opening string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return opening + ": " + strings.Join(items, ", ") + "."
}

// BreakPoints cuts a long name where a line may break within it: after a dot, a slash,
// a colon, an underscore or a hash sign, and before a capital that starts a word.
func BreakPoints(name string) (pieces []string) {
	const fitsAnywhere = 16
	if len(name) <= fitsAnywhere {
		return []string{name}
	}
	start, previous := 0, ' '
	for i, r := range name {
		if strings.ContainsRune("./:_#", previous) && (unicode.IsLetter(r) || r == '{') || unicode.IsLower(previous) && unicode.IsUpper(r) {
			pieces, start = append(pieces, name[start:i]), i
		}
		previous = r
	}
	return append(pieces, name[start:])
}
