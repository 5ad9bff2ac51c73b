package remote

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// A service that asks for a pause gets this many, each at most this long.
const (
	maxPauses = 3
	maxPause  = 30 * time.Second
)

// transport applies an endpoint's credentials and limits to every request.
type transport struct {
	Limits
	origin        *url.URL
	authorization string
	pace          *rate.Limiter
	next          http.RoundTripper
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	// Redirects come through here too. The standard client would trust another port or a subdomain.
	if req.URL.Scheme != t.origin.Scheme || !strings.EqualFold(req.URL.Host, t.origin.Host) {
		return nil, Problem("it redirects to another address, which is not followed")
	}
	for pauses := 0; ; pauses++ {
		res, err := t.once(req)
		switch {
		case err != nil:
			return nil, err
		case res.StatusCode < http.StatusBadRequest || slices.Contains(t.Understood, res.StatusCode):
			return res, nil
		case res.StatusCode != http.StatusTooManyRequests || pauses == maxPauses || req.Method != http.MethodGet:
			return nil, Status(res.StatusCode)
		}
		if err := sleep(req.Context(), min(pauseAfter(res.Header, pauses), maxPause)); err != nil {
			return nil, err
		}
	}
}

// pauseAfter returns the pause that a reply asks for, or else one that doubles with each earlier pause.
func pauseAfter(header http.Header, pauses int) time.Duration {
	asked := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(asked, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if until, err := http.ParseTime(asked); err == nil {
		return max(time.Until(until), 0)
	}
	return time.Second << pauses
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// once sends a request, and reads the whole reply within the limits.
func (t *transport) once(req *http.Request) (*http.Response, error) {
	if err := t.pace.Wait(req.Context()); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(req.Context(), t.Timeout)
	defer cancel()
	req = req.Clone(ctx)
	if req.Header.Set("User-Agent", "eventbook"); t.authorization != "" {
		req.Header.Set("Authorization", t.authorization)
	}
	res, err := t.next.RoundTrip(req)
	if err != nil {
		return nil, t.unreachable(ctx, err)
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, t.ReplyBytes+1))
	switch {
	case err != nil:
		return nil, t.unreachable(ctx, err)
	case int64(len(body)) > t.ReplyBytes:
		return nil, Problem(fmt.Sprintf("its reply is larger than the limit of %d MiB", t.ReplyBytes>>20))
	}
	res.Body = io.NopCloser(bytes.NewReader(body))
	return res, nil
}
