package auth

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// maxNameLength is that of the longest e-mail address, and keeps a session within a cookie.
const maxNameLength = 254

// grant names the rule that admitted a person. Sessions and tokens carry it,
// so taking a rule away ends them, and adding one disturbs nobody. A proxy's
// users have the empty grant.
type grant string

const (
	everyone    grant = "everyone"
	groupGrant  grant = "group "
	domainGrant grant = "domain "
)

func (c *Config) grantIsValid(g grant) bool {
	if c.Mode == Proxy {
		return g == ""
	}
	if group, ok := strings.CutPrefix(string(g), string(groupGrant)); ok && slices.Contains(c.OIDC.Groups, group) {
		return true
	}
	if domain, ok := strings.CutPrefix(string(g), string(domainGrant)); ok && c.OIDC.allowsDomain(domain) {
		return true
	}
	return c.OIDC.Everyone && g != ""
}

func (c *OIDCConfig) allowsDomain(domain string) bool {
	return slices.ContainsFunc(c.Domains, func(allowed string) bool {
		allowed = strings.TrimPrefix(allowed, "@")
		// Equal lengths keep out look-alikes that fold to ASCII, such as the Kelvin sign.
		return len(allowed) == len(domain) && strings.EqualFold(allowed, domain)
	})
}

// claims are what a provider says of a person, in an ID token or at its UserInfo endpoint.
type claims map[string]json.RawMessage

// admit returns the first rule that lets a person in, or "".
func (c *OIDCConfig) admit(person claims) grant {
	if c.Everyone {
		return everyone
	}
	for _, group := range person.stringList(c.GroupsClaim) {
		if slices.Contains(c.Groups, group) {
			return groupGrant + grant(group)
		}
	}
	email := person.verifiedEmail()
	if at := strings.LastIndexByte(email, '@'); at > 0 && c.allowsDomain(email[at+1:]) {
		return domainGrant + grant(email[at+1:])
	}
	return ""
}

func (c claims) verifiedEmail() string {
	// Some providers write the boolean as a string.
	if verified := string(c["email_verified"]); verified != "true" && verified != `"true"` {
		return ""
	}
	return c.stringValue("email")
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

// stringValue returns a claim that is a string, or "".
func (c claims) stringValue(name string) (text string) {
	_ = json.Unmarshal(c[name], &text)
	return text
}

// stringList returns a claim that is a list of strings, or one string.
func (c claims) stringList(name string) (texts []string) {
	if json.Unmarshal(c[name], &texts) != nil {
		return []string{c.stringValue(name)}
	}
	return texts
}
