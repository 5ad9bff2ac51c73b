package auth

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Mode says how people are recognised.
type Mode string

// The modes. Local is for a loopback address, where whoever can connect may read.
const (
	Local Mode = ""
	None  Mode = "none"
	Proxy Mode = "proxy"
	OIDC  Mode = "oidc"
)

const (
	minSecretLength = 32
	minTokenLength  = 20
)

// Config holds the options of the serve command, and its errors name them.
type Config struct {
	Mode Mode
	// BaseURL is where users reach the portal. OIDC needs its host.
	BaseURL *url.URL
	// Secrets protect cookies and personal tokens. The first seals and all open,
	// so that a secret can be replaced without signing everyone out.
	Secrets []string
	// Tokens are the bearer tokens that the operator hands to programs.
	Tokens    []string
	Lifetimes Lifetimes
	Proxy     ProxyConfig
	OIDC      OIDCConfig
	// Now defaults to time.Now.
	Now func() time.Time
}

// Lifetimes say how long what a person is given lasts. They are applied when a
// credential is read, so a shorter one also ends those given before. Zero
// turns a kind of token off.
type Lifetimes struct {
	Session, APIToken, FeedToken time.Duration
}

// ProxyConfig describes a proxy that signs people in.
type ProxyConfig struct {
	Header string
	// Trusted are addresses or CIDR ranges.
	Trusted []string
}

// OIDCConfig describes the provider, and whom of its users to admit.
type OIDCConfig struct {
	Issuer, ClientID, ClientSecret string
	// Scopes are asked for besides the usual ones.
	Scopes      []string
	GroupsClaim string
	// One of the Groups or a verified address in one of the Domains admits.
	Groups, Domains []string
	Everyone        bool
}

func (c *Config) validate() error {
	// An option that is silently ignored would leave open what seems closed.
	switch {
	case !slices.Contains([]Mode{Local, None, Proxy, OIDC}, c.Mode):
		return fmt.Errorf("--auth must be oidc, proxy or none, not %q", c.Mode)
	case c.Mode != OIDC && (c.OIDC.Issuer != "" || c.OIDC.ClientID != "" || c.OIDC.restricted() || c.OIDC.Everyone):
		return errors.New("the --oidc and --allow options have no effect without --auth oidc")
	case c.Mode != Proxy && len(c.Proxy.Trusted) > 0:
		return errors.New("--trusted-proxy has no effect without --auth proxy")
	case c.Mode != Proxy && c.Mode != OIDC && len(c.Tokens) > 0:
		return errors.New("--api-token has no effect without --auth oidc or --auth proxy")
	case anyShorter(c.Secrets, minSecretLength):
		return tooShort("--session-secret", minSecretLength)
	case anyShorter(c.Tokens, minTokenLength):
		return tooShort("--api-token", minTokenLength)
	case c.Mode == OIDC:
		return c.validateOIDC()
	}
	return nil
}

func (c *Config) validateOIDC() error {
	issuer, err := url.Parse(c.OIDC.Issuer)
	switch {
	case c.BaseURL == nil || c.BaseURL.Host == "":
		return errors.New("--auth oidc needs a whole --base-url, such as https://events.example.com/, for the provider to send people back to")
	case err != nil || issuer.Host == "" || issuer.User != nil || issuer.Scheme != "https" && issuer.Scheme != "http":
		return errors.New("--auth oidc needs --oidc-issuer, a URL such as https://login.example.com")
	case c.OIDC.ClientID == "":
		return errors.New("--auth oidc needs --oidc-client-id")
	case len(c.Secrets) == 0:
		return errors.New("--auth oidc needs EVENTBOOK_SESSION_SECRET, the same for every replica; make one with: openssl rand -hex 32")
	case c.Lifetimes.Session <= 0:
		return errors.New("--session-lifetime must be more than zero")
	case !c.OIDC.restricted() && !c.OIDC.Everyone:
		return errors.New("--auth oidc needs to know who may read: give --allow-group or --allow-domain, or --allow-everyone for all whom the provider signs in")
	case c.OIDC.restricted() && c.OIDC.Everyone:
		return errors.New("--allow-everyone contradicts --allow-group and --allow-domain")
	}
	return nil
}

func (c *OIDCConfig) restricted() bool { return len(c.Groups)+len(c.Domains) > 0 }

func anyShorter(values []string, length int) bool {
	return slices.ContainsFunc(values, func(value string) bool { return len(value) < length })
}

func tooShort(option string, length int) error {
	return fmt.Errorf("%s must have at least %d characters; make one with: openssl rand -hex 32", option, length)
}

// trim drops the blank lines and stray spaces that come with pasted values.
func (c *Config) trim() {
	for _, list := range []*[]string{&c.Secrets, &c.Tokens, &c.Proxy.Trusted, &c.OIDC.Groups, &c.OIDC.Domains, &c.OIDC.Scopes} {
		var kept []string
		for _, value := range *list {
			if value = strings.TrimSpace(value); value != "" {
				kept = append(kept, value)
			}
		}
		*list = kept
	}
}
