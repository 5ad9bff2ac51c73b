package bare_test

import (
	"testing"

	"eventbook/catalog/load/loadtest"
)

func TestRefsMapAnImportOfAvroIDL(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- eventbook.yaml --
refs: {./built/: lib}
-- kilns/fired.avdl --
namespace pottery; import idl "./built/heat.avdl"; record KilnFired { Heat heat; }
-- lib/heat.avdl --
namespace pottery; record Heat { int degrees; }
`)
	if len(snapshot.Events) != 1 || snapshot.Events[0].Fields().Find("heat.degrees") == nil {
		t.Errorf("got %v and the findings %v, want KilnFired with the imported record", snapshot.Events, snapshot.Findings)
	}
}
