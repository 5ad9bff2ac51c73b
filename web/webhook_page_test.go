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
