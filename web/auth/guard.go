// Package auth tells who is asking: by a session from an OpenID Connect
// provider, by a trusted proxy's header, or by a token. It keeps no state, so
// replicas that share a secret accept each other's cookies and tokens.
package auth

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// Level is how much a caller may open. Each level includes those before it.
type Level int

const (
	// Public is what anyone may open.
	Public Level = iota
	// Feeds is what a token in a URL opens.
	Feeds
	// Catalog is all that the portal shows.
	Catalog
	// Account is for a person. No token reaches it, so none can renew itself.
	Account
)

// Caller is whoever sent a request. The zero value is a stranger.
type Caller struct {
	Name  string
	Level Level
	grant grant
}

// Guard recognises callers.
type Guard struct {
	config Config
	// origin and root are the two halves of the base URL, with no final slash.
	origin, root string
	proxies      []netip.Prefix
	sessions     *sealer
	attempts     *sealer
	apiTokens    *sealer
	feedTokens   *sealer
	provider     provider
}

// New checks a configuration. It does not talk to the provider, which may be down.
func New(config Config) (*Guard, error) {
	config.trim()
	if err := config.validate(); err != nil {
		return nil, err
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	g := &Guard{config: config}
	if base := config.BaseURL; base != nil {
		g.origin = (&url.URL{Scheme: base.Scheme, Host: base.Host}).String()
		g.root = strings.TrimRight(base.EscapedPath(), "/")
	}
	g.sessions = g.newSealer("session", config.Lifetimes.Session)
	g.attempts = g.newSealer("state", stateLifetime)
	g.apiTokens = g.newSealer("api", config.Lifetimes.APIToken)
	g.feedTokens = g.newSealer("feed", config.Lifetimes.FeedToken)
	var err error
	if config.Mode == Proxy {
		g.proxies, err = config.Proxy.ranges()
	}
	return g, err
}

// Mode returns how people are recognised. A nil guard admits everyone.
func (g *Guard) Mode() Mode {
	if g == nil {
		return None
	}
	return g.config.Mode
}

// Restricted reports whether callers have to say who they are.
func (g *Guard) Restricted() bool { return g.Mode() == OIDC || g.Mode() == Proxy }

// Identify returns the caller with the widest reach that a request proves. A
// credential that does not hold counts as none, since a proxy may add its own.
func (g *Guard) Identify(r *http.Request) Caller {
	if !g.Restricted() {
		return Caller{Level: Catalog}
	}
	for _, recognise := range []func(*http.Request) Caller{g.callerFromProxy, g.callerFromSession, g.callerFromBearer, g.callerFromFeedToken} {
		if caller := recognise(r); caller.Level > Public {
			return caller
		}
	}
	return Caller{}
}

// AllowsHost reports whether a Host header may be answered. With no sign-in, a
// web page could otherwise read the portal by pointing its own name at the
// loopback address.
func (g *Guard) AllowsHost(host string) bool {
	if g.Mode() != Local {
		return true
	}
	name := hostName(host)
	if addr, err := netip.ParseAddr(name); err == nil && addr.IsLoopback() {
		return true
	}
	if base := g.config.BaseURL; base != nil && base.Host != "" && name == hostName(base.Host) {
		return true
	}
	return name == "localhost" || strings.HasSuffix(name, ".localhost")
}

func hostName(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}
