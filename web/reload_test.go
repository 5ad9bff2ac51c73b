package web_test

import (
	"context"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestOpenPagesDoNotHoldUpShutdown(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{LiveReload: true})
	server := httptest.NewServer(portal.Handler)
	defer server.Close()
	conn, _, err := websocket.Dial(t.Context(), server.URL+"/live", nil) //nolint:bodyclose // Dial keeps the body.
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow() //nolint:errcheck // By then the test has its answer.
	if _, digest, err := conn.Read(t.Context()); err != nil || string(digest) != portal.Site.Current().Revision() {
		t.Fatalf("the first message is %q, %v", digest, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := server.Config.Shutdown(ctx); err != nil {
		t.Error(err)
	}
}

func TestOpenPagesReloadInPlace(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{LiveReload: true})
	// With more tabs than a browser has connections to a host, the last must still load.
	for range 6 {
		chromium.Open(t, portal.URL+"/events/doors/tell")
	}
	tab := chromium.Open(t, portal.URL+bookLent+"#fields")
	tab.MustEval(`() => scrollTo(0, 1200)`)
	portal.Save("loans/BookLent.md", "Now a globe.")
	tab.Until(`document.readyState === "complete" && document.body.innerText.includes("Now a globe.")`)
	tab.Until(`scrollY === 1200`)
}
