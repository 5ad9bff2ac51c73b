package lint

import "eventbook/catalog"

// The rules under which package registry reports.
const (
	RuleRegistryDrift      catalog.Rule = "registry-drift"
	RuleRegistryMissing    catalog.Rule = "registry-missing"
	RuleRegistryMode       catalog.Rule = "registry-compatibility"
	RuleRegistryUncompared catalog.Rule = "registry-uncompared"
)

func registryRules() []Rule {
	return []Rule{{
		ID: RuleRegistryDrift, Severity: catalog.Warning, Goal: "Its schema is the registered one",
		Reason: "With `--registry`: the latest registered schema is not the documented one, so records may not look as the page says.",
		Fix:    "Bring the contract up to date, or register its schema.",
	}, {
		ID: RuleRegistryMissing, Severity: catalog.Warning, Goal: "Its schema is registered",
		Reason: "With `--registry`: an event travels on Kafka or names a subject, and the registry has no schema for it.",
		Fix:    "Register the schema, or set `registrySubject` under `x-contract`. If its records carry no schema id, waive this rule.",
	}, {
		ID: RuleRegistryMode, Severity: catalog.Warning, Goal: "The registry enforces its compatibility",
		Reason: "With `--registry`: the subject's compatibility mode accepts changes that the contract's `compatibility` rules out.",
		Fix:    "Set the subject's mode to the promised one, or promise less.",
	}, {
		ID: RuleRegistryUncompared, Severity: catalog.Info, Goal: "Its schema can be compared with the registry",
		Reason: "With `--registry`: the subject is not known, may not be read, or holds nothing that can be compared, so drift would go unnoticed.",
		Fix:    "Set `registrySubject` under `x-contract`, and let the registry's account read it.",
	}}
}
