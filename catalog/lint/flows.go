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

func flowStep(a *audit, step catalog.Step) {
	snapshot, id := a.snapshot(), catalog.Slug(step.Service)
	service := snapshot.Service(id)
	if id != "" && service == nil && snapshot.ServiceAliases[id] == nil {
		a.report(step.At, "The step names the service %q, but the catalog has no such service.", step.Service)
	}
	if step.Event == "" {
		return
	}
	if found := snapshot.Resolve(step.Event, service); len(found) != 1 {
		a.unresolved(step.At, "The step", step.Event, found)
	}
}
