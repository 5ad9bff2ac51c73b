package web_test

import (
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"eventbook/web/auth"
)

// provider is an OpenID Connect provider on the loopback address. It signs in
// the users that are queued, or else jane.doe@example.com of the group engineering.
type provider struct {
	*mockoidc.MockOIDC
	// Down makes it fail every request.
	Down atomic.Bool
	// Form makes it stop at a form with one button, as real providers do.
	Form atomic.Bool
}

// newProvider starts a provider, which stops when the test ends.
func newProvider(t testing.TB) *provider {
	t.Helper()
	mock, err := mockoidc.NewServer(nil)
	if err != nil {
		t.Fatal(err)
	}
	p := &provider{MockOIDC: mock}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	// The mock's stores are not safe for concurrent use.
	var mu sync.Mutex
	if err := mock.AddMiddleware(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			p.serve(w, r, next)
		})
	}); err != nil {
		t.Fatal(err)
	}
	if err := mock.Start(listener, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = mock.Server.Close() })
	return p
}

func (p *provider) serve(w http.ResponseWriter, r *http.Request, next http.Handler) {
	switch {
	case p.Down.Load():
		http.Error(w, "down", http.StatusServiceUnavailable)
	case p.Form.Load() && r.Method == http.MethodGet && r.URL.Path == mockoidc.AuthorizationEndpoint:
		_, _ = io.WriteString(w, `<!DOCTYPE html><link rel="icon" href="data:,">`+
			`<form method="post" action="?`+r.URL.RawQuery+`"><button id="provider">Sign in</button></form>`)
	default:
		next.ServeHTTP(w, r)
	}
}

// Client returns the settings of a portal that admits the group engineering.
func (p *provider) Client() auth.OIDCConfig {
	return auth.OIDCConfig{
		Issuer: p.Issuer(), ClientID: p.ClientID, ClientSecret: p.ClientSecret,
		GroupsClaim: "groups", Groups: []string{"engineering"},
	}
}
