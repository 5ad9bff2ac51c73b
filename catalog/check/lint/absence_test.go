package lint

import (
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func TestNothingIsCalledAbsentWhileASourceIsMissing(t *testing.T) {
	for severity, want := range map[catalog.Severity]int{catalog.Error: 0, catalog.Warning: 1} {
		snapshot := loadtest.Snapshot(t, fines("", "BookReturned: {name: BookReturned}"))
		// A source that is only stale has a warning.
		snapshot.Findings.Add(catalog.Finding{Rule: catalog.RuleSource, Severity: severity, Position: catalog.Position{File: catalog.ConfigFile}})
		if found := (Filter{Rule: "never-published"}).Apply(check(t, snapshot).Findings); len(found) != want {
			t.Errorf("with the %s of a source, got:\n%s", severity, lines(found))
		}
	}
}
