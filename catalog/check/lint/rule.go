// Package lint reviews a catalog against one table of rules. It adds to what
// the readers found, applies configured severities and waivers, and says for
// each event what is left to do before others can build to it.
package lint

import (
	"slices"

	"eventbook/catalog"
)

// Rule is one kind of finding.
type Rule struct {
	ID catalog.Rule
	// Severity is the default. A rule may report a doubtful case as less.
	Severity catalog.Severity
	// Goal is what holds when the rule finds nothing: its line in a checklist.
	Goal string
	// Reason says what is reported and why it matters, and Fix what to do.
	Reason, Fix string

	// reportsAbsence marks a rule which reports that the catalog has no such thing.
	reportsAbsence bool
	// omission is set for advice that is said only once where nearly every event needs it.
	omission *omission

	// event checks one version of an event, flow one flow, and catalog all else.
	// A rule that has none of them is reported by another package.
	event   func(*eventCheck)
	flow    func(*ruleRun, *catalog.Flow)
	catalog func(*ruleRun)
}

// Rules returns every rule, in the order of a checklist.
func Rules() []Rule {
	return slices.Concat(
		readerRules(), ownerRules(), promiseRules(), referenceRules(), timeRules(), retentionRules(),
		lifecycleRules(), versionRules(), subscriberRules(), fieldRules(), exampleRules(),
		envelopeRules(), privacyRules(), nameRules(), manualRules(), flowRules(), registryRules(), salesforceRules(), designRules(), settingRules(),
	)
}

// Index returns the rules by their ids.
func Index() map[catalog.Rule]Rule {
	index := map[catalog.Rule]Rule{}
	for _, rule := range Rules() {
		index[rule.ID] = rule
	}
	return index
}
