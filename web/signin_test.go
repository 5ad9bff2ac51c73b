package web_test

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"eventbook/web/auth"
	"eventbook/web/webtest"
)

// discreet is a user of whom the ID token says nothing, and UserInfo everything.
type discreet struct{ *mockoidc.MockUser }

func (discreet) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	return base, nil
}

func TestWhoIsAdmitted(t *testing.T) {
	portal := serveGuarded(t, func(c *auth.Config) { c.OIDC.Domains = []string{"example.com"} })
	for name, c := range map[string]struct {
		user mockoidc.User
		want int
	}{
		"group":             {&mockoidc.MockUser{Groups: []string{"sales", "engineering"}}, 200},
		"group in UserInfo": {discreet{&mockoidc.MockUser{Subject: "7", Groups: []string{"engineering"}}}, 200},
		"other group":       {&mockoidc.MockUser{Groups: []string{"Engineering"}}, 403},
		"verified address":  {&mockoidc.MockUser{Email: "depot@Example.COM", EmailVerified: true}, 200},
		"unverified":        {&mockoidc.MockUser{Email: "depot@example.com"}, 403},
		"longer domain":     {&mockoidc.MockUser{Email: "depot@mail.example.com", EmailVerified: true}, 403},
		"domain in name":    {&mockoidc.MockUser{Email: `"a@example.com"@example.org`, EmailVerified: true}, 403},
	} {
		portal.provider.QueueUser(c.user)
		visitor := newVisitor(t)
		res, _ := visitor.open(portal.URL + "/portal/events")
		if api, _ := visitor.open(portal.URL + "/portal/api/v1/catalog"); res.StatusCode != c.want || (api.StatusCode == http.StatusOK) != (c.want == 200) {
			t.Errorf("%s: status %d and then %d, want %d", name, res.StatusCode, api.StatusCode, c.want)
		}
	}
}

func TestTabsSignInAtOnce(t *testing.T) {
	portal, visitor := serveGuarded(t, nil), newVisitor(t)
	link := func(tab int) string { return portal.URL + "/portal/events?q=a%2Fb+c&tab=" + strconv.Itoa(tab) }
	var answers []string
	for tab := range 20 {
		answers = append(answers, visitor.until(link(tab), auth.CallbackPath))
	}
	// The last answer comes twice, as after the back button.
	for _, tab := range []int{3, 0, 19, 19} {
		if res, _ := visitor.open(answers[tab]); res.StatusCode != http.StatusOK || res.Request.URL.String() != link(tab) {
			t.Errorf("tab %d ends at %s with status %d", tab, res.Request.URL, res.StatusCode)
		}
	}
	if res, body := newVisitor(t).open(answers[5]); res.StatusCode != http.StatusBadRequest || !strings.Contains(body, "tab%3D5") {
		t.Errorf("an answer in another browser: status %d: %s", res.StatusCode, body)
	}
}

func TestAlteredSignInsFail(t *testing.T) {
	portal := serveGuarded(t, nil)
	for parameter, want := range map[string]int{"nonce": 502, "code_challenge": 502, "state": 400} {
		visitor := newVisitor(t)
		address, _ := url.Parse(visitor.until(portal.URL+"/portal/", "/authorize"))
		query := address.Query()
		if query.Get(parameter) == "" || query.Get("code_challenge_method") != "S256" {
			t.Fatalf("the provider is asked %v", query)
		}
		query.Set(parameter, "altered")
		address.RawQuery = query.Encode()
		if res, _ := visitor.open(address.String()); res.StatusCode != want || len(visitor.Jar.Cookies(portal.config.BaseURL)) > 0 {
			t.Errorf("with another %s: status %d, want %d and no session", parameter, res.StatusCode, want)
		}
	}
}

func TestProviderMayBeDown(t *testing.T) {
	portal := serveGuarded(t, nil)
	portal.provider.Down.Store(true)
	if res, body := newVisitor(t).open(portal.URL + "/portal/"); res.StatusCode != http.StatusBadGateway || !strings.Contains(body, "Try again") {
		t.Errorf("status %d: %s", res.StatusCode, body)
	}
	portal.provider.Down.Store(false)
	cookie := portal.signIn(t)
	portal.provider.Down.Store(true)
	portal.Get("/portal/", cookie).Has("h1", "Town library")
}

func TestRefusedClientSecretStaysOutOfTheLog(t *testing.T) {
	portal := serveGuarded(t, func(c *auth.Config) { c.OIDC.ClientSecret = "yesterdays-secret" })
	res, body := newVisitor(t).open(portal.URL + "/portal/")
	if log := portal.log.String(); res.StatusCode != http.StatusBadGateway || strings.Contains(log+body, "yesterdays") || !strings.Contains(log, "invalid_client") {
		t.Errorf("status %d, and the log reads:\n%s", res.StatusCode, log)
	}
}

