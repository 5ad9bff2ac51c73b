package web

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
)

// mostRedirects is how many redirects ask follows.
const mostRedirects = 5

// ask puts a request for a path, which starts with the server's prefix, to the
// portal's own routes, without any network. It goes in the name of the client
// and past the same checks, so that what wraps a route has no logic of its own.
func (r *request) ask(ctx context.Context, method, target string, body []byte) (status int, answer []byte) {
	for range mostRedirects {
		inner := r.echo.Request().Clone(ctx)
		var err error
		if inner.URL, err = url.ParseRequestURI(target); err != nil {
			return http.StatusBadRequest, nil
		}
		inner.Method, inner.RequestURI, inner.URL.RawPath = method, target, inner.URL.EscapedPath()
		inner.Body, inner.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		inner.Form, inner.PostForm = nil, nil
		inner.Header.Del("Accept-Encoding")
		inner.Header.Del("If-None-Match")
		recorder := httptest.NewRecorder()
		r.echo.Echo().ServeHTTP(recorder, inner)
		if target = recorder.Header().Get("Location"); target == "" {
			return recorder.Code, recorder.Body.Bytes()
		}
	}
	return http.StatusLoopDetected, nil
}
