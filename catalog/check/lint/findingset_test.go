package lint

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func TestAFaultOnManyLinesIsCounted(t *testing.T) {
	var file strings.Builder
	file.WriteString("-- port.yaml --\nasyncapi: 2.6.0\ninfo: {title: Port, version: 1.0.0}\nchannels:\n")
	for i := range 100 {
		fmt.Fprintf(&file, "  c%d: {subscribe: {message: {name: Docked%d, summery: a, titel: b}}}\n", i, i)
	}
	report := check(t, loadtest.Snapshot(t, file.String()))
	found := Filter{Rule: catalog.RuleStructure}.Apply(report.Findings)
	last := found[len(found)-1]
	if len(found) != MaxFindingsPerRule+1 || last.Line != 29 || len(last.Events) != 75 || !strings.Contains(last.Message, "has 149 more findings") {
		t.Errorf("%d findings, the last for %d events: %+v", len(found), len(last.Events), last.Finding)
	}
	if advice := (Filter{Rule: "no-meaning"}).Apply(report.Findings); len(advice) != 1 || len(advice[0].Events) != 100 {
		t.Errorf("want one piece of advice for all events, got:\n%s", lines(advice))
	}
	if report.Total.Ready != 0 {
		t.Errorf("%d events are ready", report.Total.Ready)
	}
}
