package lint

import "eventbook/catalog"

// The rules under which package design reports.
const (
	RuleSimilarEvent      catalog.Rule = "similar-event"
	RuleFieldTypeConflict catalog.Rule = "field-type-conflict"
	RuleConvention        catalog.Rule = "convention"
)

// IsDesignRule reports whether a rule is one of those above.
func IsDesignRule(rule catalog.Rule) bool {
	return rule == RuleSimilarEvent || rule == RuleFieldTypeConflict || rule == RuleConvention
}

func designRules() []Rule {
	return []Rule{{
		ID: RuleSimilarEvent, Severity: catalog.Warning, Goal: "It repeats no other event",
		Reason: "In a review: a new event is like one that the catalog has, by name, meaning and fields. Two events for one fact drift apart, and subscribers pick the wrong one.",
		Fix:    "Reuse or extend the existing event. If the two are different facts, waive this rule under the new event's `x-contract` and say how they differ.",
	}, {
		ID: RuleFieldTypeConflict, Severity: catalog.Warning, Goal: "Its new fields agree with the catalog",
		Reason: "In a review: a new field has another type than its name mostly has elsewhere, or spells out a shared type again. Subscribers must then convert between events.",
		Fix:    "Use the usual type or refer to the shared one. If the field means something else, give it another name.",
	}, {
		ID: RuleConvention, Severity: catalog.Warning, Goal: "It follows the house rules",
		Reason: "In a review: a new event, channel or field is not named as `conventions` in `eventbook.yaml` asks, or a new event lacks a required header. Once subscribers have built to a name, it cannot change.",
		Fix:    "Use the name, or add the header, that the finding gives.",
	}}
}
