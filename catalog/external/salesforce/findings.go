package salesforce

import (
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/external/registry"
)

// Findings returns what is wrong with some links. A draft need not be deployed
// yet, nor a retired event any longer.
func Findings(links []Link, today catalog.Date) (found []lint.ExternalFinding) {
	for _, link := range links {
		if status := link.Event.Status(today); status == catalog.Draft || status == catalog.Retired {
			continue
		}
		at := link.Event.Message.At
		var finding catalog.Finding
		switch link.Verdict {
		case registry.Differs:
			finding = catalog.Warningf(lint.RuleSalesforceDrift, link.Differences[0].Was,
				"%s differs from its schema in the org. %s", link.Name, registry.ListDifferences(link.Differences))
		case registry.Missing:
			finding = catalog.Warningf(lint.RuleSalesforceMissing, at, "%s is not found in the org. %s", link.Name, link.Reason)
		case registry.Uncompared:
			finding = catalog.Finding{
				Rule: lint.RuleSalesforceUncompared, Severity: catalog.Info, Position: at,
				Message: fmt.Sprintf("%s is not compared with the org. %s", link.Name, link.Reason),
			}
		default:
			continue
		}
		found = append(found, lint.ExternalFinding{Finding: finding, Event: link.Event})
	}
	return found
}
