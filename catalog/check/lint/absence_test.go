package lint

import (
	"strings"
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

func TestAMissingPublisherMayBeAReversedAsyncAPI2(t *testing.T) {
	gates := func(key string) string {
		return "-- gates.yaml --\nasyncapi: 2.6.0\ninfo: {title: Gates, version: 1.0.0}\nchannels: {gates: {" + key + ": {message: {name: GateOpened}}}}\n"
	}
	for archive, want := range map[string]bool{
		gates("publish"): true,
		gates("subscribe") + "-- eventbook.yaml --\npublishMeansSend: [gates.yaml]\n": false,
		fines("", "BookReturned: {name: BookReturned}"):                               false,
	} {
		found := (Filter{Rule: "never-published"}).Apply(check(t, loadtest.Snapshot(t, archive)).Findings)
		if len(found) != 1 || strings.Contains(found[0].Fix, "publishMeansSend") != want {
			t.Errorf("for\n%s\ngot %v", archive, found)
		}
	}
}
