package report

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/lint"
)

// annotations returns as findings the changes that a forge should show beside their lines.
func (r Result) annotations() (findings []lint.Finding) {
	if r.Changes == nil {
		return nil
	}
	rules := lint.Index()
	for _, cause := range r.Changes.Causes() {
		f := catalog.Finding{Rule: cause.Rule(), Severity: catalog.Error, Position: cause.At}
		switch {
		case cause.Fails:
			f.Fix = strings.TrimSpace(cause.Why + " " + rules[f.Rule].Fix)
		case cause.Exemption == change.Configured:
			f.Severity, f.Fix = catalog.Warning, rules[f.Rule].Fix
		case cause.Kind == change.DataSchemaKept:
			f.Rule, f.Severity, f.Fix = catalog.RuleMeaningChange, catalog.Warning, "Give the new payload a dataschema of its own."
		default:
			continue
		}
		f.Message = cause.Message
		if events := firstFew(eventsOf(cause), StripControl); len(events) > 0 {
			f.Message = strings.Join(events, ", ") + ": " + f.Message
		}
		if len(cause.Subscribers) > 0 {
			f.Message += " It hits " + strings.Join(firstFew(cause.Subscribers, hitText(StripControl)), "; ") + "."
		}
		findings = append(findings, lint.Finding{Finding: f})
	}
	return findings
}