func TestCredentialsExpireAndAreRevoked(t *testing.T) {
	portal := serveGuarded(t, nil)
	cookie := portal.signIn(t)
	feed, bearer := portal.tokens(cookie)
	accepted := func(p *webtest.Portal, headers ...string) (got string) {
		for i, header := range headers {
			if p.Get("/api/v1/search", header).Status == http.StatusOK {
				got += strconv.Itoa(i)
			}
		}
		return got
	}
	for name, c := range map[string]struct {
		change func(*auth.Config)
		want   string
	}{
		"a replica":         {func(*auth.Config) {}, "01"},
		"a second secret":   {func(c *auth.Config) { c.Secrets = []string{testSecret + "2", testSecret} }, "01"},
		"another secret":    {func(c *auth.Config) { c.Secrets = []string{testSecret + "2"} }, ""},
		"one more group":    {func(c *auth.Config) { c.OIDC.Groups = []string{"sales", "engineering"} }, "01"},
		"the group removed": {func(c *auth.Config) { c.OIDC.Groups = []string{"sales"} }, ""},
		"another portal":    {func(c *auth.Config) { c.BaseURL = c.BaseURL.JoinPath("other") }, ""},
		"tokens turned off": {func(c *auth.Config) { c.Lifetimes.APIToken = 0 }, "0"},
	} {
		config := portal.config
		c.change(&config)
		if got := accepted(webtest.Over(t, portal.Site, optionsFor(t, config)), cookie, bearer); got != c.want {
			t.Errorf("%s accepts %q of the cookie (0) and the token (1), want %q", name, got, c.want)
		}
	}
	token := strings.TrimPrefix(feed, "?token=")
	if got := accepted(portal.Portal, "Cookie: eventbook_session="+token, "Authorization: Bearer "+token, cookie[:len(cookie)-4]+"AAAA"); got != "" {
		t.Errorf("a feed token or an altered cookie passes: %q", got)
	}
	for ahead, want := range map[time.Duration]string{59 * time.Minute: "01", 61 * time.Minute: "1", 25 * time.Hour: ""} {
		portal.ahead.Store(int64(ahead))
		if got := accepted(portal.Portal, cookie, bearer); got != want {
			t.Errorf("after %v: %q hold, want %q", ahead, got, want)
		}
	}
}

func TestSigningInAndOutInABrowser(t *testing.T) {
	portal := serveGuarded(t, nil)
	portal.provider.Form.Store(true)
	link := portal.URL + "/portal" + bookLent + "?from=a%26b#fields"
	tab := chromium.Open(t, "about:blank")
	tab.MustNavigate(link)
	tab.Until(`document.getElementById("provider")`)
	tab.LeaveBy(`document.forms[0].submit()`)
	tab.Until(`document.readyState === "complete" && location.href === "` + link + `" && document.cookie === ""`)

	tab.Visit(portal.URL + "/portal/account")
	tab.LeaveBy(`document.querySelector("#api button").click()`)
	tab.Until(`document.readyState === "complete" && document.querySelector("#api code")`)
	tab.CheckAccessibility()
	tab.LeaveBy(`document.getElementById("sign-out").click()`)
	tab.Until(`document.readyState === "complete" && document.title.startsWith("Signed out")`)
	tab.CheckAccessibility()

	// The provider still knows the person, and would sign them in without a question.
	portal.provider.Form.Store(false)
	tab.LeaveBy(`history.go(-2)`)
	tab.Until(`location.pathname.endsWith("/sign-in") && document.title.startsWith("Signed out")`)
	other := chromium.Open(t, link)
	other.Until(`document.readyState === "complete" && document.title.startsWith("Signed out")`)
	other.Tap("#same-account")
	other.Until(`location.href === "` + link + `"`)
}

func TestNobodyIsSignedInAgainUntilTheyChooseIt(t *testing.T) {
	portal, v := serveGuarded(t, nil), newVisitor(t)
	v.open(portal.URL + "/portal/")
	v.read(v.PostForm(portal.URL+"/portal/auth/sign-out", nil))
	for _, path := range []string{"/", "/account", bookLent, "/auth/sign-in?next=/", "/auth/start?next=/"} {
		if _, body := v.open(portal.URL + "/portal" + path); !strings.Contains(body, "You are signed out") {
			t.Errorf("after signing out, %s reads %s", path, body)
		}
	}
	if _, body := v.open(portal.URL + "/portal/auth/start?account=same&next=/"); !strings.Contains(body, "Town library") {
		t.Fatalf("choosing to sign in leads to %s", body)
	}
	portal.ahead.Store(int64(2 * time.Hour))
	if next := v.until(portal.URL+"/portal/", "/authorize"); next == "" {
		t.Error("a session that merely expires later is not renewed at the provider")
	}
}

func TestAFormSentAfterTheSessionSaysHowToSendItAgain(t *testing.T) {
	answer := serveGuarded(t, nil).Do(http.MethodPost, "/portal/draft", "")
	if answer.Status != http.StatusUnauthorized || !strings.Contains(answer.Body, "send the form again") {
		t.Errorf("the answer is %d: %s", answer.Status, answer.Body)
	}
}

func TestAnExpiredSessionOffersToSignIn(t *testing.T) {
	portal := serveGuarded(t, nil)
	tab := chromium.Open(t, "about:blank")
	tab.AllowError("401")
	tab.MustNavigate(portal.URL + "/portal" + bookLent + "#fields")
	tab.Until(`document.readyState === "complete" && document.querySelector("[data-paste]")`)
	// The browser drops the cookie when its time is up.
	tab.MustSetCookies()

	tab.MustEval(`() => {
		const form = document.querySelector("[data-paste]");
		form.elements.payload.value = "{}";
		form.requestSubmit();
	}`)
	tab.Until(`document.querySelector("[data-outcome] a[target=_blank]")?.textContent.startsWith("Sign in")`)

	tab.Keyboard.MustType('/')
	tab.MustInsertText("book")
	tab.Until(`document.querySelector("#palette [role=option]")?.textContent.startsWith("Sign in")`)
	tab.Tap("#palette [role=option]")
	tab.Until(`document.readyState === "complete" && document.querySelector("[data-outcome]:empty") && location.hash === "#fields"`)
}
