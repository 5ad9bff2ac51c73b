package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"eventbook/catalog/check/glossary"
	"eventbook/cmd/bench/synthetic"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

func BenchmarkEventPage(b *testing.B) {
	portal := webtest.Start(b, live.Options{FS: synthetic.Catalog(1000, 1)}, web.Options{})
	events := portal.Site.Current().Snapshot.Events

	// A query of its own keeps each view out of the cache. Up to a thousand
	// rounds, each also has its schema to compile.
	b.Run("first view", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			req := httptest.NewRequest(http.MethodGet, events[i%len(events)].Path()+"?"+strconv.Itoa(i), nil)
			req.Header.Set("Accept-Encoding", "gzip")
			portal.Handler.ServeHTTP(httptest.NewRecorder(), req)
		}
	})

	path := events[0].Path()
	body := []byte(portal.Get(path, "Accept-Encoding: gzip").Body)
	bare := echo.New()
	bare.GET(path, func(c echo.Context) error { return c.Blob(http.StatusOK, "text/html", body) })
	b.Run("under load", func(b *testing.B) { underLoad(b, portal.Handler, path) })
	b.Run("bare echo", func(b *testing.B) { underLoad(b, bare, path) })

	guarded := serveGuarded(b, nil)
	session := strings.TrimPrefix(guarded.signIn(b), "Cookie: ")
	signedIn := web.New(portal.Site, optionsFor(b, guarded.config))
	b.Run("signed in", func(b *testing.B) {
		underLoad(b, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.Header.Set("Cookie", session)
			signedIn.ServeHTTP(w, r)
		}), path)
	})
}

func underLoad(b *testing.B, handler http.Handler, path string) {
	server := httptest.NewServer(handler)
	defer server.Close()
	b.RunParallel(func(pb *testing.PB) {
		client := &http.Client{Transport: &http.Transport{}}
		req, _ := http.NewRequest(http.MethodGet, server.URL+path, nil)
		req.Header.Set("Accept-Encoding", "gzip")
		for pb.Next() {
			res, err := client.Do(req)
			if err != nil {
				b.Error(err)
				return
			}
			_, _ = io.Copy(io.Discard, res.Body)
			res.Body.Close()
		}
	})
}

// BenchmarkLists times the pages that look at the whole catalog, none from the cache.
func BenchmarkLists(b *testing.B) {
	portal := webtest.Start(b, live.Options{FS: synthetic.Catalog(10_000, 1)}, web.Options{})
	snapshot := portal.Site.Current().Snapshot
	for _, path := range []string{
		"/?", "/events?", "/events?q=order&", "/events?sort=service&", "/events/no/such-order?", "/e/no-such?", "/findings?", "/deprecations?",
		"/map?", "/llms.txt?", "/fields?", "/services?", snapshot.Services[0].Path() + "?", snapshot.Teams[0].Path() + "?",
	} {
		b.Run(strings.NewReplacer("/", " ", "?", " ").Replace(path), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				portal.Handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, path+"round="+strconv.Itoa(i), nil))
			}
		})
	}
	b.Run("field index", func(b *testing.B) {
		for b.Loop() {
			glossary.Of(snapshot)
		}
	})
}
