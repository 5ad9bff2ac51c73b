package contracts_test

import (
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
	page, err := os.ReadFile("../docs/contracts.md")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, block := range namedBlock.FindAllSubmatch(page, -1) {
		files[string(block[1])] = &fstest.MapFile{Data: block[2]}
	}
	if fences := strings.Count(string(page), "\n```"); fences != 2*len(files) {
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
		if !strings.Contains(string(page), "| `"+key+"`") {
			t.Errorf("the guide's tables lack the key %s", key)
		}
	}
}
