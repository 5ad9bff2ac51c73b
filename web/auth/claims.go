package auth

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// maxNameLength is that of the longest e-mail address, and keeps a session within a cookie.
const maxNameLength = 254

// claims are what a provider says of a person, in an ID token or at its UserInfo endpoint.
type claims map[string]json.RawMessage

// verifiedEmail returns the address if the provider vouches for it, and "" if not.
func (c claims) verifiedEmail() string {
	// Entra ID has no email_verified. Its xms_edov says that the owner of the address's domain is verified.
	if c.isTrue("email_verified") || c.isTrue("xms_edov") {
		return c.stringValue("email")
	}
	return ""
}

// name is for the account page and the log. Anyone could have typed an address that is not verified.
func (c claims) name() string {
	var unverified string
	if email := c.stringValue("email"); email != "" {
		unverified = "unverified " + email
	}
	name := cmp.Or(c.verifiedEmail(), c.stringValue("preferred_username"), unverified, c.stringValue("sub"))
	return strings.ToValidUTF8(name[:min(len(name), maxNameLength)], "")
}

// find returns a claim, or nil. A name that no claim has may be a path, such as realm_access.roles.
func (c claims) find(name string) json.RawMessage {
	outer, inner, isPath := strings.Cut(name, ".")
	if c[name] != nil || !isPath {
		return c[name]
	}
	var nested claims
	if json.Unmarshal(c[outer], &nested) != nil {
		return nil
	}
	return nested.find(inner)
}

// isTrue reads a boolean, which some providers write as a string.
func (c claims) isTrue(name string) bool {
	return slices.Contains([]string{`true`, `"true"`, `"1"`}, string(c.find(name)))
}

// stringValue returns a claim that is a string, or "".
func (c claims) stringValue(name string) (text string) {
	_ = json.Unmarshal(c.find(name), &text)
	return text
}

// stringList returns a claim that is a list of strings, or one string.
func (c claims) stringList(name string) (texts []string) {
	if text := c.stringValue(name); text != "" {
		return []string{text}
	}
	_ = json.Unmarshal(c.find(name), &texts)
	return texts
}
