package lint

import "eventbook/catalog"

func flowRules() []Rule {
	return []Rule{{
		ID: "unknown-flow-step", Severity: catalog.Error, Goal: "The steps of its flows exist",
		Reason: "A step of a flow names an event or a service that is not in the catalog, or a name that several events have.",
		Fix:    "Name the event as `service/event`. Write a step that is no event as `{step: ...}`.",
		flow: func(a *audit, flow *catalog.Flow) {
			for _, step := range flow.Steps {
				flowStep(a, step)
			}
		},
	}}
}

// Flow returns the findings in a flow's file, without waiting for a review of every event.
func Flow(snapshot *catalog.Snapshot, flow *catalog.Flow, today catalog.Date) []Finding {
	a := &audit{scope: newScope(snapshot, today)}
	for _, finding := range snapshot.Findings {
		if finding.File == flow.At.File {
			a.adopt(finding)
		}
	}
	a.each(func(rule *Rule) {
		if rule.flow != nil {
			rule.flow(a, flow)
		}
	})
	all := newLedger(a.scope, len(a.notes))
	for _, n := range a.notes {
		all.enter(n, nil)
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
