package web_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/zitadel/oidc/v3/example/server/exampleop"
	"github.com/zitadel/oidc/v3/example/server/storage"

	"eventbook/web/auth"
	"eventbook/web/webtest"
)

// The tests in this file sign in at Zitadel's OpenID provider library, with the
// login form and the storage that it ships. It checks the client's secret, the
// redirect URL and PKCE itself, and keeps addresses out of the ID token.

const providerPassword = "open sesame"

// staff is the provider's directory. An address is also its user's name and id.
type staff struct{}

func (staff) ExampleClientID() string                       { return "unused" }
func (s staff) GetUserByUsername(name string) *storage.User { return s.GetUserByID(name) }
func (staff) GetUserByID(id string) *storage.User {
	return &storage.User{ID: id, Username: id, Password: providerPassword, Email: id, EmailVerified: !strings.HasPrefix(id, "new")}
}

type realProvider struct {
	userInfoDown atomic.Bool
	// prompt is that parameter of the latest request for a sign-in.
	prompt atomic.Value
}

// serveWithRealProvider returns a portal that admits addresses at example.com.
func serveWithRealProvider(t *testing.T) (*guarded, *realProvider) {
	p := &realProvider{}
	portal := serveGuarded(t, func(c *auth.Config) {
		server := httptest.NewUnstartedServer(nil)
		t.Cleanup(server.Close)
		issuer := "http://" + server.Listener.Addr().String() + "/"
		client := storage.WebClient("eventbook", "the client's secret", c.BaseURL.JoinPath(auth.CallbackPath).String())
		provider := exampleop.SetupServer(issuer, storage.NewStorageWithClients(staff{}, map[string]*storage.Client{"eventbook": client}), slog.New(slog.DiscardHandler), false)
		server.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path == "/userinfo" && p.userInfoDown.Load():
				http.Error(w, "upstream timed out", http.StatusGatewayTimeout)
			case r.URL.Path == "/favicon.ico":
				w.WriteHeader(http.StatusNoContent)
			default:
				if r.URL.Query().Has("code_challenge") {
					p.prompt.Store(r.URL.Query().Get("prompt"))
				}
				provider.ServeHTTP(w, r)
			}
		})
		server.Start()
		c.OIDC = auth.OIDCConfig{Issuer: issuer, ClientID: "eventbook", ClientSecret: "the client's secret", Domains: []string{"example.com"}}
	})
	return portal, p
}

// logIn opens a link, and fills in the provider's form.
func logIn(t *testing.T, link, user string) (status int, body string) {
	t.Helper()
	v := newVisitor(t)
	form, _ := v.open(link)
	action := *form.Request.URL
	fields := url.Values{"id": {action.Query().Get("authRequestID")}, "username": {user}, "password": {providerPassword}}
	action.RawQuery = ""
	res, body := v.read(v.PostForm(action.String(), fields))
	return res.StatusCode, body
}

func TestSigningInAtARealProvider(t *testing.T) {
	portal, provider := serveWithRealProvider(t)
	for _, c := range []struct {
		user         string
		userInfoDown bool
		status       int
		text         string
	}{
		{"depot@example.com", false, http.StatusOK, "Book lent"},
		{"guest@example.org", false, http.StatusForbidden, "not in an allowed domain"},
		{"new@example.com", false, http.StatusForbidden, "has not verified"},
		{"depot@example.com", true, http.StatusBadGateway, "UserInfo endpoint"},
	} {
		provider.userInfoDown.Store(c.userInfoDown)
		status, body := logIn(t, portal.URL+"/portal"+bookLent, c.user)
		if status != c.status {
			t.Errorf("%+v: status %d", c, status)
		}
		if !strings.Contains(body, c.text) {
			t.Errorf("%+v: the page reads %s", c, body)
		}
	}
	if log := portal.log.String(); !strings.Contains(log, "504") {
		t.Errorf("the log does not say how UserInfo failed:\n%s", log)
	}
}

func submitLogin(tab *webtest.Tab, user string) {
	tab.Until(`document.readyState === "complete" && document.getElementById("username")`)
	tab.MustEval(`(user, password) => {
		const form = document.forms[0];
		form.username.value = user;
		form.password.value = password;
		form.submit();
	}`, user, providerPassword)
}

func TestSomeoneRefusedChangesAccountInABrowser(t *testing.T) {
	portal, provider := serveWithRealProvider(t)
	link := portal.URL + "/portal" + bookLent + "#fields"
	tab := chromium.Open(t, "about:blank")
	tab.AllowError("403")
	tab.MustNavigate(link)
	submitLogin(tab, "guest@example.org")
	tab.Until(`document.readyState === "complete" && document.querySelector(".cause")`)
	tab.CheckAccessibility()

	tab.Tap("#other-account")
	submitLogin(tab, "depot@example.com")
	tab.Until(`location.href === "` + link + `"`)
	if got := provider.prompt.Load(); got != "login" {
		t.Errorf("the provider was asked with prompt=%q, and may not have offered a choice", got)
	}
}
