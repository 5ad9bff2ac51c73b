package synthetic_test

import (
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/cmd/bench/synthetic"
)

func TestEveryFormatGivesTheEventsAskedForWithoutFindings(t *testing.T) {
	const events = 30
	for _, format := range synthetic.Formats() {
		t.Run(string(format), func(t *testing.T) {
			snapshot := loadtest.FS(t, synthetic.Shape{Events: events, PerService: 10, Seed: 1, Format: format}.Files())
			if len(snapshot.Events) != events {
				t.Errorf("got %d events, want %d", len(snapshot.Events), events)
			}
			for _, finding := range snapshot.Findings {
				t.Errorf("%s: %s", finding.File, finding.Message)
			}
			for _, event := range snapshot.Events {
				if event.Message.Payload == nil || len(event.Message.Payload.Root().Fields) == 0 {
					t.Errorf("%s has no fields", event.ID)
				}
			}
		})
	}
}
