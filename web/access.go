package web

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"eventbook/web/auth"
)

// callerKey holds the auth.Caller in echo's context. Only the log and the
// account page read it, so no cached page can depend on who asked.
const callerKey = "caller"

// access is what a route asks of a caller, where people have to sign in.
type access int

const (
	// signedIn needs a session or a bearer token.
	signedIn access = iota
	// public needs nothing.
	public
	// feedToken also accepts the token in a subscription's URL.
	feedToken
	// personOnly accepts no token.
	personOnly
)

func (a access) level() auth.Level {
	switch a {
	case public:
		return auth.Public
	case feedToken:
		return auth.Feeds
	case personOnly:
		return auth.Account
	default:
		return auth.Catalog
	}
}

// guard stands in front of every route, and of every request that has none.
func (s *server) guard(next echo.HandlerFunc) echo.HandlerFunc {
	forgery := http.NewCrossOriginProtection()
	if s.origin != "" {
		// This is for a proxy that changes the Host header. A scheme and a host cannot fail.
		_ = forgery.AddTrustedOrigin(s.origin)
	}
	return func(c echo.Context) error {
		req, needed := c.Request(), s.routeOf(c).access.level()
		if !s.Guard.AllowsHost(req.Host) {
			return s.writeError(c, httpError{http.StatusForbidden,
				"This portal has no sign-in, so it answers only to localhost. To reach it by another name, start it with --base-url or --auth."})
		}
		if forgery.Check(req) != nil {
			return s.writeError(c, httpError{http.StatusForbidden, "This request came from a page of another site."})
		}
		if !s.Guard.Restricted() || needed == auth.Public {
			return next(c)
		}
		caller := s.Guard.Identify(req)
		c.Set(callerKey, caller)
		c.Response().Before(func() { markPrivate(c.Response().Header()) })
		if caller.Level < needed {
			return s.challenge(c)
		}
		hideFeedToken(c)
		return next(c)
	}
}

// markPrivate keeps an answer out of shared caches, which would show it to anyone.
func markPrivate(header http.Header) {
	if header.Get("Cache-Control") == "no-store" {
		return
	}
	header.Set("Cache-Control", "private, no-cache")
}

// hideFeedToken takes the token out of the query, so that it gets into no page
// and no key of the cache. A redirect gets it back.
func hideFeedToken(c echo.Context) {
	address := c.Request().URL
	if address.RawQuery == "" || !address.Query().Has(auth.FeedParameter) {
		return
	}
	query := address.Query()
	token := query.Get(auth.FeedParameter)
	query.Del(auth.FeedParameter)
	address.RawQuery = query.Encode()
	c.Response().Before(func() {
		header := c.Response().Header()
		if to, err := url.Parse(header.Get("Location")); err == nil && to.Path != "" && to.Host == "" {
			query := to.Query()
			query.Set(auth.FeedParameter, token)
			to.RawQuery = query.Encode()
			header.Set("Location", to.String())
		}
	})
}

// challenge sends a person to sign in, and tells a program that it needs a token.
func (s *server) challenge(c echo.Context) error {
	req, r := c.Request(), s.newRequest(c)
	message := "This needs a valid token. Send it as Authorization: Bearer, or for a feed use the link from your account page."
	if r.inCardFrame() {
		card, err := r.signInCard()
		if err == nil {
			card.finish(false).write(c)
		}
		return err
	}
	if r.route.client != program && req.Header.Get("Authorization") == "" {
		if s.Guard.Mode() == auth.OIDC && (req.Method == http.MethodGet || req.Method == http.MethodHead) {
			r.toSignIn().finish(false).write(c)
			return nil
		}
		message = "You are not signed in. Open the portal at its usual address."
		if s.Guard.Mode() == auth.OIDC {
			message = "You are no longer signed in. Open the portal in another tab and sign in, then reload this page to send the form again."
		}
	}
	c.Response().Header().Set("WWW-Authenticate", `Bearer realm="eventbook"`)
	return s.writeError(c, httpError{http.StatusUnauthorized, message})
}

// writeError answers before any edition is opened, and so shows nothing of the catalog.
func (s *server) writeError(c echo.Context, p httpError) error {
	s.newRequest(c).handleError(p).finish(false).write(c)
	return nil
}
