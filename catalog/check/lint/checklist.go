package lint

import (
	"slices"

	"eventbook/catalog"
)

// Review is the verdict on one version of an event.
type Review struct {
	// Findings stand, and Waived are set aside. Both are in file order.
	Findings, Waived []Finding
	// Items is the readiness checklist: what is open, gravest first, and then what is done.
	Items []Item
	Score Score
	// Lacks lists what keeps the event from being ready, as in "an owner".
	Lacks []string
}

// Item is one line of a checklist. It holds nothing that only a subscriber can mend.
type Item struct {
	Rule     catalog.Rule
	Title    string
	Severity catalog.Severity
	// Done reports that no finding stands. Waived reports that one is set aside.
	Done, Waived bool
	// Findings say why the item is open, each with its fix.
	Findings []Finding
	// Snippets close the item. A fault that only its author can correct, such
	// as a wrong example, has none.
	Snippets []Snippet

	isOmission bool
}

// Score sums up a checklist.
type Score struct {
	Done, Total int
	// Percent is the share that is done, in which graver items weigh more.
	Percent int
	// Ready reports that a subscriber could build to the event.
	Ready bool
}

// Event reviews one version of an event.
func Event(snapshot *catalog.Snapshot, event *catalog.Event, today catalog.Date) Review {
	s := newCheckContext(snapshot, today)
	r := s.checkEvent(event, newSnippetEditor(snapshot, event))
	var result Review
	all := newFindingSet(s, len(r.notes))
	for _, n := range r.notes {
		all.add(n, event)
	}
	result.Findings, result.Waived = all.results()
	checked := r.result()
	result.Items = s.checklist(nil, event, checked)
	result.Lacks = checked.lacks(result.Items)
	result.Score = scoreOf(result.Items, result.Lacks)
	for i := range result.Items {
		item := &result.Items[i]
		item.Findings = Filter{Rule: item.Rule, Service: event.Service.ID}.Apply(result.Findings)
		for _, n := range r.notes {
			if n.Rule == item.Rule && n.waiver == nil && n.isForOwnerOf(event) {
				item.Snippets = append(item.Snippets, n.snippets...)
			}
		}
		slices.SortStableFunc(item.Snippets, func(a, b Snippet) int { return a.At.Compare(b.At) })
		item.Snippets = slices.Compact(item.Snippets)
	}
	slices.SortStableFunc(result.Items, func(a, b Item) int { return b.urgency() - a.urgency() })
	return result
}

// eventResult is what is kept of the check of one event.
type eventResult struct {
	notes      []*rawFinding
	applicable []catalog.Rule
	// missing and faultyFile are what counts against readiness besides the checklist.
	missing    []string
	faultyFile bool
}

func (r *eventCheck) result() eventResult {
	return eventResult{notes: r.notes, applicable: r.applicable, missing: r.missingBasics(), faultyFile: r.hasFaultyFile()}
}

// isForOwnerOf reports whether a finding is for the event's own service to act on.
func (n *rawFinding) isForOwnerOf(event *catalog.Event) bool {
	return n.service == "" || n.service == event.Service.ID
}

// checklist returns an event's items, without their findings and snippets.
func (s *checkContext) checklist(items []Item, event *catalog.Event, o eventResult) []Item {
	for i := range s.rules {
		rule := &s.rules[i]
		item := Item{Rule: rule.ID, Title: rule.Goal, Severity: rule.Severity, Done: true, isOmission: rule.omission != nil}
		for _, n := range o.notes {
			switch {
			case n.Rule != rule.ID || !n.isForOwnerOf(event):
			case n.waiver != nil:
				item.Waived = true
			case item.Done || weight(n.Severity) > weight(item.Severity):
				item.Done, item.Severity = false, n.Severity
			}
		}
		if !item.Done || item.Waived || slices.Contains(o.applicable, rule.ID) {
			if item.Severity = s.severity(rule.ID, item.Severity); item.Severity != catalog.Off {
				items = append(items, item)
			}
		}
	}
	return items
}

func weight(severity catalog.Severity) int {
	switch severity {
	case catalog.Error:
		return 5
	case catalog.Warning:
		return 2
	default:
		return 1
	}
}

// urgency is 0 for an item that is done.
func (item *Item) urgency() int {
	if item.Done {
		return 0
	}
	return weight(item.Severity)
}

func scoreOf(items []Item, lacks []string) Score {
	score := Score{Total: len(items), Percent: 100, Ready: len(lacks) == 0}
	open, total := 0, 0
	for _, item := range items {
		open, total = open+item.urgency(), total+weight(item.Severity)
		if item.Done {
			score.Done++
		}
	}
	if total > 0 {
		score.Percent = 100 * (total - open) / total
	}
	return score
}
