package web

import "strings"

const denyAll = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"

// pagePolicy returns the content security policy of a page. Mermaid styles its
// drawings inline, which only a page with a diagram allows.
func pagePolicy(diagram bool) string {
	const policy = denyAll + "; form-action 'self'; connect-src 'self'; img-src 'self' data:; script-src 'self'; style-src 'self'"
	if diagram {
		return policy + " 'unsafe-inline'"
	}
	return policy
}

// filePolicy returns the policy of anything that is not a page. The sandbox
// keeps a file from the catalog harmless when it is opened by itself.
func filePolicy(mediaType string) string {
	const policy = denyAll + "; sandbox"
	if strings.HasPrefix(mediaType, "image/svg+xml") {
		return policy + "; style-src 'unsafe-inline'"
	}
	return policy
}
