package web_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

// stalled is a client that reads nothing until it is let go.
type stalled struct {
	*httptest.ResponseRecorder
	writing chan<- struct{}
	resume  <-chan struct{}
}

func (s stalled) Write(body []byte) (int, error) {
	if s.Code == http.StatusOK {
		// An answer may take several writes.
		if s.Body.Len() == 0 {
			s.writing <- struct{}{}
		}
		<-s.resume
	}
	return s.ResponseRecorder.Write(body)
}

func TestCostlyRequestsQueueAndThenAreRefused(t *testing.T) {
	const running, waiting, beyond = 2, 64, 5
	portal := webtest.Serve(t, library, web.Options{})
	writing, resume := make(chan struct{}, running+waiting+beyond), make(chan struct{})
	answers := make(chan *httptest.ResponseRecorder, cap(writing))
	for range cap(answers) {
		go func() {
			client := stalled{httptest.NewRecorder(), writing, resume}
			portal.Handler.ServeHTTP(client, httptest.NewRequest(http.MethodGet, "/api/v1/catalog", nil))
			answers <- client.ResponseRecorder
		}()
	}
	for range beyond {
		if res := <-answers; res.Code != http.StatusServiceUnavailable || res.Header().Get("Retry-After") == "" {
			t.Errorf("past the queue: status %d, %v", res.Code, res.Header())
		}
	}
	for range running {
		<-writing
	}
	portal.Page(bookLent)
	portal.Page("/search?q=book")
	if len(writing) > 0 {
		t.Errorf("%d more than %d run at once", len(writing), running)
	}
	close(resume)
	for range running + waiting {
		if res := <-answers; res.Code != http.StatusOK {
			t.Errorf("from the queue: status %d", res.Code)
		}
	}
}

func TestHugeBodiesAreRefusedUnread(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	body := strings.NewReader("{}")
	req, res := httptest.NewRequest(http.MethodPost, "/api/v1/catalog", body), httptest.NewRecorder()
	req.ContentLength = 1 << 30
	portal.Handler.ServeHTTP(res, req)
	if res.Code != http.StatusRequestEntityTooLarge || body.Len() != 2 {
		t.Errorf("status %d, with %d bytes left", res.Code, body.Len())
	}
}
