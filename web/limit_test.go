package web_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

// stalledReader is a client that reads nothing until it is let go.
type stalledReader struct {
	*httptest.ResponseRecorder
	writing func()
	resume  <-chan struct{}
}

func (s stalledReader) Write(body []byte) (int, error) {
	s.writing()
	<-s.resume
	return s.ResponseRecorder.Write(body)
}

func TestClientsThatStopReadingBlockNobody(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	resume := make(chan struct{})
	var served sync.WaitGroup
	defer served.Wait()
	defer close(resume)
	for _, path := range []string{"/api/v1/catalog?", "/search?q=book&", "/changes?"} {
		for i := range 2*runtime.GOMAXPROCS(0) + 1 {
			writing := make(chan struct{})
			client := stalledReader{httptest.NewRecorder(), sync.OnceFunc(func() { close(writing) }), resume}
			served.Go(func() {
				portal.Handler.ServeHTTP(client, httptest.NewRequest(http.MethodGet, fmt.Sprint(path, "n=", i), nil))
			})
			<-writing
		}
		portal.Page(path)
	}
}

func TestStalledUploadsBlockNobody(t *testing.T) {
	const path = "/api/v1" + bookLent + "/validate"
	portal := webtest.Serve(t, library, web.Options{})
	for range 2*runtime.GOMAXPROCS(0) + 40 {
		conn, err := net.Dial("tcp", strings.TrimPrefix(portal.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 8000000\r\nExpect: 100-continue\r\n\r\n", path)
		// The server says to continue once it has begun to read.
		answer := make([]byte, len("HTTP/1.1 100"))
		if _, err := conn.Read(answer); string(answer) != "HTTP/1.1 100" {
			t.Fatalf("an upload is answered with %q: %v", answer, err)
		}
	}
	if res := portal.Do(http.MethodPost, path, "{}"+strings.Repeat(" ", 1<<20)); res.Status != http.StatusOK {
		t.Errorf("beside stalled uploads, a payload is answered with %d: %s", res.Status, res.Body)
	}
}

func TestHugeBodiesAreRefusedUnread(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{WebhookSecret: testSecret})
	for _, path := range []string{"/api/v1" + bookLent + "/validate", "/mcp", "/webhook"} {
		body := strings.NewReader("{}")
		req, res := httptest.NewRequest(http.MethodPost, path, body), httptest.NewRecorder()
		req.ContentLength = 1 << 30
		portal.Handler.ServeHTTP(res, req)
		if res.Code != http.StatusRequestEntityTooLarge {
			t.Errorf("%s: status %d", path, res.Code)
		}
		if body.Len() != 2 {
			t.Errorf("%s: the body has been read", path)
		}
	}
}
