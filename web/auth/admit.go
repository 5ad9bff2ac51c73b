package auth

import (
	"net/url"
	"slices"
	"strings"
)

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

// admit returns the first rule that lets a person in, or "".
func (c *OIDCConfig) admit(person claims) grant {
	if c.Everyone {
		return everyone
	}
	groups := person.stringList(c.GroupsClaim)
	for _, allowed := range c.Groups {
		// Keycloak writes a group as its path from the top of the realm.
		if slices.Contains(groups, allowed) || slices.Contains(groups, "/"+allowed) {
			return groupGrant + grant(allowed)
		}
	}
	if domain, _ := c.admittedDomain(person); domain != "" {
		return domainGrant + grant(domain)
	}
	return ""
}

// admittedDomain returns the domain of a person's address if that admits them,
// and otherwise a sentence that says why it does not.
func (c *OIDCConfig) admittedDomain(person claims) (domain, cause string) {
	email := person.stringValue("email")
	at := strings.LastIndexByte(email, '@')
	if at <= 0 {
		return "", "The provider sent no e-mail address."
	}
	domain = email[at+1:]
	switch unstated := person.find("email_verified") == nil && person.find("xms_edov") == nil; {
	case !c.allowsDomain(domain):
		return "", "The account's address is not in an allowed domain."
	case unstated && c.isEntraID():
		return "", "Entra ID does not say whether the address is verified. Add the optional claims email and xms_edov to the application's ID token."
	case unstated:
		return "", "The provider has not verified the account's address, or does not send the email_verified claim."
	case person.verifiedEmail() == "":
		return "", "The provider has not verified the account's address."
	case !c.isGoogle() || strings.EqualFold(domain, "gmail.com"):
		return domain, ""
	}
	// Anyone who has ever read mail at an address can keep a private Google account
	// with it. Only hd says that an organisation manages the account.
	switch workspace := person.stringValue("hd"); {
	case workspace == "":
		return "", "This is a private Google account that uses a company address. Sign in with the account that your organisation manages."
	case !c.allowsDomain(workspace):
		return "", "The account belongs to the Google Workspace of " + workspace + ", which is not an allowed domain."
	}
	return domain, ""
}

func (c *OIDCConfig) isGoogle() bool { return c.issuerHost() == "accounts.google.com" }

func (c *OIDCConfig) isEntraID() bool {
	return slices.Contains([]string{"login.microsoftonline.com", "login.microsoftonline.us", "sts.windows.net"}, c.issuerHost())
}

func (c *OIDCConfig) issuerHost() string {
	issuer, err := url.Parse(c.Issuer)
	if err != nil {
		return ""
	}
	return strings.ToLower(issuer.Hostname())
}
