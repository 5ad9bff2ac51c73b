package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"eventbook/web"
)

// withHeader is a client that adds a header, written "Name: value", to every request.
type withHeader string

func (h withHeader) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	name, value, _ := strings.Cut(string(h), ": ")
	req.Header.Set(name, value)
	return http.DefaultTransport.RoundTrip(req)
}

func TestMCPBehindSignIn(t *testing.T) {
	portal := serveGuarded(t, nil)
	feed, personal := portal.tokens(portal.signIn(t))
	connect := func(query string, header withHeader) (*sdk.ClientSession, error) {
		transport := &sdk.StreamableClientTransport{Endpoint: portal.URL + "/portal/mcp" + query, HTTPClient: &http.Client{Transport: header}}
		return sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	}
	for _, header := range []string{asProgram, personal} {
		session, err := connect("", withHeader(header))
		if err != nil {
			t.Fatal(err)
		}
		for tool, call := range map[string]struct {
			arguments map[string]string
			want      string
		}{
			"search":        {map[string]string{"query": "lent"}, "/portal" + bookLent},
			"get_event":     {map[string]string{"event": "BookLent"}, portal.URL + "/portal" + bookLent},
			"check_payload": {map[string]string{"event": "BookLent", "payload": "{}"}, "loanId"},
		} {
			result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: call.arguments})
			if err != nil {
				t.Fatal(err)
			}
			if text := result.Content[0].(*sdk.TextContent).Text; !strings.Contains(text, call.want) {
				t.Errorf("%s answers %s", tool, text)
			}
		}
		session.Close()
	}
	for _, query := range []string{"", feed} {
		if _, err := connect(query, "X-Client: test"); err == nil || !strings.Contains(err.Error(), "Unauthorized") {
			t.Errorf("with the query %q and no bearer token: %v", query, err)
		}
	}
}

func TestACardBehindSignIn(t *testing.T) {
	var card string
	wiki := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!DOCTYPE html><link rel="icon" href="data:,"><iframe src="%s" width="640" height="360"></iframe>`, card)
	}))
	t.Cleanup(wiki.Close)
	portal := serveGuarded(t, nil, web.EmbedOrigin(wiki.URL))
	card = portal.URL + "/portal" + bookLent + "/embed"

	// A stranger's frame says what to do, and nothing of the event.
	closed := portal.Get("/portal"+bookLent+"/embed", "Sec-Fetch-Dest: iframe")
	if closed.Status != http.StatusUnauthorized || !strings.HasSuffix(closed.Header.Get("Content-Security-Policy"), wiki.URL) {
		t.Errorf("a stranger's frame has status %d and the policy %s", closed.Status, closed.Header.Get("Content-Security-Policy"))
	}
	tab := chromium.Open(t, "about:blank")
	tab.VisitForError(wiki.URL, "401")
	link := tab.MustElement("iframe").MustFrame().MustElementR("a[target=_blank]", "Sign in")

	tab.MustNavigate(link.MustProperty("href").Str())
	tab.Until(`document.readyState === "complete" && location.pathname === "/portal` + bookLent + `"`)
	tab.Visit(wiki.URL)
	if got := tab.MustElement("iframe").MustFrame().MustElement("h1").MustText(); got != "Book lent" {
		t.Errorf("once signed in, the frame shows %q", got)
	}
}

func TestOAuthDiscoveryGetsJSONAndNoSignInPage(t *testing.T) {
	portal := serveGuarded(t, nil)
	for _, request := range []string{
		"GET /.well-known/oauth-protected-resource/portal/mcp", "GET /.well-known/oauth-authorization-server",
		"GET /portal/.well-known/openid-configuration", "GET /portal/mcp/.well-known/openid-configuration", "POST /register",
	} {
		method, path, _ := strings.Cut(request, " ")
		res := portal.Do(method, path, "")
		if res.Status != http.StatusNotFound || res.Header.Get("Content-Type") != "application/json" {
			t.Errorf("%s: status %d, %s", request, res.Status, res.Header.Get("Content-Type"))
		}
		if !strings.Contains(res.Body, portal.URL+"/portal/account") {
			t.Errorf("%s does not say where to get a token: %s", request, res.Body)
		}
	}
}
