package web_test

import (
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

const wordyDocument = `-- asyncapi.yaml --
asyncapi: 3.0.0
info:
  title: Yard
  version: 1.0.0
channels:
  gates:
    address: gates
    x-region: north
    messages: {opened: {$ref: '#/components/messages/opened'}}
    bindings:
      ws:
        query:
          type: object
          required: [lane]
          properties:
            lane: {type: integer, description: The lane to follow.}
operations:
  send: {action: send, channel: {$ref: '#/channels/gates'}, x-region: south, x-rate: 5}
components:
  messages:
    opened:
      x-advice: Prefer the [scanner](https://example.com/scanner).
      x-contract: {delivery: at-least-once}
      payload: {type: object}
`

func TestAnEventShowsTheExtensionsOfItsMessageChannelAndOperation(t *testing.T) {
	portal := webtest.Serve(t, wordyDocument, web.Options{})
	if got, want := portal.Page("/events/yard/opened").Text(".annotations li"), "x-advice Prefer the scanner. x-region north x-rate 5"; got != want {
		t.Errorf("the other keys are %q, want %q", got, want)
	}
	sayInEveryView(t, portal, "/events/yard/opened", "x-advice", "north", "x-rate")
}

func TestABindingShowsTheFieldsOfItsSchema(t *testing.T) {
	portal := webtest.Serve(t, wordyDocument, web.Options{})
	for _, path := range []string{"/events/yard/opened", "/channels/gates"} {
		portal.Page(path).Has(".settings", "query.lane", "integer, required: The lane to follow.")
	}
}

func TestEventCatalogFrontMatterWithNoPlaceOfItsOwnIsShown(t *testing.T) {
	portal := webtest.Serve(t, `-- events/GateOpened/index.mdx --
---
id: GateOpened
version: 1.0.0
owners: [yard, customs]
channels: [{id: gates, parameters: {side: north}}]
sensitivity: high
sidebar: {badge: New}
---
A gate has opened.
-- services/Yard/index.mdx --
---
id: Yard
version: 1.0.0
owners: [yard, customs]
language: Go
sends: [{id: GateOpened}]
styles: {icon: Gate}
---
`, web.Options{})
	event := portal.Page("/events/yard/gate-opened")
	want := `owners ["yard","customs"] channels [{"id":"gates","parameters":{"side":"north"}}] sensitivity high`
	if got := event.Text(".annotations li"); got != want {
		t.Errorf("the other keys are %q, want %q", got, want)
	}
	if body := portal.Get("/api/v1/events/yard/gate-opened").Body; strings.Contains(body, "## Details") {
		t.Errorf("the event's text is pinned, but has a table: %s", body)
	}
	if got, want := portal.Page("/services/yard").Text(".prose td"), "Owners yard, customs Language Go"; got != want {
		t.Errorf("the service's details are %q, want %q", got, want)
	}
}
