package lint

import (
	"fmt"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/memo"
	"eventbook/catalog/support/textutil"
)

// checkContext is what all checks of one snapshot on one day share.
type checkContext struct {
	snapshot *catalog.Snapshot
	today    catalog.Date
	rules    []Rule
	byID     map[catalog.Rule]Rule
	// answers holds what many events ask for.
	answers           memo.Map[any, any]
	unreadableSources memo.Value[[]string]
}

func newCheckContext(snapshot *catalog.Snapshot, today catalog.Date) *checkContext {
	return &checkContext{snapshot: snapshot, today: today, rules: Rules(), byID: Index()}
}

// severity returns a rule's configured severity, or else the one given.
func (s *checkContext) severity(rule catalog.Rule, given catalog.Severity) catalog.Severity {
	if set, ok := s.snapshot.Config.Rules[rule]; ok {
		return set.Value
	}
	return given
}

// once computes the answer for a key at most once in one check.
func once[T any](s *checkContext, key any, compute func() T) T {
	return s.answers.Get(key, func() any { return compute() }).(T)
}

// rawFinding is a finding as a rule reports it. It points into no snapshot, so that
// it can outlive one.
type rawFinding struct {
	catalog.Finding
	// cause, where set, merges findings at one position, whatever they say.
	cause string
	// service is the id of the service that must act, if not the event's own.
	service string
	// field is the path of the field that it is about, for waivers.
	field   string
	waivers []catalog.Waiver
	waiver  *catalog.Waiver
	// items, where set, are the separate faults that the message lists. To mend some of them brings no new finding.
	items []string
	// isOmission and setting are as in Finding.
	isOmission bool
	setting    string
	// snippets are only made for a checklist, but hasSnippet is always set.
	snippets   []Snippet
	hasSnippet bool
}

func (n *rawFinding) withFix(format string, args ...any) *rawFinding {
	n.Fix = fmt.Sprintf(format, args...)
	return n
}

// suggest offers the known name that a mistyped one is nearest to, and returns it.
func (n *rawFinding) suggest(name string, known []string) string {
	near := catalog.NearestName(name, known)
	if near != "" {
		n.Message += " Did you mean " + near + "?"
	}
	return near
}

// withCause names the cause of a finding whose words differ from event to event,
// such as a fault in a block that they all inherit.
func (n *rawFinding) withCause(cause string) *rawFinding {
	n.cause = cause
	return n
}

// withItems names the separate faults that the finding lists.
func (n *rawFinding) withItems(items []string) *rawFinding {
	n.items = items
	return n
}

// warnIf lowers an error to a warning where the fault is not certain.
func (n *rawFinding) warnIf(doubt bool) *rawFinding {
	if doubt {
		n.Severity = catalog.Warning
	}
	return n
}

// forField says which field the finding is about. The row may be nil.
func (n *rawFinding) forField(row *catalog.Row) *rawFinding {
	if row != nil {
		n.field = row.Path
	}
	if row != nil && row.Contract != nil {
		n.waivers = slices.Concat(row.Contract.Waivers, n.waivers)
	}
	return n
}

// forService makes the finding a service's own.
func (n *rawFinding) forService(service *catalog.Service) {
	n.service, n.waivers = service.ID, service.Contract.Waivers
}

// forSubscriber makes the finding a subscriber's, which the publisher cannot waive.
func (n *rawFinding) forSubscriber(party catalog.Party) *rawFinding {
	n.forService(party.Service)
	n.waivers = slices.Concat(party.Use.Consumer.Waivers, n.waivers)
	return n
}

// ruleRun collects the findings of rules as they run.
type ruleRun struct {
	scope *checkContext
	rule  *Rule
	notes []*rawFinding
	// waivers are those that cover every finding.
	waivers []catalog.Waiver
	// asked lists what the rules have read beyond the event that they check.
	asked []*question
}

// report records a finding of the running rule.
func (a *ruleRun) report(at catalog.Position, format string, args ...any) *rawFinding {
	return a.add(catalog.Finding{Rule: a.rule.ID, Severity: a.rule.Severity, Position: at, Message: fmt.Sprintf(format, args...)})
}

// add records a finding that another package made.
func (a *ruleRun) add(finding catalog.Finding) *rawFinding {
	n := &rawFinding{Finding: finding, waivers: a.waivers}
	a.notes = append(a.notes, n)
	return n
}

// runRules runs a check for every rule that is not turned off, and applies waivers.
func (a *ruleRun) runRules(check func(*Rule)) {
	for i := range a.scope.rules {
		if a.rule = &a.scope.rules[i]; a.scope.severity(a.rule.ID, "") != catalog.Off {
			earlier := len(a.notes)
			check(a.rule)
			a.dropUnprovenAbsences(earlier)
		}
	}
	for _, n := range a.notes {
		n.waiver, n.waivers = catalog.FindWaiver(withReasons(n.waivers), n.Rule, n.field), nil
	}
}

// maxListed is the most names that one message spells out.
const maxListed = 5

// listNames returns names as in "a, b and c", or "a, b, c, d, e and 7 more".
func listNames(names []string) string { return textutil.Enumerate(names, maxListed) }
