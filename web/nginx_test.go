package web_test

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"eventbook/web/webtest"
)

func TestReplicasBehindNginx(t *testing.T) {
	nginx := webtest.NewNginx(t)
	front := nginx.Address
	base := &url.URL{Scheme: "https", Host: front, Path: "/catalog/"}
	config := oidcConfig(newProvider(t), base)
	// Each has its own folder, index, cache and guard.
	one, two := webtest.Serve(t, library, optionsFor(t, config)), webtest.Serve(t, library, optionsFor(t, config))
	visitor := newVisitor(t)
	visitor.Transport = startNginx(t, nginx, one, two)

	// nginx takes turns, so one replica starts this sign-in and the other ends it.
	link := base.JoinPath(bookLent).String() + "?filter=" + strings.Repeat("a%2Fb", 380)
	first, page := visitor.open(link)
	if first.StatusCode != http.StatusOK || first.Request.URL.String() != link {
		t.Fatalf("status %d at %s: %s", first.StatusCode, first.Request.URL, page)
	}
	checkCookies(t, first.Request.Response.Cookies())
	session := "Cookie: " + visitor.Jar.Cookies(base)[0].String()
	for _, path := range []string{"", bookLent, bookLent + "/schema", "/events", "/search?q=book", "/api/v1/catalog"} {
		path = "/catalog/" + strings.TrimPrefix(path, "/")
		proxied, body := visitor.open("https://" + front + path)
		for _, replica := range []*webtest.Portal{one, two} {
			if res := replica.Get(path, session); res.Status != http.StatusOK || res.Body != body || res.Header.Get("Etag") != proxied.Header.Get("Etag") {
				t.Errorf("%s: a replica answers %d with %s, and nginx %s", path, res.Status, res.Header.Get("Etag"), proxied.Header.Get("Etag"))
			}
		}
	}
	for _, replica := range []*webtest.Portal{one, two} {
		if text := replica.Get("/metrics", asProgram).Body; strings.Contains(text, "/auth/start") == strings.Contains(text, "/auth/callback") {
			t.Error("the replicas did not share the sign-in")
		}
	}
	if res, _ := visitor.open("https://" + front + "/catalog"); res.Request.URL.String() != base.String() {
		t.Errorf("without its slash, the prefix leads to %s", res.Request.URL)
	}

	conn, _, err := websocket.Dial(t.Context(), base.String()+"live", &websocket.DialOptions{HTTPClient: visitor.Client}) //nolint:bodyclose // Dial keeps the body.
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow() //nolint:errcheck // By then the test has its answer.
	if _, digest, err := conn.Read(t.Context()); err != nil || !strings.Contains(page, string(digest)) {
		t.Errorf("the WebSocket says %q, %v", digest, err)
	}
}

func checkCookies(t *testing.T, cookies []*http.Cookie) {
	t.Helper()
	if len(cookies) != 2 || cookies[0].MaxAge >= 0 || cookies[1].MaxAge != 3600 || cookies[1].Path != "/catalog" {
		t.Fatalf("signing in sets %v, want the attempt removed and a session of an hour", cookies)
	}
	for _, cookie := range cookies {
		if !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteLaxMode {
			t.Errorf("a cookie is not safe: %s", cookie.Raw)
		}
	}
}

// startNginx runs the documented configuration with nothing changed but its
// addresses and folders. It returns a transport that trusts the certificate.
func startNginx(t *testing.T, nginx *webtest.Nginx, one, two *webtest.Portal) http.RoundTripper {
	t.Helper()
	documented, err := os.ReadFile("../docs/deploy/nginx.conf")
	if err != nil {
		t.Fatal(err)
	}
	dir, front := t.TempDir(), nginx.Address
	transport := writeCertificate(t, dir)
	site := strings.NewReplacer("eventbook-1:8080", strings.TrimPrefix(one.URL, "http://"), "eventbook-2:8080", strings.TrimPrefix(two.URL, "http://"),
		"listen 443", "listen "+front, "/etc/nginx/tls", dir, "/var/log/nginx", dir).Replace(string(documented))
	if strings.Count(site, "listen "+front) != strings.Count(site, "listen ") {
		t.Fatal("nginx would listen beyond the loopback address")
	}
	nginx.Start(site)
	return transport
}

// writeCertificate saves httptest's, which is valid for the loopback address.
func writeCertificate(t *testing.T, dir string) http.RoundTripper {
	t.Helper()
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	save := func(name, kind string, content []byte) error {
		return os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600)
	}
	if err := errors.Join(err, save("cert.pem", "CERTIFICATE", server.Certificate().Raw), save("key.pem", "PRIVATE KEY", key)); err != nil {
		t.Fatal(err)
	}
	return server.Client().Transport
}
