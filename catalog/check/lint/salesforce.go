package lint

import "eventbook/catalog"

// The rules under which the comparison with a Salesforce org reports.
const (
	RuleSalesforceDrift      catalog.Rule = "salesforce-drift"
	RuleSalesforceMissing    catalog.Rule = "salesforce-missing"
	RuleSalesforceUncompared catalog.Rule = "salesforce-uncompared"
)

func salesforceRules() []Rule {
	return []Rule{{
		ID: RuleSalesforceDrift, Severity: catalog.Warning, Goal: "Its fields are those in the org",
		Reason: "With `--salesforce`: the org's platform event has other fields than its contract. An administrator can change them with no commit.",
		Fix:    "Retrieve the event from the org and commit it, or deploy the contract's fields.",
	}, {
		ID: RuleSalesforceMissing, Severity: catalog.Warning, Goal: "It is deployed to the org",
		Reason: "With `--salesforce`: the org has no platform event of this name, or does not show it to the app's user.",
		Fix:    "Deploy the event, and let the app's user read it. Until then, give it the status `draft`.",
	}, {
		ID: RuleSalesforceUncompared, Severity: catalog.Info, Goal: "Its fields can be compared with the org",
		Reason: "With `--salesforce`: the contract's schema or the org's cannot be read, so drift would go unnoticed.",
		Fix:    "Give the fields their API names, such as `Level__c`, and let the app's user read the event.",
	}}
}
