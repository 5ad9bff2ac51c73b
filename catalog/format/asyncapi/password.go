package asyncapi

import (
	"bytes"
	"regexp"
)

var (
	// credentials matches a user and a password before a host. A {variable} is no password.
	credentials = regexp.MustCompile(`^((?:[\w+.-]+://)?)[^:/@]*:[^/{}]+@`)
	// serverAddressLine matches a key that says where a server is, and its value if that has an @.
	serverAddressLine = regexp.MustCompile(`(\b(?:url|host)["']?\s*:\s*["']?)([^\s"']*@)`)
)

// withoutPassword drops the credentials that generators copy from a broker's
// connection string, so that no page, search result or API answer repeats them.
func withoutPassword(host string) string { return credentials.ReplaceAllString(host, "$1") }

// WithoutPasswords drops them from the text of a YAML or JSON file.
func WithoutPasswords(text []byte) []byte {
	return serverAddressLine.ReplaceAllFunc(text, func(match []byte) []byte {
		parts := serverAddressLine.FindSubmatch(match)
		if parts == nil || bytes.HasPrefix(parts[2], []byte("mailto:")) {
			return match
		}
		return []byte(string(parts[1]) + withoutPassword(string(parts[2])))
	})
}
