package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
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
	// maxWebhookBytes is far above a push's payload. It is read before the sender is known.
	maxWebhookBytes = 5 << 20
	// maxSignatureAge is how far the time in a signature may lie from now.
	maxSignatureAge = 5 * time.Minute
)

// webhook has sources fetched at once. Its payload only chooses among those that are configured.
func webhook(r *request) (*response, error) {
	secret, req := r.server.WebhookSecret, r.echo.Request()
	if secret == "" {
		return nil, notFound("Webhooks are off. Start the portal with --webhook-secret.")
	}
	body, err := io.ReadAll(http.MaxBytesReader(r.echo.Response().Writer, req.Body, maxWebhookBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, httpError{http.StatusRequestEntityTooLarge, "The request's body is too large."}
	} else if err != nil {
		return nil, httpError{http.StatusBadRequest, "The request's body broke off."}
	}
	if !hasValidSignature(req.Header, body, secret) {
		return nil, httpError{http.StatusUnauthorized, "The signature or token is missing, or is not that of this portal's secret."}
	}
	count := r.server.site.Refresh(repositoriesIn(body)...)
	return plainText("Fetching " + catalog.Count(count, "source") + ".").withStatus(http.StatusAccepted), nil
}

// hasValidSignature accepts GitHub's signature, GitLab's signature and GitLab's plain token.
func hasValidSignature(header http.Header, body []byte, secret string) bool {
	return equalSecrets(header.Get("X-Hub-Signature-256"), "sha256="+hex.EncodeToString(hmacSHA256([]byte(secret), "", body))) ||
		signedByStandard(header, body, secret) || equalSecrets(header.Get("X-Gitlab-Token"), secret)
}

// signedByStandard checks a signature of the Standard Webhooks specification, which GitLab follows.
func signedByStandard(header http.Header, body []byte, secret string) bool {
	encoded, marked := strings.CutPrefix(secret, "whsec_")
	key, err := base64.StdEncoding.DecodeString(encoded)
	seconds, _ := strconv.ParseInt(header.Get("Webhook-Timestamp"), 10, 64)
	if !marked || err != nil || len(key) == 0 || time.Since(time.Unix(seconds, 0)).Abs() > maxSignatureAge {
		return false
	}
	want := "v1," + base64.StdEncoding.EncodeToString(hmacSHA256(key, header.Get("Webhook-Id")+"."+header.Get("Webhook-Timestamp")+".", body))
	return slices.ContainsFunc(strings.Fields(header.Get("Webhook-Signature")), func(given string) bool { return equalSecrets(given, want) })
}

func hmacSHA256(key []byte, prefix string, body []byte) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(prefix))
	mac.Write(body)
	return mac.Sum(nil)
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
	// A payload that cannot be read names none, and then all sources are fetched.
	_ = json.Unmarshal(body, &payload)
	return []string{payload.Repository.CloneURL, payload.Project.CloneURL}
}
