package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"eventbook/web/auth"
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

func signInPage(r *request) (*response, error) {
	return r.page(account.SignInPage(r.portal.URL(withNextParam(startPath, r.query().Get("next")))))
}

func startSignIn(r *request) (*response, error) {
	link := r.query().Get("next")
	step, err := r.server.Guard.StartSignIn(r.context(), link)
	if err != nil {
		return r.signInFailed(err, auth.Redirect{Location: r.portal.URL(withNextParam(startPath, link))})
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

// signInFailed offers the step as a link: a redirect could go round for ever.
func (r *request) signInFailed(cause error, again auth.Redirect) (*response, error) {
	r.server.Logger.Warn("sign-in failed", "error", cause)
	status, message := http.StatusBadGateway, "The sign-in provider is not answering as it should. The server's log has the details."
	switch {
	case errors.Is(cause, auth.ErrExpired):
		status, message = http.StatusBadRequest, "This sign-in took too long, or the browser did not keep its cookie."
	case errors.Is(cause, auth.ErrDeclined):
		status, message = http.StatusForbidden, "The sign-in was cancelled, or the provider refused it."
	case errors.Is(cause, auth.ErrNotAllowed):
		status, message = http.StatusForbidden, "Ask whoever runs this portal for access: "+cause.Error()+"."
	}
	res, err := r.page(account.SignInFailedPage(status, message, again.Location))
	if err != nil {
		return nil, err
	}
	return res.withCookies(again.Cookies...), nil
}

// signOut ends at a page of its own, since any other would sign the person in again.
func signOut(r *request) (*response, error) {
	step := auth.Redirect{Location: r.portal.URL(signedOutPath), Cookies: []*http.Cookie{r.server.Guard.SignOut()}}
	return signInRedirect(step, http.StatusSeeOther), nil
}

func signedOutPage(r *request) (*response, error) {
	return r.page(account.SignedOutPage(r.portal.URL("/")))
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
