package web_test

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"eventbook/web"
	"eventbook/web/auth"
	"eventbook/web/webtest"
)

const (
	testSecret = "a secret that two replicas share, 0123456789"
	testToken  = "a-token-for-the-build-0123456789"
	asProgram  = "Authorization: Bearer " + testToken
)

// guarded is a portal at /portal whose users sign in with a provider.
type guarded struct {
	*webtest.Portal
	provider *provider
	config   auth.Config
	log      logBook
	// ahead moves the portal's clock.
	ahead atomic.Int64
}

func serveGuarded(t testing.TB, change func(*auth.Config), wikis ...web.EmbedOrigin) *guarded {
	t.Helper()
	// The base URL must be known before there is a handler.
	front := httptest.NewUnstartedServer(nil)
	t.Cleanup(front.Close)
	g := &guarded{provider: newProvider(t)}
	g.config = oidcConfig(g.provider, &url.URL{Scheme: "http", Host: front.Listener.Addr().String(), Path: "/portal/"})
	g.config.Now = func() time.Time { return time.Now().Add(time.Duration(g.ahead.Load())) }
	if change != nil {
		change(&g.config)
	}
	options := optionsFor(t, g.config)
	options.EmbedOrigins = wikis
	options.Logger, options.LogRequests = slog.New(slog.NewJSONHandler(&g.log, &slog.HandlerOptions{Level: slog.LevelDebug})), true
	g.Portal = webtest.Serve(t, library, options)
	front.Config.Handler = g.Handler
	front.Start()
	g.URL = front.URL
	return g
}

func oidcConfig(p *provider, base *url.URL) auth.Config {
	return auth.Config{
		Mode: auth.OIDC, BaseURL: base, OIDC: p.Client(), Secrets: []string{testSecret}, Tokens: []string{testToken},
		Lifetimes: auth.Lifetimes{Session: time.Hour, APIToken: 24 * time.Hour, FeedToken: 48 * time.Hour},
	}
}

func optionsFor(t testing.TB, config auth.Config) web.Options {
	t.Helper()
	guard, err := auth.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return web.Options{BaseURL: config.BaseURL, Guard: guard, LiveReload: true}
}

// signIn returns the Cookie header of the provider's next user.
func (g *guarded) signIn(t testing.TB) string {
	t.Helper()
	visitor := newVisitor(t)
	if res, body := visitor.open(g.URL + "/portal/"); res.StatusCode != http.StatusOK {
		t.Fatalf("signing in: status %d: %s\n%s", res.StatusCode, body, g.log.String())
	}
	return "Cookie: " + visitor.Jar.Cookies(g.config.BaseURL)[0].String()
}

// tokens returns what the account page gives a person: a query for feeds, and an Authorization header.
func (g *guarded) tokens(cookie string) (feed, bearer string) {
	page := g.Do(http.MethodPost, "/portal/account", "", cookie)
	_, feed, _ = strings.Cut(page.Texts("#subscriptions code")[0], "?")
	return "?" + feed, "Authorization: Bearer " + page.Texts("#api code")[0]
}

// visitor keeps cookies and follows redirects.
type visitor struct {
	*http.Client
	t testing.TB
}

func newVisitor(t testing.TB) visitor {
	jar, _ := cookiejar.New(nil)
	return visitor{&http.Client{Jar: jar}, t}
}

// visit is a response whose body has been read.
type visit struct{ *http.Response }

func (v visitor) open(address string) (visit, string) {
	v.t.Helper()
	return v.read(v.Get(address))
}

func (v visitor) read(res *http.Response, err error) (visit, string) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
	defer res.Body.Close()
	body, _ := io.ReadAll(res.Body)
	return visit{res}, string(body)
}

// until follows redirects, and returns the first address that holds a text without asking for it.
func (v visitor) until(address, text string) string {
	v.t.Helper()
	stopping := *v.Client
	stopping.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
		if strings.Contains(next.URL.Path, text) {
			return http.ErrUseLastResponse
		}
		return nil
	}
	res, _ := visitor{&stopping, v.t}.open(address)
	return res.Header.Get("Location")
}

type logBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logBook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
