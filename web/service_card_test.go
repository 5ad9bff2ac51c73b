package web_test

import (
	"net/http"
	"strings"
	"testing"

	"eventbook/contracts"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

func TestAServiceHasACard(t *testing.T) {
	portal := webtest.Start(t, live.Options{FS: contracts.FS()}, web.Options{EmbedOrigins: []web.EmbedOrigin{"https://backstage.example.com"}})
	card := portal.Page("/services/depot/embed?theme=dark")
	card.Has("html[data-theme=dark] h1", "Depot")
	card.Has("[aria-label=Publishes]", "Parcel scanned", "deprecated")
	card.Has("[aria-label='Subscribes to']", "Shipment booked")
	card.Lacks("script, a:not([target=_blank])")
	portal.Get("/services/Depot/embed").RedirectsTo("/services/depot/embed")

	missing := portal.Get("/services/nobody/embed")
	if missing.Status != http.StatusNotFound {
		t.Errorf("an unknown service answers %d", missing.Status)
	}
	for _, answer := range []*webtest.Response{card, missing} {
		if policy := answer.Header.Get("Content-Security-Policy"); !strings.HasSuffix(policy, "frame-ancestors 'self' https://backstage.example.com") {
			t.Errorf("Backstage may not frame a card with the policy %q", policy)
		}
	}
	chromium.Open(t, portal.URL+"/services/depot/embed").CheckAccessibility()
}
