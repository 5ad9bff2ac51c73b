package loadtest

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// CheckNoReaderFails is a fuzz target for whole catalogs. It loads a txtar archive,
// and fails where a reader has panicked, which the loader turns into a finding.
func CheckNoReaderFails(t *testing.T, archive string) {
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Skip("the archive has a name that is no path")
	}
	snapshot := FS(t, files)
	for _, finding := range snapshot.Findings {
		if strings.Contains(finding.Message, "a fault in Eventbook") {
			t.Errorf("%s: %s", finding.Position, finding.Message)
		}
	}
	for _, event := range snapshot.Events {
		if event.Pin() == "" {
			t.Errorf("%s has no pin", event.ID)
		}
	}
}
