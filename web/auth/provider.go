package auth

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"
)

// providerTimeout bounds each request to the provider.
const providerTimeout = 10 * time.Second

// provider is discovered on first use, and again after each failure.
type provider struct {
	found  atomic.Pointer[client]
	flight singleflight.Group
}

// client talks to a discovered provider.
type client struct {
	provider *oidc.Provider
	verifier *oidc.IDTokenVerifier
	oauth    *oauth2.Config
	// accountPrompt makes the provider let a person choose an account.
	accountPrompt string
}

func withHTTPClient(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, &http.Client{Timeout: providerTimeout})
}

// Discover reads the provider's configuration, if there is one to read. Calling
// it at the start only brings a wrong issuer to light before someone signs in.
func (g *Guard) Discover(ctx context.Context) error {
	if g.Mode() != OIDC {
		return nil
	}
	_, err := g.client(ctx)
	return err
}

func (g *Guard) client(ctx context.Context) (*client, error) {
	if found := g.provider.found.Load(); found != nil {
		return found, nil
	}
	// Others wait for the same answer, so it must outlive the request that asked first.
	done := g.provider.flight.DoChan("", func() (any, error) { return nil, g.discover(context.WithoutCancel(ctx)) })
	select {
	case result := <-done:
		return g.provider.found.Load(), result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (g *Guard) discover(ctx context.Context) error {
	config := g.config.OIDC
	found, err := oidc.NewProvider(withHTTPClient(ctx), config.Issuer)
	if err != nil {
		return err
	}
	var offered claims
	if err := found.Claims(&offered); err != nil {
		return err
	}
	g.provider.found.Store(&client{
		provider:      found,
		accountPrompt: config.accountPrompt(offered.stringList("prompt_values_supported")),
		verifier:      found.Verifier(&oidc.Config{ClientID: config.ClientID, Now: g.config.Now}),
		oauth: &oauth2.Config{
			ClientID: config.ClientID, ClientSecret: config.ClientSecret, Endpoint: found.Endpoint(),
			RedirectURL: g.origin + g.root + CallbackPath, Scopes: config.scopes(offered.stringList("scopes_supported")),
		},
	})
	return nil
}

// scopes returns what to ask for. "groups" is in no standard, and a provider
// that does not list it may refuse the whole request.
func (c *OIDCConfig) scopes(offered []string) []string {
	scopes := []string{oidc.ScopeOpenID, "email", "profile"}
	if len(c.Groups) > 0 && slices.Contains(offered, "groups") {
		scopes = append(scopes, "groups")
	}
	for _, scope := range c.Scopes {
		if !slices.Contains(scopes, scope) {
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// accountPrompt returns the value of the prompt parameter that offers another
// account. Few providers have select_account, and Google documents no login.
func (c *OIDCConfig) accountPrompt(offered []string) string {
	if slices.Contains(offered, "select_account") || c.isGoogle() || c.isEntraID() {
		return "select_account"
	}
	return "login"
}

// exchangeCode trades a code for who signed in. The error is a *Refusal if no rule admits them.
func (c *client) exchangeCode(ctx context.Context, config *OIDCConfig, code, verifier, nonce string) (identity, error) {
	ctx = withHTTPClient(ctx)
	token, err := c.oauth.Exchange(ctx, code, oauth2.VerifierOption(verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The provider's own words may repeat the code or the client secret.
		return identity{}, fmt.Errorf("the token endpoint answered %d %s", refusal.Response.StatusCode, refusal.ErrorCode)
	} else if err != nil {
		return identity{}, err
	}
	raw, _ := token.Extra("id_token").(string)
	id, err := c.verifier.Verify(ctx, raw)
	if err != nil {
		return identity{}, err
	}
	if id.Nonce != nonce {
		return identity{}, errors.New("the ID token has the nonce of another sign-in")
	}
	var inToken claims
	if err := id.Claims(&inToken); err != nil {
		return identity{}, err
	}
	if grant := config.admit(inToken); grant != "" {
		return identity{Name: inToken.name(), Grant: grant}, nil
	}

	// Some providers keep groups and addresses out of the ID token. The two sets of
	// claims are judged apart, so that one cannot verify the other's address.
	inUserInfo, err := c.userInfo(ctx, token, id.Subject)
	if grant := config.admit(inUserInfo); grant != "" {
		return identity{Name: inUserInfo.name(), Grant: grant}, nil
	}
	maps.Copy(inToken, inUserInfo)
	return identity{}, &Refusal{Name: inToken.name(), Causes: config.refusalCauses(inToken), UserInfoErr: err}
}

// userInfo returns what the UserInfo endpoint says of a subject, and nothing if the provider has none.
func (c *client) userInfo(ctx context.Context, token *oauth2.Token, subject string) (claims, error) {
	if c.provider.UserInfoEndpoint() == "" {
		return nil, nil
	}
	info, err := c.provider.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err != nil {
		// The error quotes the provider's answer, which may repeat the token.
		return nil, fmt.Errorf("%.200s", strings.ReplaceAll(err.Error(), token.AccessToken, "hidden"))
	}
	if info.Subject != subject {
		return nil, errors.New("it describes another subject than the ID token")
	}
	var person claims
	if err := info.Claims(&person); err != nil {
		return nil, err
	}
	return person, nil
}
