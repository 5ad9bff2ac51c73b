package web

import (
	"bytes"
	"context"
	"errors"
	"net/http"

	"eventbook/catalog"
	"eventbook/catalog/payload"
	"eventbook/web/view/event/eventpage"
)

// payloadLimit bounds what one request may have checked.
var payloadLimit = bodyLimit{bytes: 8 << 20, hint: "The command eventbook validate takes any amount."}

func validateJSON(r *request, event *catalog.Event) (*response, error) {
	input, err := r.submissionFromAPI()
	if err != nil {
		return nil, err
	}
	verdict, err := r.validate(event, input)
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
	var verdict payload.Verdict
	input, err := r.submissionFromForm()
	if err == nil {
		verdict, err = r.validate(event, input)
	}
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

// validate checks the messages of a submission.
func (r *request) validate(event *catalog.Event, input submission) (none payload.Verdict, err error) {
	// The checker may outlast the request by a moment, so it must not use r.
	edition := r.edition
	options := payload.Options{Encoding: input.encoding, History: func(ctx context.Context) ([]*catalog.Event, error) {
		ctx, cancel := context.WithTimeout(ctx, longWait)
		defer cancel()
		past, err := edition.EventHistory(ctx, event.ID)
		if err != nil {
			return nil, errors.New("it is still being read, or git has failed")
		}
		return past.States(ctx)
	}}
	if client := r.server.Running.Registry(); client != nil {
		options.Registry = client.MatchID
	}
	checker, err := payload.NewWith(event, options)
	if err != nil {
		return none, httpError{http.StatusUnprocessableEntity, err.Error() + "."}
	}
	verdict, err := checker.CheckAll(r.context(), bytes.NewReader(input.content))
	if err == nil && verdict.Checked == 0 {
		return none, httpError{http.StatusBadRequest, verdict.Sentence()}
	}
	return verdict, err
}
