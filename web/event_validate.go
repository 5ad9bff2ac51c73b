package web

import (
	"bytes"
	"errors"
	"net/http"
	"net/url"

	"eventbook/catalog"
	"eventbook/catalog/payload"
	"eventbook/web/view/event/eventpage"
)

// payloadLimit bounds what one request may have checked.
var payloadLimit = bodyLimit{bytes: 8 << 20, hint: "The command eventbook validate takes any amount."}

// validateJSON checks the body as it is, whatever type it claims to have.
func validateJSON(r *request, event *catalog.Event) (*response, error) {
	verdict, err := r.validateBody(event, r.body)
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
	// A form that cannot be read has no payload, which is reported as such.
	form, _ := url.ParseQuery(string(r.body))
	verdict, err := r.validateBody(event, []byte(form.Get("payload")))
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

// validateBody checks the payloads in a body.
func (r *request) validateBody(event *catalog.Event, body []byte) (none payload.Verdict, err error) {
	checker, err := payload.New(event)
	if err != nil {
		return none, httpError{http.StatusUnprocessableEntity, err.Error() + "."}
	}
	verdict, err := checker.CheckAll(r.context(), bytes.NewReader(body))
	if err == nil && verdict.Checked == 0 {
		return none, httpError{http.StatusBadRequest, verdict.Sentence()}
	}
	return verdict, err
}
