package redact

import (
	"sort"
	"strconv"
	"strings"
)

// delimiters are the characters by which a credential is recognised.
const delimiters = `/:@?&=;"`

// unescaped is a text in which escaped delimiters are written plainly.
type unescaped struct {
	text    string
	escapes []escape
}

// escape records that the plain text, up to end, is shorter than the original by saved bytes.
type escape struct{ end, saved int }

func unescape(text string) unescaped {
	var result unescaped
	var plain strings.Builder
	copied := 0
	for i := 0; i < len(text); i++ {
		delimiter, length := escapedDelimiter(text[i:])
		if length == 0 {
			continue
		}
		plain.WriteString(text[copied:i])
		plain.WriteByte(delimiter)
		copied = i + length
		i = copied - 1
		result.escapes = append(result.escapes, escape{end: plain.Len(), saved: copied - plain.Len()})
	}
	if copied > 0 {
		result.text = plain.String() + text[copied:]
	}
	return result
}

// escapedDelimiter reads an escape such as \/, \u0040 or %40 at the start of a
// text. The length is 0 if there is none.
func escapedDelimiter(text string) (delimiter byte, length int) {
	if text[0] != '\\' && text[0] != '%' {
		return 0, 0
	}
	// JSON within JSON has its backslashes doubled, once for each level.
	for _, prefix := range []string{`\`, `\\`, `\\\`} {
		if rest, found := strings.CutPrefix(text, prefix); found && rest != "" && (rest[0] == '/' || rest[0] == '"') {
			return rest[0], len(prefix) + 1
		}
	}
	for _, prefix := range []string{`\u00`, `\x`, `%`} {
		rest, found := strings.CutPrefix(text, prefix)
		if !found || len(rest) < 2 {
			continue
		}
		if code, err := strconv.ParseUint(rest[:2], 16, 8); err == nil && strings.IndexByte(delimiters, byte(code)) >= 0 {
			return byte(code), len(prefix) + 2
		}
	}
	return 0, 0
}

// originalOffset maps an offset in the plain text to the text with its escapes.
func (u unescaped) originalOffset(offset int) int {
	before := sort.Search(len(u.escapes), func(i int) bool { return u.escapes[i].end > offset })
	if before == 0 {
		return offset
	}
	return offset + u.escapes[before-1].saved
}
