package lint

import (
	"testing"

	"eventbook/catalog/load/loadtest"
)

func TestAFlowAloneHasTheFindingsOfAWholeCheck(t *testing.T) {
	const flow = " --\n---\nowner: nobody\nflow: [gone, {step: Wait, goto: none}]\n---\nSee [this](gone.md).\n"
	snapshot := loadtest.Snapshot(t, "-- a.md"+flow+"-- b.md"+flow)
	alone, whole := Flow(snapshot, snapshot.Flows[0], today), check(t, snapshot).Findings
	if len(alone) != 4 || lines(alone) != lines(whole[:4]) {
		t.Errorf("alone:\n%s\nin the whole:\n%s", lines(alone), lines(whole))
	}
}
