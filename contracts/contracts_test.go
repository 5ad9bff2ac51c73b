package contracts_test

import (
	"io/fs"
	"os"
	"path"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/load/loadtest"
	"eventbook/contracts"
)

func TestEveryFileIsEmbedded(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) != ".go" {
			_, err = fs.Stat(contracts.FS(), name)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestOnlyTheDraftHasFindings(t *testing.T) {
	const today = "2027-01-02"
	snapshot := loadtest.FS(t, contracts.FS())
	report, err := new(lint.Checker).Check(t.Context(), snapshot, today)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		if f.Severity != catalog.Info || len(f.Events) != 1 || f.Events[0].Status(today) != catalog.Draft {
			t.Errorf("%s: %s", f.Position, f.Message)
		}
	}
	formats := map[catalog.Format]bool{}
	for _, event := range snapshot.Events {
		formats[event.Format()] = true
	}
	if booked := snapshot.Event("booking/shipment-booked"); len(formats) != 3 || len(booked.Versions) != 2 || len(booked.Versions[1].Subscribers) != 1 {
		t.Errorf("the sample shows the formats %v, and %d versions of a booking", formats, len(booked.Versions))
	}
}
