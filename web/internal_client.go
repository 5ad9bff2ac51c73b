package web

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"

	"eventbook/web/api/mcp"
)

// maxRedirects is how many redirects an inner request follows.
const maxRedirects = 5

// internalClient returns a function that puts requests to the portal's own routes,
// without any network. They go in the name of the client and past the same
// guard and limits, so that what wraps a route needs no logic of its own.
func (r *request) internalClient() mcp.RequestFunc {
	send := r.internalTransport()
	return func(ctx context.Context, method, target string, body []byte) (int, []byte) {
		for range maxRedirects {
			answer := send(ctx, method, target, body)
			if target = answer.Header().Get("Location"); target == "" {
				return answer.Code, answer.Body.Bytes()
			}
		}
		return http.StatusLoopDetected, nil
	}
}

// internalTransport is internalClient for a single request, whose redirect is not followed.
func (r *request) internalTransport() func(ctx context.Context, method, target string, body []byte) *httptest.ResponseRecorder {
	// The function may outlive the request, whose context echo then reuses.
	router, outer := r.echo.Echo(), r.echo.Request().Clone(r.context())
	outer.Header.Del("Accept-Encoding")
	outer.Header.Del("If-None-Match")
	return func(ctx context.Context, method, target string, body []byte) *httptest.ResponseRecorder {
		answer := httptest.NewRecorder()
		address, err := url.ParseRequestURI(target)
		if err != nil {
			answer.WriteHeader(http.StatusBadRequest)
			return answer
		}
		address.RawPath = address.EscapedPath()
		inner := outer.Clone(ctx)
		inner.Method, inner.URL, inner.RequestURI = method, address, target
		inner.Body, inner.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		router.ServeHTTP(answer, inner)
		return answer
	}
}
