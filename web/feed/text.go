// Package feed writes what is read away from the portal: a calendar of
// retirements, as iCalendar, and a feed of changes, as Atom.
package feed

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"
)

// stripControl returns valid UTF-8 with no control character but newline and tab.
// Neither format has a way to write the others.
func stripControl(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r':
			return '\n'
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// oneLine returns a text that is fit for a title.
func oneLine(text string) string { return strings.Join(strings.Fields(stripControl(text)), " ") }

// uuid returns the same UUID for the same key: one of version 8, made from a
// SHA-256 hash as in RFC 9562. Subscribers keep these, so this must never change.
func uuid(key string) string {
	b := sha256.Sum256([]byte("eventbook\x00" + key))
	b[6], b[8] = b[6]&0x0f|0x80, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}
