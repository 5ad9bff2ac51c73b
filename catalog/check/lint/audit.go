package lint

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
)

// scope is what all checks of one snapshot on one day share.
type scope struct {
	snapshot *catalog.Snapshot
	today    catalog.Date
	rules    []Rule
	byID     map[catalog.Rule]Rule
	// memo holds answers that many events ask for.
	memo sync.Map
}

func newScope(snapshot *catalog.Snapshot, today catalog.Date) *scope {
	return &scope{snapshot: snapshot, today: today, rules: Rules(), byID: Index()}
}

// severity returns a rule's configured severity, or else the one given.
func (s *scope) severity(rule catalog.Rule, given catalog.Severity) catalog.Severity {
	if set, ok := s.snapshot.Config.Rules[rule]; ok {
		return set.Value
	}
	return given
}

// once computes the answer for a key at most once in a scope.
func once[T any](s *scope, key any, compute func() T) T {
	answer, _ := s.memo.LoadOrStore(key, sync.OnceValue(compute))
	return answer.(func() T)()
}

// note is a finding as a rule reports it. It points into no snapshot, so that
// it can outlive one.
type note struct {
	catalog.Finding
	// cause, where set, makes notes at one position one finding, whatever they say.
	cause string
	// service is the id of the service that must act, if not the event's own.
	service string
	// field is the path of the field that it is about, for waivers.
	field   string
	waivers []catalog.Waiver
	waiver  *catalog.Waiver
	// snippets are only made for a checklist.
	snippets []Snippet
}

func (n *note) fix(format string, args ...any) *note {
	n.Fix = fmt.Sprintf(format, args...)
	return n
}

// suggest offers the known name that a mistyped one is nearest to, and returns it.
func (n *note) suggest(name string, known []string) string {
	near := catalog.Nearest(name, known)
	if near != "" {
		n.Message += " Did you mean " + near + "?"
	}
	return near
}

// because names the cause of a note whose words differ from event to event,
// such as a fault in a block that they all inherit.
func (n *note) because(cause string) *note {
	n.cause = cause
	return n
}

// doubtful lowers an error to a warning where the fault is not certain.
func (n *note) doubtful(doubt bool) *note {
	if doubt {
		n.Severity = catalog.Warning
	}
	return n
}

// on says which field the note is about. The row may be nil.
func (n *note) on(row *catalog.Row) *note {
	if row != nil {
		n.field = row.Path
	}
	if row != nil && row.Contract != nil {
		n.waivers = slices.Concat(row.Contract.Waivers, n.waivers)
	}
	return n
}

// in makes the note a service's own.
func (n *note) in(service *catalog.Service) {
	n.service, n.waivers = service.ID, service.Contract.Waivers
}

// by makes the note a subscriber's, which the publisher cannot waive.
func (n *note) by(party catalog.Party) *note {
	n.in(party.Service)
	n.waivers = slices.Concat(party.Use.Consumer.Waivers, n.waivers)
	return n
}

// audit collects the notes of rules as they run.
type audit struct {
	scope *scope
	rule  *Rule
	notes []*note
	// waivers are those that cover every note.
	waivers []catalog.Waiver
	// looked reports that a rule looked at the catalog as a whole.
	looked bool
}

// snapshot returns the catalog. What was found with its help is never reused.
func (a *audit) snapshot() *catalog.Snapshot {
	a.looked = true
	return a.scope.snapshot
}

// report notes a finding of the running rule.
func (a *audit) report(at catalog.Position, format string, args ...any) *note {
	return a.adopt(catalog.Finding{Rule: a.rule.ID, Severity: a.rule.Severity, Position: at, Message: fmt.Sprintf(format, args...)})
}

// adopt notes a finding that another package made.
func (a *audit) adopt(finding catalog.Finding) *note {
	n := &note{Finding: finding, waivers: a.waivers}
	a.notes = append(a.notes, n)
	return n
}

// each runs a check for every rule that is not turned off, and applies waivers.
func (a *audit) each(check func(*Rule)) {
	for i := range a.scope.rules {
		if a.rule = &a.scope.rules[i]; a.scope.severity(a.rule.ID, "") != catalog.Off {
			check(a.rule)
		}
	}
	for _, n := range a.notes {
		n.waiver, n.waivers = catalog.Waiving(n.waivers, n.Rule, n.field), nil
	}
}

// maxListed is the most names that one message spells out.
const maxListed = 5

// listed returns names as in "a, b and c", or "a, b, c, d, e and 7 more".
func listed(names []string) string {
	if len(names) > maxListed+1 {
		names = append(slices.Clone(names[:maxListed]), fmt.Sprintf("%d more", len(names)-maxListed))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
