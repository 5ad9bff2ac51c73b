package catalog

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words splits a name at punctuation and at changes of case, and keeps the
// letters of any script. Digits stay with the word that they follow.
func Words(name string) []string {
	runes := []rune(norm.NFC.String(name))
	var words []string
	start := 0
	for i := 0; i <= len(runes); i++ {
		inWord := i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsNumber(runes[i]) || unicode.IsMark(runes[i]))
		if inWord && (i == start || !startsWord(runes, i)) {
			continue
		}
		if i > start {
			words = append(words, string(runes[start:i]))
		}
		start = i
		if !inWord {
			start++
		}
	}
	return words
}

// startsWord reports whether a change of case begins a word at runes[i]: the
// C of "orderCreated", and the C of "HTTPCall".
func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	before := runes[i-1]
	lowerNext := i+1 < len(runes) && unicode.IsLower(runes[i+1])
	if unicode.IsUpper(before) {
		return lowerNext
	}
	if unicode.IsDigit(before) {
		return lowerNext || i < 2 || !unicode.IsUpper(runes[i-2])
	}
	return true
}

// Slug returns a name's form in URLs: "HTTPCallMade" gives "http-call-made".
// It is empty for a name without letters or digits.
func Slug(name string) string {
	return strings.ToLower(strings.Join(Words(name), "-"))
}
