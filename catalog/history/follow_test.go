package history_test

import (
	"testing"

	"eventbook/catalog/source/git/gittest"
)

func TestDeletingAnotherDocumentOfItsServiceChangesAnEvent(t *testing.T) {
	document := func(file, contentType string) string {
		return "-- " + file + " --\nasyncapi: 2.6.0\ninfo: {title: Yard API, version: 1.0.0}\n" +
			"channels: {gates: {subscribe: {message: {name: GateOpenedIntegrationEvent, contentType: " + contentType + ", payload: " + fields("gate") + "}}}}\n"
	}
	repo := gittest.New(t, `-- services/Yard/index.md --
---
{id: Yard, version: 1.0.0, sends: [{id: GateOpenedEvent}], specifications: {asyncapiPath: asyncapi.yaml}}
---
-- services/Yard/events/GateOpenedEvent/index.md --
---
{id: GateOpenedEvent, version: 1.0.0}
---
`+document("services/Yard/asyncapi.yaml", "application/json")+document("inputs/yard.yaml", "text/plain"))
	repo.Git("rm", "-q", "inputs/yard.yaml")
	repo.Commit("Tidy")
	wantChangelog(t, repo.Dir, "yard/gate-opened-event", "Tidy: edited yard/gate-opened-event@1.0.0", "Start: added yard/gate-opened-event@1.0.0")
}
