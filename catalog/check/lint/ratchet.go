package lint

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// CheckChange is Check for a change. The report's Findings are those that the
// change brings, and its Existing ones are the rest.
//
// The baseline is judged by the change's own severities. To raise a rule
// therefore brings no finding, and holds every later change to it.
func (c *Checker) CheckChange(ctx context.Context, snapshot *catalog.Snapshot, baseline Baseline, today catalog.Date) (*Report, error) {
	now, err := c.run(ctx, snapshot, snapshot.Events, today)
	if err != nil {
		return nil, err
	}
	before, err := c.run(ctx, withRules(baseline.Snapshot, snapshot.Config.Rules), baseline.Snapshot.Events, today)
	if err != nil {
		return nil, err
	}
	brought, existing := baseline.split(before, now)
	report, reach := now.scoredReport()
	report.Findings, report.Waived = brought.results()
	standing, waived := existing.results()
	report.Findings, report.Existing = now.sayOnce(report.Findings, reach), now.sayOnce(standing, reach)
	report.Waived = mergeFindings(report.Waived, waived)
	report.tally()
	return report, ctx.Err()
}

// BroughtErrors returns the errors among the Findings of CheckChange. It checks only
// the services in which an event may differ, and so is quick enough for a page.
func BroughtErrors(ctx context.Context, snapshot *catalog.Snapshot, baseline Baseline, today catalog.Date) ([]Finding, error) {
	touched := map[string]bool{}
	for _, latest := range snapshot.Events {
		for _, event := range latest.Versions {
			switch earlier := baseline.earlierOf(event); {
			case earlier == nil:
				touched[event.Service.ID] = true
			// What a subscriber states, and what a deprecation names, is not part of the event's own revision.
			case earlier.Revision != event.Revision || askParties.answer(earlier) != askParties.answer(event) || event.Contract.Deprecation.ReplacedBy != nil:
				touched[event.Service.ID], touched[earlier.Service.ID] = true, true
			}
		}
	}
	check := func(side *catalog.Snapshot) (*checkRun, error) {
		events := slices.DeleteFunc(slices.Clone(side.Events), func(e *catalog.Event) bool { return !touched[e.Service.ID] })
		return new(Checker).run(ctx, side, events, today)
	}
	now, err := check(snapshot)
	if err != nil {
		return nil, err
	}
	before, err := check(withRules(baseline.Snapshot, snapshot.Config.Rules))
	if err != nil {
		return nil, err
	}
	brought, _ := baseline.split(before, now)
	standing, _ := brought.results()
	return Filter{Severity: catalog.Error}.Apply(standing), nil
}

// split tells the findings that a change brings from those that were there.
func (b Baseline) split(before, now *checkRun) (brought, existing *findingSet) {
	isOld := b.oldFindings(before, now)
	// A finding that many events share is old if it was there for any of them.
	brought, existing = newFindingSet(now.checkContext, 0), newFindingSet(now.checkContext, len(isOld))
	now.addTo(existing, func(n *rawFinding, event *catalog.Event) bool { return isOld[occurrence{n, event}] })
	now.addTo(brought, func(n *rawFinding, event *catalog.Event) bool {
		if isOld[occurrence{n, event}] {
			return false
		}
		_, shared := existing.index[n.key()]
		return !shared
	})
	return brought, existing
}

// occurrence is a raw finding about an event, which is nil for one about the catalog.
type occurrence struct {
	finding *rawFinding
	event   *catalog.Event
}

// oldFindings marks the findings of a change that its baseline had too.
func (b Baseline) oldFindings(before, now *checkRun) map[occurrence]bool {
	earlierFindings := make(map[*catalog.Event][]*rawFinding, len(before.events))
	for i, event := range before.events {
		earlierFindings[event] = before.results[i].notes
	}
	isOld := map[occurrence]bool{}
	mark := func(findings []*rawFinding, event *catalog.Event) {
		for _, n := range findings {
			// Whatever the change did to a file that still cannot be read is unchecked.
			if !n.HidesFile() || !b.Edited(n.File) || n.Rule == catalog.RuleSyntax && isParsed(now.snapshot, n.File) {
				isOld[occurrence{n, event}] = true
			}
		}
	}
	for i, event := range now.events {
		earlier, findings := b.earlierOf(event), now.results[i].notes
		if !slices.Equal(findings, earlierFindings[earlier]) {
			findings = inBoth(earlierFindings[earlier], findings, eventIdentity(earlier), eventIdentity(event))
		}
		mark(findings, event)
	}
	mark(inBoth(before.others, now.others, catalogIdentity(now.snapshot), catalogIdentity(before.snapshot)), nil)
	return isOld
}

// isParsed reports whether a file has been read in spite of its faults, as one with a repeated key is.
func isParsed(snapshot *catalog.Snapshot, name string) bool {
	files, ok := snapshot.Files.(parsedFiles)
	if !ok {
		return false
	}
	file, _ := files.Parsed(name)
	return file != nil && file.Root != nil
}

// faultID is what stays the same of a fault when lines move, or its event gets another name or version.
type faultID struct {
	rule          catalog.Rule
	severity      catalog.Severity
	waived        bool
	holder, field string
	text          string
}

// identifier says whose a finding is, and gives its message without the names that may change.
type identifier func(*rawFinding) (holder, text string)

func eventIdentity(event *catalog.Event) identifier {
	return func(n *rawFinding) (holder, text string) {
		if !n.isForOwnerOf(event) {
			holder = n.service
		}
		names := strings.NewReplacer(event.Name()+" "+event.Version(), "", event.Name(), "", event.Service.Title, "")
		return holder, names.Replace(n.Message)
	}
}

// catalogIdentity tells findings apart by their file, unless the other side has no such file, as after a move.
func catalogIdentity(other *catalog.Snapshot) identifier {
	return func(n *rawFinding) (holder, text string) {
		if other.Files.Exists(n.File) {
			return n.File, n.Message
		}
		return "", n.Message
	}
}

// quotedPosition matches a position within a message.
var quotedPosition = regexp.MustCompile(`\bline \d+|\S+\.\w+:\d+(:\d+)?`)

// faults lists what a finding reports: each of its items, or else the one thing that it says.
func (n *rawFinding) faults(identify identifier) []faultID {
	holder, text := identify(n)
	id := faultID{rule: n.Rule, severity: n.Severity, waived: n.waiver != nil, holder: holder}
	if n.items == nil {
		id.field, id.text = n.field, quotedPosition.ReplaceAllString(text, "")
		return []faultID{id}
	}
	ids := make([]faultID, len(n.items))
	for i, item := range n.items {
		ids[i] = id
		ids[i].text = item
	}
	return ids
}

// inBoth returns the later findings whose faults are all among the earlier ones. Each earlier fault stands for one later.
func inBoth(earlier, later []*rawFinding, identifyEarlier, identifyLater identifier) (old []*rawFinding) {
	if len(earlier) == 0 {
		return nil
	}
	left := map[faultID]int{}
	for _, n := range earlier {
		for _, id := range n.faults(identifyEarlier) {
			left[id]++
		}
	}
	for _, n := range later {
		ids := n.faults(identifyLater)
		if !slices.ContainsFunc(ids, func(id faultID) bool { return left[id] <= 0 }) {
			old = append(old, n)
			for _, id := range ids {
				left[id]--
			}
		}
	}
	return old
}
