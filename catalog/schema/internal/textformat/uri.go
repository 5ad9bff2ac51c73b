// Package textformat checks texts against the standards behind formats such as
// "uri" and "email", for the validators of JSON Schema and Protobuf.
package textformat

import (
	"regexp"
	"strings"
	"sync"
)

// Parts of the grammars of RFC 3986, 3987 and 6570, as members of a character class.
const (
	unreserved    = `A-Za-z0-9\-._~`
	subDelimiters = `!$&'()*+,;=`
	international = `\x{a0}-\x{d7ff}\x{f900}-\x{fdcf}\x{fdf0}-\x{ffef}\x{10000}-\x{efffd}`
	privateUse    = `\x{e000}-\x{f8ff}\x{f0000}-\x{10fffd}`
)

const percentEncoded = `%[[:xdigit:]]{2}`

var (
	uriReference = sync.OnceValue(func() *regexp.Regexp { return referenceGrammar("", "") })
	iriReference = sync.OnceValue(func() *regexp.Regexp { return referenceGrammar(international, privateUse) })
	futureIP     = regexp.MustCompile(`^[vV][[:xdigit:]]+\.[` + unreserved + subDelimiters + `:]+$`)
)

// referenceGrammar matches a URI reference that may hold further letters, and
// more still in its query. It captures the scheme, an IP literal and the path.
func referenceGrammar(letters, queryLetters string) *regexp.Regexp {
	run := func(more string) string {
		return `(?:[` + unreserved + subDelimiters + letters + more + `]|` + percentEncoded + `)*`
	}
	authority := `//(?:` + run(":") + `@)?(?:(\[[^\]]*\])|` + run("") + `)(?::\d*)?(?:/` + run(":@/") + `)?`
	return regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:)?(?:` + authority + `|(` + run(":@/") + `))` +
		`(?:\?` + run(":@/?"+queryLetters) + `)?(?:#` + run(":@/?") + `)?$`)
}

func isReference(grammar *regexp.Regexp, text string, needsScheme bool) bool {
	match := grammar.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	scheme, literal, path := match[1], match[2], match[3]
	firstSegment, _, _ := strings.Cut(path, "/")
	switch {
	case scheme == "" && (needsScheme || strings.Contains(firstSegment, ":")):
		return false
	case strings.HasPrefix(path, "//"):
		// What follows two slashes is an authority, and this one did not match as such.
		return false
	case literal != "":
		address := literal[1 : len(literal)-1]
		return IsIPv6(address) || futureIP.MatchString(address)
	}
	return true
}

// IsURI reports whether a text is a URI with a scheme, by RFC 3986.
func IsURI(text string) bool { return isReference(uriReference(), text, true) }

// IsURIReference reports whether a text is a URI or a relative reference.
func IsURIReference(text string) bool { return isReference(uriReference(), text, false) }

// IsIRI is IsURI with the further letters of RFC 3987.
func IsIRI(text string) bool { return isReference(iriReference(), text, true) }

// IsIRIReference is IsURIReference with the further letters of RFC 3987.
func IsIRIReference(text string) bool { return isReference(iriReference(), text, false) }

var uriTemplate = sync.OnceValue(func() *regexp.Regexp {
	const (
		literal  = `[` + unreserved + subDelimiters + `:/?#\[\]@` + international + privateUse + `]|` + percentEncoded
		word     = `(?:\w|` + percentEncoded + `)+`
		variable = word + `(?:\.` + word + `)*(?::[1-9]\d{0,3}|\*)?`
	)
	return regexp.MustCompile(`^(?:` + literal + `|\{[+#./;?&=,!@|]?` + variable + `(?:,` + variable + `)*\})*$`)
})

// IsURITemplate reports whether a text is a template of any level of RFC 6570.
func IsURITemplate(text string) bool { return uriTemplate().MatchString(text) }
