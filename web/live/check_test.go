package live

import (
	"context"
	"errors"
	"testing"

	"eventbook/catalog/check/lint"
	"eventbook/catalog/load/loadtest"
	"eventbook/contracts"
)

func TestReportWaitsForIndexAndSurvivesCancellation(t *testing.T) {
	const today, tomorrow = "2027-01-15", "2027-01-16"
	indexed := make(chan struct{})
	edition := &Edition{Snapshot: loadtest.FS(t, contracts.FS()), reports: reportCache{checker: new(lint.Checker), after: indexed}}
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	if report, err := edition.Report(impatient, today); report != nil || !errors.Is(err, context.Canceled) {
		t.Fatalf("before search is ready: %v, %v", report, err)
	}
	close(indexed)
	first, err := edition.Report(t.Context(), today)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := edition.Report(t.Context(), today); again != first {
		t.Error("one day was checked twice")
	}
	if next, _ := edition.Report(t.Context(), tomorrow); next == first {
		t.Error("a new day was not checked")
	}
}
