package web_test

import (
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestEveryViewOfAWebhookHasItsSecurityAndMissesNoServer(t *testing.T) {
	portal := webtest.Serve(t, `-- api.yaml --
openapi: 3.1.0
info: {title: Lifts, version: 1.0.0}
webhooks: {stopped: {post: {security: [{signature: []}]}}}
components: {securitySchemes: {signature: {type: apiKey, in: header, name: X-Lift-Signature}}}
`, web.Options{})
	for _, path := range []string{"/events/lifts/stopped", "/events/lifts/stopped.md", "/api/v1/events/lifts/stopped"} {
		body := portal.Get(path).Body
		if !strings.Contains(body, "X-Lift-Signature") || strings.Contains(body, "address not stated") || strings.Contains(body, " server.") {
			t.Errorf("%s says:\n%s", path, body)
		}
	}
}

func TestAWebhookShowsWhatASubscriberAnswers(t *testing.T) {
	portal := webtest.Serve(t, `-- api.yaml --
openapi: 3.1.0
info: {title: Lifts, version: 1.0.0}
webhooks:
  stopped:
    post:
      requestBody: {content: {application/json: {schema: {properties: {liftId: {type: string}}}}}}
      responses:
        '200':
          description: Any other answer makes us send it again.
          content:
            application/json:
              schema: {required: [verdict], properties: {verdict: {const: heard}}}
              example: {verdict: heard}
        '410': {$ref: '#/components/responses/Gone'}
        '500': {$ref: '#/components/responses/Missing'}
  started:
    post:
      responses: {'200': {description: The lift., content: {application/json: {schema: {type: object}}}}}
components: {responses: {Gone: {description: Ends the subscription., content: {text/plain: {}}}}}
`, web.Options{})
	page := portal.Page("/events/lifts/stopped")
	page.Has("main", "Any other answer makes us send it again.", "Ends the subscription.", "with a body of type text/plain",
		"#/components/responses/Missing, which could not be read")
	page.Has("#response-200-verdict", "always", "only heard")
	sayInEveryView(t, portal, "/events/lifts/stopped", "send it again", "verdict", "Ends the subscription.")
	// This response stands for the payload, and so is no answer.
	portal.Page("/events/lifts/started").Lacks("#response")
}

func TestAnEventOfABatchSaysWhereItIsInTheRequest(t *testing.T) {
	portal := webtest.Serve(t, `-- api.yaml --
openapi: 3.1.0
info: {title: Lifts, version: 1.0.0}
webhooks:
  callback:
    post:
      requestBody:
        content:
          application/json:
            schema:
              required: [resort, events]
              properties:
                resort: {type: string, description: Who sends it.}
                events: {type: array, maxItems: 50, items: {$ref: '#/components/schemas/Event'}}
components:
  schemas:
    Event:
      required: [kind]
      properties: {kind: {type: string}}
      discriminator: {propertyName: kind, mapping: {stopped: StoppedEvent, started: StartedEvent}}
    StoppedEvent: {allOf: [{$ref: '#/components/schemas/Event'}, {properties: {cause: {type: string}}}]}
    StartedEvent: {allOf: [{$ref: '#/components/schemas/Event'}, {properties: {speed: {type: number}}}]}
`, web.Options{})
	page := portal.Page("/events/lifts/stopped")
	page.Has("main", "A request carries a list of events in events, and the payload is one item of it. In this event, kind is stopped.",
		`"kind": "stopped"`)
	page.Has("#body-resort", "always", "Who sends it.")
	page.Has("#body-events", "max items 50")
	portal.Page("/events/lifts/stopped/build").Has(".notice", "the payload is one item of it")
	page.Lacks(`[id^="body-events."]`)
	sayInEveryView(t, portal, "/events/lifts/stopped", "Who sends it.")
}
