package auth

import (
	"cmp"
	"net/http"
	"time"
)

const sessionCookie = "eventbook_session"

func (g *Guard) callerFromSession(r *http.Request) Caller {
	// A portal at a shorter path of the same host has a cookie of this name too.
	for _, cookie := range r.CookiesNamed(sessionCookie) {
		if caller := g.callerFromToken(g.sessions, cookie.Value, Account); caller.Level > Public {
			return caller
		}
	}
	return Caller{}
}

// SignOut returns the cookie that ends a browser's session.
func (g *Guard) SignOut() *http.Cookie { return g.expiredCookie(sessionCookie, "") }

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
