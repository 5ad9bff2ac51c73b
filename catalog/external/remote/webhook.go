package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// maxWebhookPause is the longest pause that a webhook may ask for. To come back
// sooner than it asks would only prolong a rate limit, so Post gives up instead.
const maxWebhookPause = 2 * time.Minute

// minSecretLength is the length from which a piece of a webhook's URL counts as a secret.
const minSecretLength = 8

// Webhook posts to a URL that is itself the credential. No error repeats any part of it.
type Webhook struct {
	address   string
	service   *Service
	transport *transport
}

// Outcome is what a reply to a post means.
type Outcome struct {
	// Status is the reply's own, unless its body says that a post has failed.
	Status int
	// Code is the service's name for a failure, or "".
	Code string
}

// OpenWebhook checks a webhook's URL, and sends nothing to it.
func OpenWebhook(address string, limits Limits) (*Webhook, error) {
	invalid := errors.New("it must be one URL that starts with https:// or http://")
	parsed, err := url.Parse(address)
	if err != nil || strings.ContainsAny(address, " \t") {
		return nil, invalid
	}
	origin := url.URL{Scheme: parsed.Scheme, User: parsed.User, Host: parsed.Host}
	service, err := Endpoint{URL: origin.String()}.Open(limits)
	if err != nil {
		return nil, invalid
	}
	// Some services give each webhook a host name of its own.
	service.secrets = append(service.secrets, parsed.Hostname())
	for _, piece := range strings.FieldsFunc(parsed.RequestURI(), func(r rune) bool { return strings.ContainsRune("/?&=", r) }) {
		if len(piece) >= minSecretLength {
			service.secrets = append(service.secrets, piece)
		}
	}
	parsed.User = nil
	return &Webhook{address: parsed.String(), service: service, transport: service.Client.Transport.(*transport)}, nil
}

// Post sends JSON, and tries again after a failure that may pass. It follows no
// redirect, which would turn the post into a GET and lose it. Errors are a Problem.
func (w *Webhook) Post(ctx context.Context, body []byte, outcomeOf func(status int, body []byte) Outcome) error {
	for pauses := 0; ; pauses++ {
		failure := w.attempt(ctx, body, outcomeOf)
		if failure == nil {
			return nil
		}
		problem, pause := w.service.SafeQuote(failure.problem), pauseAfter(failure.header, pauses)
		switch {
		case !failure.temporary:
			return Problem(problem)
		case pauses == maxPauses:
			return Problem(fmt.Sprintf("%s, in %d attempts", problem, pauses+1))
		case pause > maxWebhookPause:
			return Problem(fmt.Sprintf("%s, and asks for a pause of %s", problem, pause.Round(time.Second)))
		}
		if sleep(ctx, pause) != nil {
			return Problem(problem + ", and the next attempt was interrupted")
		}
	}
}

// postFailure says why one attempt failed.
type postFailure struct {
	problem   string
	temporary bool
	header    http.Header
}

func (w *Webhook) attempt(ctx context.Context, body []byte, outcomeOf func(int, []byte) Outcome) *postFailure {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, w.address, bytes.NewReader(body))
	if err != nil {
		return &postFailure{problem: "its URL is not valid"}
	}
	req.Header.Set("Content-Type", "application/json; charset=utf-8")
	res, err := w.transport.once(req)
	switch {
	case err != nil && ctx.Err() != nil:
		return &postFailure{problem: "the post was interrupted"}
	case err != nil:
		return &postFailure{problem: string(Explain(err)), temporary: true}
	}
	defer res.Body.Close()
	reply, _ := io.ReadAll(res.Body) // The transport has read it into memory.
	outcome := outcomeOf(res.StatusCode, reply)
	if outcome.Status < http.StatusMultipleChoices {
		return nil
	}
	failure := &postFailure{problem: Status(outcome.Status).Error(), temporary: isTemporary(outcome.Status), header: res.Header}
	if outcome.Code != "" {
		failure.problem += " (" + outcome.Code + ")"
	}
	return failure
}

// isTemporary reports whether the same request may succeed later. Microsoft Teams
// answers 412 when two posts reach one conversation at the same time.
func isTemporary(status int) bool {
	switch status {
	case http.StatusRequestTimeout, http.StatusPreconditionFailed, http.StatusTooManyRequests:
		return true
	}
	return status >= http.StatusInternalServerError && status != http.StatusNotImplemented
}
