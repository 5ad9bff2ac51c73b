package registry

import (
	"cmp"
	"fmt"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/lint"
)

// maxListedDifferences is how many differences a finding spells out.
const maxListedDifferences = 5

// Findings returns what is wrong with some links. A draft need not be
// registered yet, nor a retired event any longer.
func Findings(links []Link, today catalog.Date) (found []lint.ExternalFinding) {
	for _, link := range links {
		if status := link.Event.Status(today); status != catalog.Draft && status != catalog.Retired {
			for _, finding := range link.findings() {
				found = append(found, lint.ExternalFinding{Finding: finding, Event: link.Event})
			}
		}
	}
	return found
}

func (l *Link) findings() (found catalog.Findings) {
	name, at := l.Event.Name(), l.Event.Message.At
	switch l.Verdict {
	case Differs, Behind:
		found.Add(catalog.Warningf(lint.RuleRegistryDrift, cmp.Or(l.Differences[0].Was, at), "%s", l.driftMessage()))
	case Missing:
		found.Add(catalog.Warningf(lint.RuleRegistryMissing, cmp.Or(l.Event.Contract.RegistrySubject.Position(), at),
			"%s is not registered under %s. %s", name, l.Name, l.Reason))
	case Uncompared:
		found.Add(catalog.Finding{Rule: lint.RuleRegistryUncompared, Severity: catalog.Info, Position: at,
			Message: fmt.Sprintf("%s is not compared with %s. %s", name, cmp.Or(l.Name, "the registry"), l.Reason)})
	}
	switch promise := l.Event.Contract.Compatibility; {
	case l.Latest != nil && l.Subject.Mode == "" && promise != nil && promise.Value != "none":
		found.Add(catalog.Finding{Rule: lint.RuleRegistryUncompared, Severity: catalog.Info, Position: promise.At,
			Message: fmt.Sprintf("The promised compatibility is not compared with %s. The registry does not give the subject's mode.", l.Name)})
	case l.ModeTooLax():
		found.Add(catalog.Warningf(lint.RuleRegistryMode, promise.At,
			"The contract promises the compatibility %s, but the mode of the subject %s is %s.", promise.Value, l.Name, l.Subject.Mode))
	}
	return found
}

func (l *Link) driftMessage() string {
	text := fmt.Sprintf("%s differs from version %d of %s (schema id %d).", l.Event.Name(), l.Latest.Number, l.Name, l.Latest.ID)
	if l.Match != nil {
		text = fmt.Sprintf("%s is documented as version %d of %s, but the latest is version %d (schema id %d).",
			l.Event.Name(), l.Match.Number, l.Name, l.Latest.Number, l.Latest.ID)
	}
	return text + " " + ListDifferences(l.Differences)
}

// ListDifferences spells out the first few differences, and counts the rest.
func ListDifferences(differences []change.Change) string {
	var sentences []string
	for _, difference := range differences[:min(len(differences), maxListedDifferences)] {
		sentences = append(sentences, difference.Message)
	}
	if more := len(differences) - maxListedDifferences; more > 0 {
		sentences = append(sentences, "And "+catalog.Count(more, "more difference")+".")
	}
	return strings.Join(sentences, " ")
}

// ModeTooLax reports whether the subject's mode accepts changes that the contract rules out.
func (l *Link) ModeTooLax() bool {
	return l.Subject != nil && l.Subject.Mode != "" && !change.Covers(l.Subject.Mode, l.Event.Contract.Compatibility.Get())
}
