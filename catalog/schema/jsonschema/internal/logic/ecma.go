package logic

import (
	"regexp"
	"strings"
)

// What ECMA 262 counts as white space, and all else, as parts of a character class.
const (
	ecmaSpace = `\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`

	ecmaNonSpace = `\x00-\x08\x0e-\x1f!-\x{9f}\x{a1}-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
)

// patternToken matches an escape, a POSIX class or a bracket. The halves of a
// surrogate pair are left to the general escape, and so stay as they are.
var patternToken = regexp.MustCompile(`(?s)\\u(?:[0-9a-ce-fA-CE-F][[:xdigit:]]|[dD][0-7])[[:xdigit:]]{2}|\\.|\[:[a-z]+:\]|\[|\]`)

// GoSyntax rewrites the escapes of a JSON Schema pattern that Go's regexp reads
// differently: its \s is ASCII only, and it has no \uXXXX.
func GoSyntax(pattern string) string {
	if !strings.Contains(pattern, `\`) {
		return pattern
	}
	inClass := false
	class := func(members string) string {
		if inClass {
			return members
		}
		return "[" + members + "]"
	}
	return patternToken.ReplaceAllStringFunc(pattern, func(token string) string {
		switch {
		case token == "[" || token == "]":
			inClass = token == "["
		case token == `\s`:
			return class(ecmaSpace)
		case token == `\S`:
			return class(ecmaNonSpace)
		case strings.HasPrefix(token, `\u`) && token != `\u`:
			return `\x{` + token[len(`\u`):] + `}`
		}
		return token
	})
}
