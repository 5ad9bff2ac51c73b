package remote

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func serve(t *testing.T, handle http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server
}

func get(t *testing.T, endpoint Endpoint, timeout time.Duration) (string, error) {
	t.Helper()
	service, err := endpoint.Open(Limits{Timeout: timeout, ReplyBytes: 1 << 20, PerSecond: 1000, Burst: 4})
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(service.Address, "@") {
		t.Errorf("the address %s has credentials", service.Address)
	}
	res, err := service.Client.Get(service.Address)
	if err != nil {
		return "", Explain(err)
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	return string(body), err
}

func TestCredentials(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/moved" {
			http.Redirect(w, r, "/moved", http.StatusFound)
			return
		}
		_, _ = io.WriteString(w, r.Header.Get("Authorization"))
	})
	for endpoint, want := range map[Endpoint]string{
		{URL: server.URL}:                                                   "",
		{URL: server.URL, Token: "abc\n"}:                                   "Bearer abc",
		{URL: server.URL, User: "a", Password: "b/"}:                        "Basic YTpiLw==",
		{URL: strings.Replace(server.URL, "//", "//a:b%2F@", 1)}:            "Basic YTpiLw==",
		{URL: strings.Replace(server.URL, "//", "//a@", 1), Password: "b/"}: "Basic YTpiLw==",
	} {
		if got, err := get(t, endpoint, time.Minute); got != want || err != nil {
			t.Errorf("%v: got %q, %v, want %q", endpoint, got, err, want)
		}
	}
}

func TestBadEndpointsAreNotRepeated(t *testing.T) {
	for _, endpoint := range []Endpoint{
		{URL: "u:hush@example.com"}, {URL: "https://u:hush/x@example.com"}, {URL: "https://u:12/hush@example.com"},
		{URL: "https://u:12#hush@example.com"}, {URL: "https://example.com?token=hush"}, {URL: "ftp://u:hush@example.com"},
		{URL: "https://u:hush@example.com", Token: "hush"}, {URL: "https://example.com", Password: "hush"},
	} {
		if _, err := endpoint.Open(Limits{}); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%v: error %v", endpoint, err)
		}
	}
}

func TestProblems(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed to another server") })
	for want, handle := range map[string]http.HandlerFunc{
		"redirects to another address": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL, http.StatusFound) },
		"401 Unauthorized":             func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "not hush", http.StatusUnauthorized) },
		"limit of 1 MiB":               func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 2<<20)) },
		"the connection broke":         func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		_, err := get(t, Endpoint{URL: serve(t, handle).URL, Token: "hush"}, time.Minute)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	silent := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	if _, err := get(t, Endpoint{URL: silent.URL}, 20*time.Millisecond); err != Problem("it does not answer within 20ms") { //nolint:errorlint // Explain wraps nothing.
		t.Errorf("a silent server gives %v", err)
	}
}

func TestPausesWhenAsked(t *testing.T) {
	var requests atomic.Int32
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) != 2 {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	if _, err := get(t, Endpoint{URL: server.URL}, time.Minute); err != nil {
		t.Error(err)
	}
	if _, err := get(t, Endpoint{URL: server.URL}, time.Minute); err == nil || requests.Load() != 3+maxPauses {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}

func TestPollerBacksOffAndKeepsTheLastData(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		poller, last := NewPoller[int]("here"), time.Now()
		var pauses []time.Duration
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		poller.Run(ctx, time.Minute, slog.New(slog.DiscardHandler), func(context.Context, *int) (*int, error) {
			pauses, last = append(pauses, time.Since(last)), time.Now()
			switch reading := poller.Latest(); reading.Attempts {
			case 0, 10:
				return new(7), nil
			case 9:
				if *reading.Data != 7 || reading.Problem != Malformed || !reading.Since.After(reading.At) {
					t.Errorf("during the outage: %+v", reading)
				}
			case 11:
				stop()
			}
			poller.Wake()
			return nil, errors.New("words that may hold anything")
		})
		seconds := []time.Duration{0, 60, 5, 10, 20, 40, 80, 160, 300, 300, 300, 0}
		if !slices.EqualFunc(pauses, seconds, func(got, want time.Duration) bool {
			return got >= want*time.Second && got <= want*1100*time.Millisecond
		}) {
			t.Errorf("paused for %v, want seconds of %d", pauses, seconds)
		}
		if reading := poller.Latest(); reading.Problem != "" || !reading.Since.IsZero() {
			t.Errorf("after the outage: %+v", reading)
		}
	})
}
