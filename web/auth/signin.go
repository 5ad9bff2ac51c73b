package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// CallbackPath is where the provider sends people back to, below the base URL.
const CallbackPath = "/auth/callback"

const (
	// attemptLifetime is how long a person may take at the provider.
	attemptLifetime = 30 * time.Minute
	// stateLifetime is longer, so that a tab left overnight still knows its link.
	stateLifetime = 7 * 24 * time.Hour
	// maxLinkBytes keeps the state within what providers and proxies take in a URL.
	maxLinkBytes = 2000
)

var (
	// ErrExpired means that this browser did not start the sign-in, or did so too long ago.
	ErrExpired = errors.New("the sign-in has expired, or was started in another browser")
	// ErrDeclined means that the provider did not sign the person in.
	ErrDeclined = errors.New("the provider declined")
)

// signInAttempt is one sign-in. It travels sealed in the state parameter, and the
// browser holds its PKCE verifier in a cookie of its own. So tabs do not
// overwrite each other, and a hundred of them still fit in a Cookie header.
type signInAttempt struct {
	Nonce     string `json:"nonce"`
	Challenge string `json:"challenge"`
	// Link is bytes so that JSON does not spell each & with six characters.
	Link []byte `json:"link"`
}

func (a signInAttempt) cookieName() string { return "eventbook_" + a.Nonce[:8] }

// Redirect is where a browser goes next, and the cookies that it is to set.
type Redirect struct {
	Location string
	Cookies  []*http.Cookie
	// ReturnLink is set by FinishSignIn. It is Location as StartSignIn takes it, for another try.
	ReturnLink string
}

// StartSignIn leads to the provider. The link, a path below the base URL with
// its query and fragment, is where the person ends up. With otherAccount, the
// provider is asked not to reuse the account that it remembers.
func (g *Guard) StartSignIn(ctx context.Context, link string, otherAccount bool) (Redirect, error) {
	client, err := g.client(ctx)
	if err != nil {
		return Redirect{}, err
	}
	verifier := oauth2.GenerateVerifier()
	a := signInAttempt{Nonce: rand.Text(), Challenge: oauth2.S256ChallengeFromVerifier(verifier), Link: []byte(safeReturnLink(link))}
	state, err := g.attempts.seal(a)
	options := []oauth2.AuthCodeOption{oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(verifier)}
	if otherAccount {
		options = append(options, oauth2.SetAuthURLParam("prompt", client.accountPrompt))
	}
	return Redirect{
		Location: client.oauth.AuthCodeURL(state, options...),
		Cookies:  []*http.Cookie{g.cookie(a.cookieName(), CallbackPath, verifier, attemptLifetime)},
	}, err
}

// FinishSignIn takes the provider's answer. Even with an error, the step leads
// to the link that was opened, from where the person can try again.
func (g *Guard) FinishSignIn(r *http.Request) (Redirect, error) {
	var a signInAttempt
	if !g.attempts.open(r.URL.Query().Get("state"), &a) {
		return Redirect{Location: g.origin + g.root + "/", ReturnLink: "/"}, ErrExpired
	}
	step := Redirect{
		Location: g.origin + g.root + string(a.Link), ReturnLink: string(a.Link),
		Cookies: []*http.Cookie{g.expiredCookie(a.cookieName(), CallbackPath)},
	}
	session, err := g.completeSignIn(r, a)
	if err == nil {
		step.Cookies = append(step.Cookies, g.cookie(sessionCookie, "", session, g.sessions.lifetime))
		if SignedOut(r) {
			step.Cookies = append(step.Cookies, g.expiredCookie(signedOutCookie, ""))
		}
	} else if errors.Is(err, ErrExpired) && g.callerFromSession(r).Level == Account {
		// Another tab has signed in meanwhile, or this is the back button.
		err = nil
	}
	return step, err
}

func (g *Guard) completeSignIn(r *http.Request, a signInAttempt) (session string, err error) {
	verifier, err := r.Cookie(a.cookieName())
	if err != nil || oauth2.S256ChallengeFromVerifier(verifier.Value) != a.Challenge {
		return "", ErrExpired
	}
	query := r.URL.Query()
	if query.Has("error") {
		return "", fmt.Errorf("%w: %.64q", ErrDeclined, query.Get("error"))
	}
	client, err := g.client(r.Context())
	if err != nil {
		return "", err
	}
	person, err := client.exchangeCode(r.Context(), &g.config.OIDC, query.Get("code"), verifier.Value, a.Nonce)
	if err != nil {
		return "", err
	}
	return g.sessions.seal(person)
}

// safeReturnLink returns a link that stays below the base URL once it is appended
// to it. One that could leave gives the home page, and one too long its bare path.
func safeReturnLink(link string) string {
	path := link[:strings.IndexAny(link+"?", "?#")]
	if len(link) > maxLinkBytes {
		link = path
	}
	plain, err := url.PathUnescape(path)
	if err != nil || len(link) > maxLinkBytes || strings.ContainsFunc(link, unicode.IsControl) ||
		!strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.Contains(path, `\`) ||
		slices.Contains(strings.Split(strings.TrimSpace(plain), "/"), "..") {
		return "/"
	}
	return link
}
