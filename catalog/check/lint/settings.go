package lint

import (
	"maps"
	"slices"

	"eventbook/catalog"
)

func settingRules() []Rule {
	return []Rule{{
		ID: "unknown-rule", Severity: catalog.Warning, Goal: "Its waivers name known rules",
		Reason: "A waiver, or `rules` in `eventbook.yaml`, names a rule that does not exist, and so has no effect.",
		Fix:    "Use the id that `eventbook check` prints with the finding.",
		event:  checkWaivedRules, catalog: checkConfiguredRules,
	}, {
		ID: catalog.RuleBreakingChange, Severity: catalog.Error, Goal: "Its changes break no subscriber",
		Reason: "Compared with a base revision, a change can break a subscriber.",
		Fix:    "Publish it as a new major version beside the old one, or deprecate first and wait for the sunset.",
	}, {
		ID: catalog.RuleMeaningChange, Severity: catalog.Error, Goal: "Its meaning has not changed",
		Reason: "Compared with a base revision, an event has the same shape and another meaning. No subscriber's code will notice.",
		Fix:    "Publish it as a new major version. If only the wording changed, waive this rule and say so.",
	}}
}

// unknownRule reports an id that is no rule's, with the nearest that is.
func unknownRule(a *ruleRun, id catalog.Rule, at catalog.Position) (n *rawFinding, near string) {
	if _, known := a.scope.byID[id]; known {
		return nil, ""
	}
	var ids []string
	for _, rule := range a.scope.rules {
		ids = append(ids, string(rule.ID))
	}
	n = a.report(at, "There is no rule %q.", id)
	return n, n.suggest(string(id), ids)
}

func checkWaivedRules(r *eventCheck) {
	waivers := slices.Clip(r.Contract.Waivers)
	for _, row := range r.rows() {
		if row.Contract != nil {
			waivers = append(waivers, row.Contract.Waivers...)
		}
	}
	for _, waiver := range waivers {
		if n, near := unknownRule(&r.ruleRun, waiver.Rule, waiver.At); n != nil {
			r.offerValue(n, waiver.At, string(waiver.Rule), near)
		}
	}
	for _, party := range r.Subscribers() {
		for _, waiver := range party.Use.Consumer.Waivers {
			if n, _ := unknownRule(&r.ruleRun, waiver.Rule, waiver.At); n != nil {
				n.forSubscriber(party)
			}
		}
	}
}

func checkConfiguredRules(a *ruleRun) {
	configured := a.snapshot().Config.Rules
	for _, id := range slices.Sorted(maps.Keys(configured)) {
		unknownRule(a, id, configured[id].At)
	}
	for _, service := range a.snapshot().Services {
		for _, waiver := range service.Contract.Waivers {
			if n, _ := unknownRule(a, waiver.Rule, waiver.At); n != nil {
				n.forService(service)
			}
		}
	}
}
