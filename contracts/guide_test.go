package contracts_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/load/loadtest"
)

// namedBlock matches a block of code whose fence names the file that it is.
var namedBlock = regexp.MustCompile("(?ms)^```\\w+ title=\"([^\"]+)\"\n(.*?)^```$")

// TestTheGuideToWritingIsRight loads the files that the guide shows as one catalog.
func TestTheGuideToWritingIsRight(t *testing.T) {
	page, files := filesInGuide(t, "../docs/contracts.md")
	if fences := strings.Count(page, "\n```"); fences != 2*len(files) {
		t.Errorf("of %d blocks, only %d name their file", fences/2, len(files))
	}
	snapshot := loadtest.FS(t, files)
	report, err := new(lint.Checker).Check(t.Context(), snapshot, "2027-01-02")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		if f.Severity != catalog.Info {
			t.Errorf("%s: %s", f.Position, f.Message)
		}
	}
	returned := snapshot.Event("loans/book-returned")
	if returned == nil || len(returned.Subscribers) != 1 || len(returned.Examples) != 1 || returned.Manual == nil ||
		report.Scores[returned].Percent != 100 || len(snapshot.Flows) != 1 || snapshot.Event("loans/hold-placed") == nil {
		t.Errorf("the files do not give what the guide says: %+v", report.Findings)
	}
	for key := range (contract.Reader{}).BlockKeys(&catalog.Contract{}) {
		if !strings.Contains(page, "| `"+key+"`") {
			t.Errorf("the guide's tables lack the key %s", key)
		}
	}
}

func TestTheGuideToConfigurationIsRight(t *testing.T) {
	_, files := filesInGuide(t, "../docs/configuration.md")
	snapshot := loadtest.FS(t, files)
	fired := snapshot.Event("pottery/kiln-fired")
	if fired == nil || len(snapshot.Findings) > 0 {
		t.Fatalf("the example gives %d events, and the findings %v", len(snapshot.Events), snapshot.Findings)
	}
	got := fmt.Sprint(fired.Addresses(), "; ", fired.Owner.Name, "; ", fired.Subscribers[0].Service.Title, "; ",
		fired.Contract.Delivery.Get(), "; ", catalog.PeriodText(fired.Contract.Retention.Period.Get()))
	if want := "kiln.fired; Kiln crew; Glazing line; at-least-once; 7 days"; got != want {
		t.Errorf("the example gives %q, want %q", got, want)
	}
}

// filesInGuide returns a page of the manual, and the files that its code blocks name.
func filesInGuide(t *testing.T, name string) (string, fstest.MapFS) {
	t.Helper()
	page, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, block := range namedBlock.FindAllSubmatch(page, -1) {
		files[string(block[1])] = &fstest.MapFile{Data: block[2]}
	}
	return string(page), files
}
