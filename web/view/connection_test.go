package view_test

import (
	"testing"

	"eventbook/catalog"
	"eventbook/web/view"
)

func TestAServersSummaryRepeatsNeitherItsProtocolNorItsHost(t *testing.T) {
	for name, want := range map[string]string{"live": "mqtt · live", "MQTT": "mqtt", "bus.example.com": "mqtt"} {
		if got := view.ServerSummary(&catalog.Server{Name: name, Protocol: "mqtt", Host: "bus.example.com"}); got != want {
			t.Errorf("the server %s reads %q, want %q", name, got, want)
		}
	}
}
