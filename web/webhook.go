package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"hash"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"eventbook/catalog"
)

const (
	webhookPath = "/webhook"
	// maxWebhookBytes holds the largest payload that GitHub sends. A payload is read before
	// its sender is known, so it is hashed as it arrives and only maxKeptWebhookBytes are kept.
	maxWebhookBytes     = 25 << 20
	maxKeptWebhookBytes = 256 << 10
	// maxSignatureAge is how far the time in a signature may lie from now.
	maxSignatureAge = 5 * time.Minute
)

// webhook has sources fetched at once. Its payload only chooses among those that are configured.
func webhook(r *request) (*response, error) {
	secret, req := r.server.WebhookSecret, r.echo.Request()
	if secret == "" {
		return nil, notFound("Webhooks are off. Start the portal with --webhook-secret.")
	}
	signatures, start := newSignatures(req.Header, secret), &prefixBuffer{limit: maxKeptWebhookBytes}
	if err := r.copyBody(io.MultiWriter(signatures.gitHub, signatures.standard, start), bodyLimit{bytes: maxWebhookBytes}); err != nil {
		return nil, err
	}
	if !signatures.valid() && !equalSecrets(req.Header.Get("X-Gitlab-Token"), secret) {
		return nil, httpError{http.StatusUnauthorized, "The signature or token is missing, or is not that of this portal's secret."}
	}
	count := r.server.site.Refresh(repositoriesIn(start.kept)...)
	return plainText("Fetching " + catalog.Count(count, "source") + ".").withStatus(http.StatusAccepted), nil
}

// prefixBuffer keeps the first bytes that are written to it.
type prefixBuffer struct {
	kept  []byte
	limit int
}

func (b *prefixBuffer) Write(p []byte) (int, error) {
	b.kept = append(b.kept, p[:min(len(p), b.limit-len(b.kept))]...)
	return len(p), nil
}

// signatures hashes a body in GitHub's way, and in that of the Standard Webhooks
// specification, which GitLab follows.
type signatures struct {
	header           http.Header
	gitHub, standard hash.Hash
	// hasStandardKey reports that the secret has the form that the specification asks for.
	hasStandardKey bool
}

func newSignatures(header http.Header, secret string) signatures {
	encoded, marked := strings.CutPrefix(secret, "whsec_")
	key, err := base64.StdEncoding.DecodeString(encoded)
	s := signatures{
		header: header, gitHub: hmac.New(sha256.New, []byte(secret)), standard: hmac.New(sha256.New, key),
		hasStandardKey: marked && err == nil && len(key) > 0,
	}
	s.standard.Write([]byte(header.Get("Webhook-Id") + "." + header.Get("Webhook-Timestamp") + "."))
	return s
}

// valid reports whether the request carries either signature of the body that has been written.
func (s signatures) valid() bool {
	if equalSecrets(s.header.Get("X-Hub-Signature-256"), "sha256="+hex.EncodeToString(s.gitHub.Sum(nil))) {
		return true
	}
	seconds, _ := strconv.ParseInt(s.header.Get("Webhook-Timestamp"), 10, 64)
	if !s.hasStandardKey || time.Since(time.Unix(seconds, 0)).Abs() > maxSignatureAge {
		return false
	}
	want := "v1," + base64.StdEncoding.EncodeToString(s.standard.Sum(nil))
	return slices.ContainsFunc(strings.Fields(s.header.Get("Webhook-Signature")), func(given string) bool { return equalSecrets(given, want) })
}

// equalSecrets compares digests, so that its time tells neither the content nor the length of a secret.
func equalSecrets(given, want string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(want))
	return hmac.Equal(a[:], b[:])
}

// repositoriesIn returns the URLs that a payload names. GitHub may send it as a form.
func repositoriesIn(body []byte) []string {
	if !json.Valid(body) {
		form, _ := url.ParseQuery(string(body))
		body = []byte(form.Get("payload"))
	}
	var payload struct {
		Repository struct {
			CloneURL string `json:"clone_url"`
		}
		Project struct {
			CloneURL string `json:"git_http_url"`
		}
	}
	// A payload that cannot be read, or was cut short, names none, and then all sources are fetched.
	_ = json.Unmarshal(body, &payload)
	return []string{payload.Repository.CloneURL, payload.Project.CloneURL}
}
