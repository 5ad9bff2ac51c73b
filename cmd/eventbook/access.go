package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"time"

	"github.com/spf13/cobra"

	"eventbook/web/auth"
)

const day = 24 * time.Hour

// accessFlags say who may read the portal. No secret has a default, so --help shows none.
type accessFlags struct{ auth.Config }

func (f *accessFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar((*string)(&f.Mode), "auth", "", "recognise people by `MODE`: oidc, proxy or none; needed unless --addr is a loopback address")
	flags.StringVar(&f.OIDC.Issuer, "oidc-issuer", "", "the provider's issuer `URL`")
	flags.StringVar(&f.OIDC.ClientID, "oidc-client-id", "", "the portal's `ID` at the provider")
	flags.StringVar(&f.OIDC.ClientSecret, "oidc-client-secret", "", "the portal's `SECRET` at the provider; safer as EVENTBOOK_OIDC_CLIENT_SECRET")
	flags.StringSliceVar(&f.OIDC.Scopes, "oidc-scope", nil, "also ask the provider for `SCOPE` (may be repeated)")
	flags.StringVar(&f.OIDC.GroupsClaim, "oidc-groups-claim", "groups", "the `CLAIM` that lists a person's groups")
	// A group from a directory has commas in its name.
	flags.StringArrayVar(&f.OIDC.Groups, "allow-group", nil, "admit the members of `GROUP` (may be repeated)")
	flags.StringSliceVar(&f.OIDC.Domains, "allow-domain", nil, "admit verified e-mail addresses at `DOMAIN` (may be repeated)")
	flags.BoolVar(&f.OIDC.Everyone, "allow-everyone", false, "admit everyone whom the provider signs in")
	flags.StringVar(&f.Proxy.Header, "proxy-header", "X-Forwarded-User", "the `HEADER` in which the proxy names the user")
	flags.StringSliceVar(&f.Proxy.Trusted, "trusted-proxy", nil, "believe that header only from this `ADDRESS` or CIDR range (may be repeated)")
	flags.StringArrayVar(&f.Secrets, "session-secret", nil, "the `SECRET` behind cookies and personal tokens (may be repeated); safer as EVENTBOOK_SESSION_SECRET")
	flags.StringArrayVar(&f.Tokens, "api-token", nil, "accept this bearer `TOKEN` (may be repeated); safer as EVENTBOOK_API_TOKEN")
	flags.DurationVar(&f.Lifetimes.Session, "session-lifetime", day/2, "how long a sign-in lasts")
	flags.DurationVar(&f.Lifetimes.APIToken, "personal-token-lifetime", 30*day, "how long a bearer token from the account page lasts; 0 for none")
	flags.DurationVar(&f.Lifetimes.FeedToken, "feed-token-lifetime", 365*day, "how long a subscription link lasts; 0 for none")
}

// guard refuses to leave an address open that other machines can reach, unless told to.
func (f *accessFlags) guard(addr *net.TCPAddr, base *url.URL) (*auth.Guard, error) {
	if f.Mode == auth.Local && !addr.IP.IsLoopback() {
		return nil, fmt.Errorf("other machines can reach %s, so say who may read the portal (or set EVENTBOOK_AUTH):\n"+
			"  --auth oidc    people sign in with your OpenID Connect provider\n"+
			"  --auth proxy   a proxy in front signs people in, and names them in a header\n"+
			"  --auth none    everyone who can reach the address", addr)
	}
	f.BaseURL = base
	return auth.New(f.Config)
}

// discoverProvider only warns, since sessions and tokens work while the provider is down.
func discoverProvider(ctx context.Context, guard *auth.Guard, logger *slog.Logger) {
	if err := guard.Discover(ctx); err != nil && ctx.Err() == nil {
		logger.Warn("nobody can sign in until the provider answers", "error", err)
	}
}
