package web_test

import (
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestMetrics(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{BaseURL: &url.URL{Path: "/portal"}})
	portal.Save("loans/BookLent.md", "Now a globe.")
	for _, path := range []string{bookLent, "/portal" + bookLent, "/events/loans/made-up", "/made-up?made=up"} {
		portal.Get(path)
	}
	portal.Do("MADE-UP", "/made-up", "")
	for portal.Site.Stats().Findings.Load() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	text := portal.Page("/metrics").Body
	for _, want := range []string{
		`eventbook_http_requests_total{route="/events/:service/:event",status="200"} 2`,
		`eventbook_http_requests_total{route="/events/:service/:event",status="404"} 1`,
		`eventbook_http_requests_total{route="/*",status="404"} 1`,
		"eventbook_events " + strconv.Itoa(len(portal.Site.Current().Snapshot.Events)),
		"eventbook_reloads_total 1", "eventbook_ready 1", "eventbook_load_duration_seconds ", `eventbook_findings{severity="error"} `,
	} {
		if !strings.Contains(text, "\n"+want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
	if strings.Contains(strings.ToLower(text), "made-up") {
		t.Error("a label holds a client's own text")
	}
	if problems, err := promlint.New(strings.NewReader(text)).Lint(); err != nil || len(problems) > 0 {
		t.Errorf("%v, %v", problems, err)
	}
}
