package remote

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
)

// Problem says why a service could not be read, in words that may be shown to
// anyone. They follow the service's name and a colon.
type Problem string

func (p Problem) Error() string { return string(p) }

// Malformed is the problem of a reply that makes no sense.
const Malformed Problem = "its reply is malformed, or the address is that of another service"

// Status is a reply with a failing HTTP status. Its body is left unread, since it may repeat the request.
type Status int

func (s Status) Error() string {
	answer := strings.TrimSpace(fmt.Sprintf("%d %s", int(s), http.StatusText(int(s))))
	if s == http.StatusUnauthorized {
		return "it wants other credentials (" + answer + ")"
	}
	return "it answers " + answer
}

// StatusOf returns the HTTP status behind an error, or 0.
func StatusOf(err error) int {
	status, _ := errors.AsType[Status](err)
	return int(status)
}

// unreachable returns the problem of a request that got no reply.
func (t *transport) unreachable(ctx context.Context, err error) error {
	cause := "the connection broke"
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		cause = fmt.Sprintf("it does not answer within %s", t.Timeout)
	} else if untrusted, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		cause = "its certificate is not trusted (" + untrusted.Err.Error() + ")"
	} else if network, is := errors.AsType[*net.OpError](err); is {
		cause = "it cannot be reached (" + network.Err.Error() + ")"
	}
	return Problem(cause)
}

// maxProblemLength is the most letters of a service's own words that are kept.
const maxProblemLength = 300

// Explain returns the Problem behind an error of a Service's client. Any
// error that this package did not make comes from decoding a reply.
func Explain(err error) Problem {
	problem := Malformed
	if known, is := errors.AsType[Problem](err); is {
		problem = known
	} else if status, is := errors.AsType[Status](err); is {
		problem = Problem(status.Error())
	} else if errors.Is(err, context.Canceled) {
		problem = "the reading was interrupted"
	}
	return problem
}

// SafeQuote returns the service's own words, short and without the credentials.
func (s *Service) SafeQuote(words string) string {
	for _, secret := range s.secrets {
		if secret != "" {
			words = strings.ReplaceAll(words, secret, "…")
		}
	}
	return fmt.Sprintf("%.*s", maxProblemLength, strings.Join(strings.Fields(words), " "))
}
