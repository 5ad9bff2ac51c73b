// Package remote talks to services that may be slow or down. It limits what is
// asked and read, sends credentials nowhere else, and keeps them out of errors.
package remote

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// Endpoint is a service as an operator names it. URL may hold a user and a password.
type Endpoint struct {
	URL, User, Password, Token string
}

// Limits bound what is asked of a service, and what is taken from it.
type Limits struct {
	Timeout    time.Duration
	ReplyBytes int64
	// PerSecond is the rate of requests, and Burst how many may come at once.
	PerSecond, Burst int
	// Understood lists the failing statuses whose replies the caller wants to read.
	Understood []int
}

// Service is a client for one endpoint.
type Service struct {
	// Address holds no credentials, and so can be shown.
	Address string
	Client  *http.Client
	secrets []string
}

// Open checks the endpoint, and asks nothing of it. No error repeats any part of it.
func (e Endpoint) Open(limits Limits) (*Service, error) {
	address, err := url.Parse(strings.TrimSpace(e.URL))
	// An @ anywhere else comes from a password with a slash, and would be shown.
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" ||
		address.RawQuery != "" || address.Fragment != "" || strings.Contains(address.Path, "@") {
		return nil, errors.New("the address must look like https://example.com:8081, with no query, and with any password in it percent-encoded")
	}
	password, _ := address.User.Password()
	user, password, token := cmp.Or(e.User, address.User.Username()), cmp.Or(e.Password, password), strings.TrimSpace(e.Token)
	address.User = nil

	var scheme, credential string
	switch {
	case token != "" && user+password != "":
		return nil, errors.New("give a user and a password, or a token, but not both")
	case password != "" && user == "":
		return nil, errors.New("a password needs a user")
	case token != "":
		scheme, credential = "Bearer ", token
	case user != "":
		scheme, credential = "Basic ", base64.StdEncoding.EncodeToString([]byte(user+":"+password))
	}
	return &Service{
		Address: strings.TrimRight(address.String(), "/"),
		secrets: []string{credential, password},
		Client: &http.Client{Transport: &transport{
			Limits: limits, origin: address, authorization: scheme + credential,
			pace: rate.NewLimiter(rate.Limit(limits.PerSecond), limits.Burst), next: pooledTransport(limits.Burst),
		}},
	}, nil
}

func pooledTransport(connections int) http.RoundTripper {
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.MaxIdleConnsPerHost = connections
	return t
}
