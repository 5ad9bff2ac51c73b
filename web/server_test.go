package web_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func assetsOf(page *webtest.Response) []string {
	return append(page.Attrs("link[rel=stylesheet], link[rel=icon]", "href"), page.Attrs("script[src]", "src")...)
}

func TestContentSecurityPolicy(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	const page = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'; " +
		"connect-src 'self'; img-src 'self' data:; script-src 'self'; style-src 'self'"
	const file = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; sandbox"
	for path, want := range map[string]string{
		bookLent:             page,
		"/nowhere":           page,
		"/events/doors/ask":  page + " 'unsafe-inline'",
		bookLent + "/schema": file,
		"/healthz":           file,
	} {
		header := portal.Get(path).Header
		if got := header.Get("Content-Security-Policy"); got != want || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s has the policy %q, want %q and nosniff", path, got, want)
		}
	}
	portal.Page(bookLent).Lacks("[data-mermaid], [data-reload]")
}

func TestColdPageWeight(t *testing.T) {
	portal := webtest.Sample(t)
	const path = "/events/booking/shipment-booked"
	assets := assetsOf(portal.Page(path))
	size := len(portal.Get(path, "Accept-Encoding: gzip").Body)
	for _, asset := range assets {
		res := portal.Get(asset, "Accept-Encoding: gzip")
		if size += len(res.Body); !strings.Contains(res.Header.Get("Cache-Control"), "immutable") {
			t.Errorf("%s: status %d, and not immutable", asset, res.Status)
		}
	}
	t.Logf("%d bytes in %d requests", size, 1+len(assets))
	if size > 40_000 || len(assets) != 3 {
		t.Error("want at most 40 kB in 4 requests")
	}
	if got := portal.Get("/assets/portal.0000000000.css").Status; got != http.StatusNotFound {
		t.Errorf("an asset of another build has status %d", got)
	}
}

func TestEncodingsAndValidators(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	plain := portal.Get(bookLent, "Accept-Encoding: gzip;q=0, identity")
	packed := portal.Get(bookLent, "Accept-Encoding: br, GZIP; q=0.5")
	reader, err := gzip.NewReader(strings.NewReader(packed.Body))
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, _ := io.ReadAll(reader); string(unpacked) != plain.Body || plain.Header.Get("Vary") != "Accept-Encoding" {
		t.Error("the two encodings are not those of one page")
	}

	head := portal.Do(http.MethodHead, bookLent, "")
	if head.Status != http.StatusOK || head.Header.Get("Content-Length") != strconv.Itoa(len(plain.Body)) {
		t.Errorf("HEAD: status %d, %v", head.Status, head.Header)
	}
	if got := portal.Do(http.MethodDelete, bookLent, "").Status; got != http.StatusMethodNotAllowed {
		t.Errorf("DELETE: status %d", got)
	}

	known := "If-None-Match: " + plain.Header.Get("ETag")
	if got := portal.Get(bookLent, known).Status; got != http.StatusNotModified {
		t.Errorf("an unchanged page has status %d", got)
	}
	portal.Save("loans/BookLent.md", "Now a globe.")
	portal.Get(bookLent, known).Has("#manual", "Now a globe.")
}

func TestTheWholeCatalogComesInBothEncodings(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	plain := portal.Get("/api/v1/catalog", "Accept-Encoding: identity")
	reader, err := gzip.NewReader(strings.NewReader(portal.Get("/api/v1/catalog", "Accept-Encoding: gzip").Body))
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, _ := io.ReadAll(reader); string(unpacked) != plain.Body || !strings.Contains(plain.Body, "BookLent") {
		t.Error("the two encodings are not those of one catalog")
	}
	if got := plain.Header.Get("Content-Length"); got != strconv.Itoa(len(plain.Body)) {
		t.Errorf("the length is given as %s, and is %d", got, len(plain.Body))
	}
}

func TestBaseURL(t *testing.T) {
	// The last two prefixes are also the names of the portal's own sections.
	for _, prefix := range []string{"/internal/events", "/team:a/b%20c", "/events", "/assets"} {
		base, err := url.Parse("https://portal.example.com" + prefix + "/")
		if err != nil {
			t.Fatal(err)
		}
		portal := webtest.Serve(t, library, web.Options{BaseURL: base})
		for _, passedOn := range []string{prefix, ""} {
			page := portal.Page(passedOn + bookLent)
			for _, link := range append(page.Attrs(`[href^="/"]`, "href"), page.Attrs("form", "action")...) {
				if !strings.HasPrefix(link, prefix+"/") {
					t.Errorf("under %s, a link is %s", prefix, link)
				}
			}
			for _, asset := range assetsOf(page) {
				portal.Page(passedOn + strings.TrimPrefix(asset, prefix))
			}
			portal.Get(passedOn + "/events/Loans/book-lent").RedirectsTo(prefix + bookLent)
			portal.Get(passedOn + bookLent + "/").RedirectsTo(prefix + bookLent)
			portal.Page(passedOn + "/readyz")
		}
	}
}

func TestErrorsBelowTheAPIAreJSON(t *testing.T) {
	res := webtest.Serve(t, library, web.Options{}).Get("/api/v1/nothing")
	if res.Status != http.StatusNotFound || !strings.Contains(res.Body, `"error":`) || res.Header.Get("Content-Type") != "application/json" {
		t.Errorf("status %d: %s", res.Status, res.Body)
	}
}
