// Package textutil holds the small text routines that every layer shares: one way
// to compare the spellings of a name, and one way to cut a long list short.
package textutil

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the letters and digits of a name in lower case, so that
// "orderId", "order_id" and "Order ID" all give "orderid". Letters of any script
// are kept, with their accents.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.IsMark(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(name))
}

// SameName reports whether two names differ at most in case and separators.
func SameName(a, b string) bool { return a == b || Fold(a) == Fold(b) }

// Number returns a count with commas between its thousands, as in "10,000".
func Number(n int) string {
	if n < 0 {
		return "-" + Number(-n)
	}
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Truncate cuts a text after a number of characters, and marks the cut with an ellipsis.
func Truncate(text string, length int) string {
	if len(text) <= length {
		return text
	}
	if runes := []rune(text); len(runes) > length {
		return string(runes[:length]) + "…"
	}
	return text
}

// More returns the words that end a list from which n items are left out: "and 7 more".
func More(n int) string { return "and " + Number(n) + " more" }

// List joins up to limit names with commas, and counts the rest: "a, b and 7 more".
func List(names []string, limit int) string {
	return ListFunc(names, limit, func(name string) string { return name })
}

// ListFunc is List for items of any type. It calls name only for those that it shows.
func ListFunc[T any](items []T, limit int, name func(T) string) string {
	names := make([]string, min(len(items), limit))
	for i := range names {
		names[i] = name(items[i])
	}
	if len(items) > limit {
		return strings.Join(names, ", ") + " " + More(len(items)-limit)
	}
	return strings.Join(names, ", ")
}

// Enumerate is List for a sentence: a whole list has "and" before its last name.
// It never hides a single name behind "and 1 more".
func Enumerate(names []string, limit int) string {
	if len(names) > limit+1 || len(names) < 2 {
		return List(names, max(limit, 1))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

var commentEnds = strings.NewReplacer("*/", "* /", `"`, "'", `\`, "/", "\r", " ", "\n", " ", "\u2028", " ", "\u2029", " ", "\x00", " ")

// SafeInComment returns a text that cannot end a comment or a docstring of TypeScript, Java, Go or Python.
func SafeInComment(text string) string {
	// A backslash that has become a slash may follow a star.
	return commentEnds.Replace(commentEnds.Replace(text))
}
