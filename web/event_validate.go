package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"eventbook/catalog"
	"eventbook/catalog/payload"
	"eventbook/web/view/event/eventpage"
)

// maxPosted is the size in bytes of the largest request body that is checked.
const maxPosted = 8 << 20

// validateJSON checks the body as it is, whatever type it claims to have.
func validateJSON(r *request, event *catalog.Event) (*response, error) {
	verdict, err := r.validateBody(event, func(body []byte) []byte { return body })
	if err != nil {
		return nil, err
	}
	res, err := jsonResponse(verdict)
	if err != nil {
		return nil, err
	}
	return res.noStore(), nil
}

// validatePage answers the paste box. It never shows what was pasted.
func validatePage(r *request, event *catalog.Event) (*response, error) {
	verdict, err := r.validateBody(event, func(body []byte) []byte {
		// A form that cannot be read has no payload, which is reported as such.
		form, _ := url.ParseQuery(string(body))
		return []byte(form.Get("payload"))
	})
	refusal, refused := errors.AsType[httpError](err)
	if err != nil && !refused {
		return nil, err
	}
	res, err := r.page(eventpage.VerdictPage(r.portal, event, verdict, refusal.message))
	if err != nil {
		return nil, err
	}
	return res.withStatus(max(refusal.status, http.StatusOK)).noStore(), nil
}

// backToEvent answers someone who opens the address of a verdict again.
func backToEvent(r *request, event *catalog.Event) (*response, error) {
	return r.redirect(event.Path())
}

// validateBody checks the payloads that extract finds in the request's body.
func (r *request) validateBody(event *catalog.Event, extract func([]byte) []byte) (none payload.Verdict, err error) {
	checker, err := payload.New(event)
	if err != nil {
		return none, httpError{http.StatusUnprocessableEntity, err.Error() + "."}
	}
	body, err := io.ReadAll(http.MaxBytesReader(r.echo.Response(), r.echo.Request().Body, maxPosted))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return none, httpError{http.StatusRequestEntityTooLarge,
			fmt.Sprintf("The request is larger than the limit of %d MiB. The command eventbook validate takes any amount.", maxPosted>>20)}
	} else if err != nil {
		return none, httpError{http.StatusBadRequest, "The request ended before its body did."}
	}
	verdict, err := checker.CheckAll(r.context(), bytes.NewReader(extract(body)))
	if err == nil && verdict.Checked == 0 {
		return none, httpError{http.StatusBadRequest, verdict.Sentence()}
	}
	return verdict, err
}
