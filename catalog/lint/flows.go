package lint

import "eventbook/catalog"

func flowRules() []Rule {
	return []Rule{{
		ID: "unknown-flow-step", Severity: catalog.Error, Goal: "The steps of its flows exist",
		Reason: "A step of a flow names an event or a service that is not in the catalog, or a name that several events have.",
		Fix:    "Name the event as `service/event`. Write a step that is no event as `{step: ...}`.",
		catalog: func(a *audit) {
			for _, flow := range a.snapshot().Flows {
				for _, step := range flow.Steps {
					flowStep(a, step)
				}
			}
		},
	}}
}

// Flow returns the findings in a flow's file, without waiting for a review of every event.
func Flow(snapshot *catalog.Snapshot, flow *catalog.Flow, today catalog.Date) []Finding {
	s := newScope(snapshot, today)
	all := newLedger(s)
	for _, n := range s.auditCatalog() {
		if n.File == flow.At.File {
			all.enter(n, nil)
		}
	}
	findings, _ := all.close()
	return findings
}

func flowStep(a *audit, step catalog.Step) {
	service, found := a.snapshot().Referents(step)
	if service == nil && catalog.Slug(step.Service) != "" {
		a.report(step.At, "The step names the service %q, but the catalog has no such service.", step.Service)
	}
	if step.Event != "" && len(found) != 1 {
		a.unresolved(step.At, "The step", step.Event, found)
	}
}
