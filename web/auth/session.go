package auth

import (
	"cmp"
	"net/http"
	"time"
)

const (
	sessionCookie = "eventbook_session"
	// signedOutCookie keeps a browser from being sent to the provider, which
	// would sign it in again unasked. It lasts until the next sign-in.
	signedOutCookie = "eventbook_signed_out"
	// signedOutLifetime is the longest that browsers keep a cookie.
	signedOutLifetime = 400 * 24 * time.Hour
)

func (g *Guard) callerFromSession(r *http.Request) Caller {
	// A portal at a shorter path of the same host has a cookie of this name too.
	for _, cookie := range r.CookiesNamed(sessionCookie) {
		if caller := g.callerFromToken(g.sessions, cookie.Value, Account); caller.Level > Public {
			return caller
		}
	}
	return Caller{}
}

// SignOut returns the cookies that end a browser's session, and keep it signed out.
func (g *Guard) SignOut() []*http.Cookie {
	return []*http.Cookie{g.expiredCookie(sessionCookie, ""), g.cookie(signedOutCookie, "", "1", signedOutLifetime)}
}

// SignedOut reports whether a browser has signed out, and has not signed in since.
func SignedOut(r *http.Request) bool { return len(r.CookiesNamed(signedOutCookie)) > 0 }

// cookie returns one for a path below the portal's. It is Lax, since a strict
// one would come neither with a link from a chat nor with the provider's answer.
func (g *Guard) cookie(name, path, value string, lifetime time.Duration) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: cmp.Or(g.root+path, "/"), MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: g.config.BaseURL.Scheme == "https",
	}
}

func (g *Guard) expiredCookie(name, path string) *http.Cookie {
	return g.cookie(name, path, "", -time.Second)
}
