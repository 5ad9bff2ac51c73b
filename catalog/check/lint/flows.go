package lint

import "eventbook/catalog"

func flowRules() []Rule {
	return []Rule{{
		ID: "unknown-flow-step", Severity: catalog.Error, Goal: "The steps of its flows exist", reportsAbsence: true,
		Reason: "A step of a flow names an event or a service that is not in the catalog, or a name that several events have.",
		Fix:    "Name the event as `service/event`. Write a step that is no event as `{step: ...}`.",
		flow: func(a *ruleRun, flow *catalog.Flow) {
			for _, step := range flow.Steps {
				checkFlowStep(a, step)
			}
		},
	}}
}

// Flow returns the findings in a flow's file, without waiting for a check of every event.
func Flow(snapshot *catalog.Snapshot, flow *catalog.Flow, today catalog.Date) []Finding {
	a := &ruleRun{scope: newCheckContext(snapshot, today)}
	for _, finding := range snapshot.Findings {
		if finding.File == flow.At.File {
			a.add(finding)
		}
	}
	a.runRules(func(rule *Rule) {
		if rule.flow != nil {
			rule.flow(a, flow)
		}
	})
	all := newFindingSet(a.scope, len(a.notes))
	for _, n := range a.notes {
		all.add(n, nil)
	}
	findings, _ := all.results()
	return findings
}

func checkFlowStep(a *ruleRun, step catalog.Step) {
	service, found := a.snapshot().ResolveStep(step)
	if service == nil && catalog.Slug(step.Service) != "" {
		a.report(step.At, "The step names the service %q, but the catalog has no such service.", step.Service)
	}
	if step.Event != "" && len(found) != 1 {
		a.reportUnresolved(step.At, "The step", step.Event, found)
	}
}
