package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"eventbook/web/auth"
	"eventbook/web/view"
	"eventbook/web/view/account"
)

const (
	signInPath    = "/auth/sign-in"
	startPath     = "/auth/start"
	signOutPath   = "/auth/sign-out"
	signedOutPath = "/auth/signed-out"
)

func signInRoutes() []route {
	return []route{
		{path: signInPath, handle: signInPage, noCache: true, access: public},
		{path: startPath, handle: startSignIn, noCache: true, access: public},
		{path: auth.CallbackPath, handle: finishSignIn, noCache: true, access: public},
		{path: signOutPath, handle: signOut, method: http.MethodPost, access: public},
		{path: signedOutPath, handle: signedOutPage, noCache: true, access: public},
	}
}

// toSignIn leads to the host of the base URL, which is where the provider's
// answer will look for its cookie. A browser stops at a page on the way, since
// only a script can see the fragment of the link.
func (r *request) toSignIn() *response {
	link, query := r.path, r.query()
	if query.Has(auth.FeedParameter) {
		query.Del(auth.FeedParameter)
		link += "?" + query.Encode()
	} else if raw := r.echo.QueryString(); raw != "" {
		link += "?" + raw
	}
	path := startPath
	if strings.Contains(r.echo.Request().Header.Get("Accept"), "text/html") {
		path = signInPath
	}
	return signInRedirect(auth.Redirect{Location: r.server.origin + r.server.root + withNextParam(path, link)}, http.StatusFound)
}

func withNextParam(path, link string) string { return path + "?next=" + url.QueryEscape(link) }

// The values of accountParam. A link that has one was chosen by a person, and not followed by a redirect.
const (
	accountParam = "account"
	sameAccount  = "same"
	otherAccount = "other"
)

// signInChoices returns the links that sign in and then lead to a link.
func (r *request) signInChoices(link string) account.Choices {
	start := func(choice string) string {
		return r.portal.URL(startPath) + "?" + url.Values{accountParam: {choice}, "next": {link}}.Encode()
	}
	return account.Choices{Same: start(sameAccount), Other: start(otherAccount)}
}

func signInPage(r *request) (*response, error) {
	if auth.SignedOut(r.echo.Request()) {
		return signedOutPage(r)
	}
	return r.personalPage(account.SignInPage(r.portal.URL(withNextParam(startPath, r.query().Get("next")))))
}

func startSignIn(r *request) (*response, error) {
	link, choice := r.query().Get("next"), r.query().Get(accountParam)
	if choice == "" && auth.SignedOut(r.echo.Request()) {
		return signInRedirect(auth.Redirect{Location: r.portal.URL(withNextParam(signInPath, link))}, http.StatusFound), nil
	}
	step, err := r.server.Guard.StartSignIn(r.context(), link, choice == otherAccount)
	if err != nil {
		return r.signInFailed(err, auth.Redirect{ReturnLink: link})
	}
	return signInRedirect(step, http.StatusFound), nil
}

func finishSignIn(r *request) (*response, error) {
	step, err := r.server.Guard.FinishSignIn(r.echo.Request())
	if err != nil {
		return r.signInFailed(err, step)
	}
	return signInRedirect(step, http.StatusFound), nil
}

// signInFailed offers another try as a link, since a redirect could go round for ever.
func (r *request) signInFailed(err error, again auth.Redirect) (*response, error) {
	r.server.Logger.Warn("sign-in failed", "error", err)
	status, message := http.StatusBadGateway, "The sign-in provider is not answering as it should. The server's log has the details."
	var causes []string
	switch refusal, refused := errors.AsType[*auth.Refusal](err); {
	case errors.Is(err, auth.ErrExpired):
		status, message = http.StatusBadRequest, "This sign-in took too long, or the browser did not keep its cookie."
	case errors.Is(err, auth.ErrDeclined):
		status, message = http.StatusForbidden, "The sign-in was cancelled, or the provider refused it."
	case refused && refusal.UserInfoErr != nil:
		message = "The provider's UserInfo endpoint failed, and its ID token alone does not admit " + refusal.Name + ". The server's log has the details."
		causes = refusal.Causes
	case refused:
		status, message = http.StatusForbidden, "This portal does not admit "+refusal.Name+". Use another account, or ask whoever runs it for access."
		causes = refusal.Causes
	}
	return r.personalPage(account.SignInFailedPage(status, message, causes, r.signInChoices(again.ReturnLink)), again.Cookies...)
}

func signOut(r *request) (*response, error) {
	step := auth.Redirect{Location: r.portal.URL(signedOutPath), Cookies: r.server.Guard.SignOut()}
	return signInRedirect(step, http.StatusSeeOther), nil
}

func signedOutPage(r *request) (*response, error) {
	return r.personalPage(account.SignedOutPage(r.signInChoices(cmp.Or(r.query().Get("next"), "/"))))
}

// personalPage renders a page that depends on the browser's cookies, and may set some.
func (r *request) personalPage(page view.Page, cookies ...*http.Cookie) (*response, error) {
	res, err := r.page(page)
	if err != nil {
		return nil, err
	}
	return res.withCookies(cookies...), nil
}

func signInRedirect(step auth.Redirect, status int) *response {
	res := plainText(http.StatusText(status)).withStatus(status)
	res.header.Set("Location", step.Location)
	return res.withCookies(step.Cookies...)
}

// withCookies marks an answer that no cache may keep, the browser's included.
func (res *response) withCookies(cookies ...*http.Cookie) *response {
	res.header.Set("Cache-Control", "no-store")
	for _, cookie := range cookies {
		res.header.Add("Set-Cookie", cookie.String())
	}
	return res
}
