package catalog

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Words splits a name at punctuation and at changes of case, and keeps the
// letters of any script. Digits stay with the word that they follow.
func Words(name string) []string {
	words := make([]string, 0, 4)
	eachWord(name, func(word string) { words = append(words, word) })
	return words
}

// LowerWords is Words in lower case.
func LowerWords(name string) []string {
	words := Words(name)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

func eachWord(name string, visit func(string)) {
	name = norm.NFC.String(name)
	start := -1
	var before, earlier rune
	for i, r := range name {
		if start >= 0 && 'a' <= r && r <= 'z' {
			earlier, before = before, r
			continue
		}
		inWord := unicode.IsLetter(r) || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
		if start >= 0 && (!inWord || unicode.IsUpper(r) && startsWord(earlier, before, name[i+utf8.RuneLen(r):])) {
			visit(name[start:i])
			start = -1
		}
		if inWord && start < 0 {
			start = i
		}
		earlier, before = before, r
	}
	if start >= 0 {
		visit(name[start:])
	}
}

// startsWord reports whether a capital begins a word, given the two characters
// before it and the text after: the C of "orderCreated", and the C of "HTTPCall".
func startsWord(earlier, before rune, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	if unicode.IsUpper(before) || unicode.IsDigit(before) && unicode.IsUpper(earlier) {
		return unicode.IsLower(next)
	}
	return true
}

// Slug returns a name's form in URLs: "HTTPCallMade" gives "http-call-made".
// It is empty for a name without letters or digits.
func Slug(name string) string {
	var slug strings.Builder
	eachWord(name, func(word string) {
		if slug.Len() == 0 {
			slug.Grow(len(name) + 4)
		} else {
			slug.WriteByte('-')
		}
		for _, r := range word {
			if 'a' <= r && r <= 'z' {
				slug.WriteByte(byte(r))
			} else {
				slug.WriteRune(unicode.ToLower(r))
			}
		}
	})
	return slug.String()
}
