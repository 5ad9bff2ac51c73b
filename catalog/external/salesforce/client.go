// Package salesforce holds the contracts of platform events against the schemas
// that a Salesforce org has for them. It only ever reads.
package salesforce

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/sync/errgroup"

	"eventbook/catalog/external/remote"
)

// apiVersion is that of Spring '24. The compact form of a schema has been there since 43.0.
const apiVersion = "v60.0"

// The limits on what is asked of an org.
const (
	timeout       = 20 * time.Second
	maxReplyBytes = 4 << 20
	perSecond     = 20
	maxConcurrent = 4
)

// Org is an org's My Domain URL, with the consumer key and secret of an app in it.
type Org struct{ URL, ClientID, ClientSecret string }

// Client reads one org.
type Client struct {
	// Address holds no credentials.
	Address     string
	service     *remote.Service
	credentials clientcredentials.Config
}

// NewClient checks an org's settings, and asks nothing of it.
func NewClient(org Org) (*Client, error) {
	address, err := url.Parse(strings.TrimSpace(org.URL))
	if err != nil || address.User != nil || strings.Trim(address.Path, "/") != "" || address.Scheme != "https" && !isLoopback(address.Hostname()) {
		return nil, errors.New("the address must look like https://example.my.salesforce.com")
	}
	id, secret := strings.TrimSpace(org.ClientID), strings.TrimSpace(org.ClientSecret)
	if id == "" || secret == "" {
		return nil, errors.New("it needs a client id and a client secret")
	}
	service, err := remote.Endpoint{URL: org.URL}.Open(remote.Limits{
		Timeout: timeout, ReplyBytes: maxReplyBytes, PerSecond: perSecond, Burst: maxConcurrent,
		Understood: []int{http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound},
	})
	if err != nil {
		return nil, err
	}
	return &Client{Address: service.Address, service: service, credentials: clientcredentials.Config{
		ClientID: id, ClientSecret: secret, TokenURL: service.Address + "/services/oauth2/token", AuthStyle: oauth2.AuthStyleInParams,
	}}, nil
}

// isLoopback reports whether a host is this machine, to which a secret may go without TLS.
func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// State holds what an org has said of each event that was asked for, by API name. It never changes.
type State struct{ events map[string]*liveEvent }

// Read asks for the schemas of some events, at one API call each. Errors are a remote.Problem.
func (c *Client) Read(ctx context.Context, names []string) (*State, error) {
	// Salesforce does not say when a token expires, so each reading gets its own.
	token, err := c.signIn(ctx)
	if err != nil {
		return nil, err
	}
	state := &State{events: map[string]*liveEvent{}}
	var mu sync.Mutex
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(maxConcurrent)
	for _, name := range names {
		group.Go(func() error {
			event, err := c.fetchEvent(running, token, name)
			mu.Lock()
			defer mu.Unlock()
			state.events[name] = event
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, remote.Explain(err)
	}
	return state, nil
}

// signIn runs the client credentials flow. That flow only works at the org's own
// address, so the instance_url of the reply is not needed, and is never followed.
func (c *Client) signIn(ctx context.Context) (token string, err error) {
	granted, err := c.credentials.Token(context.WithValue(ctx, oauth2.HTTPClient, c.service.Client))
	if err == nil {
		return granted.AccessToken, nil
	}
	refusal, refused := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case !refused:
		return "", remote.Explain(err)
	case refusal.ErrorCode == "":
		return "", remote.Explain(remote.Status(refusal.Response.StatusCode))
	}
	words := strings.ReplaceAll(refusal.ErrorCode+": "+refusal.ErrorDescription, c.credentials.ClientSecret, "…")
	return "", remote.Problem("it refuses the client credentials (" + c.service.SafeQuote(words) + ")")
}

// fetchEvent returns an error only for what concerns the whole org, such as its limit on API calls.
func (c *Client) fetchEvent(ctx context.Context, token, name string) (*liveEvent, error) {
	address := fmt.Sprintf("%s/services/data/%s/sobjects/%s/eventSchema?payloadFormat=COMPACT", c.Address, apiVersion, url.PathEscape(name))
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Accept", "application/json")
	res, err := c.service.Client.Do(req)
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	if err != nil {
		return nil, err
	}
	if res.StatusCode == http.StatusOK {
		return parseEvent(body), nil
	}
	code := errorCodeOf(body)
	switch {
	case code == "":
		return nil, remote.Status(res.StatusCode)
	case res.StatusCode == http.StatusNotFound:
		return &liveEvent{absent: true}, nil
	case res.StatusCode == http.StatusBadRequest || strings.HasPrefix(code, "INSUFFICIENT_ACCESS"):
		return &liveEvent{problem: "The org does not give its schema (" + code + ")."}, nil
	}
	return nil, remote.Problem(remote.Status(res.StatusCode).Error() + " (" + code + ")")
}

var errorCodePattern = regexp.MustCompile(`^[A-Z_]{1,80}$`)

// errorCodeOf returns the code in a failing reply of the REST API, or "" for any other reply.
func errorCodeOf(body []byte) string {
	var failures []struct {
		Code string `json:"errorCode"`
	}
	if json.Unmarshal(body, &failures) != nil || len(failures) == 0 {
		return ""
	}
	return errorCodePattern.FindString(failures[0].Code)
}
