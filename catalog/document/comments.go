package document

import (
	"bytes"
	"path"
	"regexp"
	"strings"
)

// A string is matched too, so that what it holds is never taken for a comment.
var stringOrComment = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|//[^\n]*|/\*.*?\*/`)

// withoutAvroComments blanks the comments of an Avro file, and leaves all else in
// its place. Avro's Java parser allows them, so real schemas have licences on top.
func withoutAvroComments(name string, text []byte) []byte {
	if !strings.HasPrefix(strings.ToLower(path.Ext(name)), ".av") || !bytes.Contains(text, []byte("//")) && !bytes.Contains(text, []byte("/*")) {
		return text
	}
	return stringOrComment.ReplaceAllFunc(text, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return bytes.Map(func(r rune) rune {
			if r == '\n' {
				return r
			}
			return ' '
		}, match)
	})
}
