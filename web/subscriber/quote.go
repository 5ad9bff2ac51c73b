package subscriber

import (
	"fmt"
	"go/token"
	"regexp"
	"strings"
	"unicode/utf16"

	"eventbook/catalog"
)

var (
	plainInShell = regexp.MustCompile(`^[A-Za-z0-9_./:@+,-][A-Za-z0-9_./:@+,=%-]*$`)
	// plainInYAML leaves out anything that could be a number or a date. yamlWords are the other scalars that are not text.
	plainInYAML   = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_./-]*$`)
	yamlWords     = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
	notIdentifier = regexp.MustCompile(`[^A-Za-z0-9_]`)
)

// shellWord returns a text as one word of a POSIX shell.
func shellWord(text string) string {
	if plainInShell.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// yamlScalar returns a text as a YAML string, which also holds within brackets.
func yamlScalar(text string) string {
	if plainInYAML.MatchString(text) && !yamlWords.MatchString(text) {
		return text
	}
	return quoteWithLongEscapes(text)
}

// quoteWithLongEscapes returns a string literal of Go, Python or YAML.
func quoteWithLongEscapes(text string) string {
	return quote(text, func(r rune) string {
		if r > 0xFFFF {
			return fmt.Sprintf(`\U%08x`, r)
		}
		return fmt.Sprintf(`\u%04x`, r)
	})
}

// quoteWithSurrogates returns a string literal of TypeScript or Java.
func quoteWithSurrogates(text string) string {
	return quote(text, func(r rune) (escaped string) {
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped += fmt.Sprintf(`\u%04x`, unit)
		}
		return escaped
	})
}

// quote writes a literal on one line and in printable ASCII, so that it can
// neither end a here-document nor mean anything to a terminal.
func quote(text string, escape func(rune) string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		// Java would read these two as a line's end if they were written by number.
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r < ' ' || r > '~':
			out.WriteString(escape(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}

// folderName returns a name for an event's package that is safe in any language. It
// has at least two words, so that it is neither a keyword nor a standard module.
func folderName(event *catalog.Event, separator string) string {
	_, slug, _ := strings.Cut(event.ID, "/")
	words := strings.Fields(notIdentifier.ReplaceAllString(strings.ReplaceAll(slug, "_", " "), " "))
	if len(words) == 0 || words[0][0] <= '9' {
		words = append([]string{"on"}, words...)
	}
	if joined := strings.Join(words, ""); len(words) == 1 || token.IsKeyword(joined) || joined == "testdata" || joined == "internal" {
		words = append(words, "event")
	}
	return strings.Join(words, separator)
}

// qualifiedName makes each part of a name with dots an identifier.
func qualifiedName(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		parts[i] = notIdentifier.ReplaceAllString(part, "_")
	}
	return strings.Join(parts, ".")
}
