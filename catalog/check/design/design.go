// Package design reviews what a change or a draft proposes: what each new or
// changed contract says, what the catalog already has that is like it, which
// house rules it breaks, and what is still undecided.
//
// Package change judges what happens to existing subscribers. This one is for
// the architect, and every format prints the same Review.
package design

import (
	"cmp"
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/support/memo"
	"eventbook/catalog/support/parallel"
)

const (
	// MaxDescribed is the most proposals whose contracts and questions are spelled out.
	MaxDescribed = 20
	// MaxSearched is the most new events for which similar ones are looked for.
	// Each search may touch every event of the catalog.
	MaxSearched = 1000
)

// Review is the review of all that is proposed.
type Review struct {
	// Proposals has new events first, and then those with the most new fields. It
	// holds at most MaxDescribed, and Undescribed counts the rest.
	Proposals   []*Proposal
	Undescribed int
	// New counts the new events, described or not.
	New int
	// Unsearched counts the new events past MaxSearched.
	Unsearched int
	// Findings stand, by rule, and Waived are set aside. They cover the undescribed proposals too.
	Findings, Waived []lint.Finding
	// Questions are the decisions that the Proposals leave open.
	Questions []Question
	// Guideline is the URL of the house's own guideline, or "".
	Guideline string
}

// Proposal is one new or changed version of an event.
type Proposal struct {
	Event *catalog.Event
	// Before is what Event replaces or follows. It is nil for a new event.
	Before *catalog.Event
	// Similar lists the events that are like a new one, the most alike first.
	Similar []Match
	Contract

	// newRows are the fields that Before lacks, or has with another type. Retyped marks the latter.
	newRows []*catalog.Row
	retyped map[*catalog.Row]bool
	found   []lint.ExternalFinding
}

// Kind says in a word or two what is proposed.
func (p *Proposal) Kind() string {
	switch {
	case p.Before == nil:
		return "new"
	case p.Before.Version() != p.Event.Version():
		return "new version"
	}
	return "changed"
}

// Empty reports whether nothing is proposed. The review may be nil.
func (r *Review) Empty() bool { return r == nil || len(r.Proposals) == 0 }

// Tally counts the findings that stand. The review may be nil.
func (r *Review) Tally() lint.Tally {
	if r == nil {
		return lint.Tally{}
	}
	return lint.TallyOf(r.Findings)
}

// Failed reports whether a rule that is configured as an error is broken. The review may be nil.
func (r *Review) Failed() bool { return r.Tally().Errors > 0 }

// OfChange reviews what a change proposes. It is held against what the catalog
// keeps, and against the events that the base has gained since the change began.
func OfChange(changes *change.Report, base change.Base, after *catalog.Snapshot, today catalog.Date) *Review {
	var pairs []change.Pair
	for _, reviewed := range changes.Events {
		if reviewed.After != nil && !reviewed.OtherSender {
			pairs = append(pairs, reviewed.Pair)
		}
	}
	r := newReviewer(pairs, lint.HeldToBase(base.Tip.Config, after), today)

	r.index = &Index{types: after.Types, proposed: map[catalog.Position]bool{}}
	added := map[*catalog.Event]bool{}
	for _, p := range r.proposals {
		if added[p.Event] = p.Before == nil; p.Before != nil {
			for _, row := range p.newRows {
				r.index.proposed[row.At] = true
			}
		}
	}
	r.index.events = slices.DeleteFunc(slices.Clone(after.Events), func(e *catalog.Event) bool { return added[e] })
	for _, event := range base.Tip.Events {
		if base.Fork.Event(event.ID) == nil && after.Event(event.ID) == nil {
			r.index.events = append(r.index.events, event)
		}
	}
	return r.review()
}

// OfDraft reviews the later sides of some pairs against the index of a catalog. The
// snapshot is that catalog as it would be with the draft in it.
func OfDraft(pairs []change.Pair, snapshot *catalog.Snapshot, index *Index, today catalog.Date) *Review {
	r := newReviewer(pairs, snapshot, today)
	r.index = index
	return r.review()
}

// reviewer is one review in progress.
type reviewer struct {
	proposals []*Proposal
	// snapshot holds the proposals, and gives the conventions and the severities.
	snapshot *catalog.Snapshot
	today    catalog.Date
	index    *Index
	rules    houseRules
	inUse    memo.Value[*namesInUse]
}

func newReviewer(pairs []change.Pair, snapshot *catalog.Snapshot, today catalog.Date) *reviewer {
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(pair change.Pair) bool { return pair.After.Status(today) == catalog.Retired })
	proposals, _ := parallel.Map(context.Background(), pairs, newProposal)
	return &reviewer{proposals: proposals, snapshot: snapshot, today: today, rules: newHouseRules(snapshot.Config.Conventions)}
}

func (r *reviewer) review() *Review {
	review := &Review{Guideline: r.rules.guideline, Unsearched: r.findSimilar()}
	found, _ := parallel.Map(context.Background(), r.proposals, func(p *Proposal) []lint.ExternalFinding {
		p.reportSimilar()
		r.checkFieldTypes(p)
		r.checkSpelledOutTypes(p)
		r.checkConventions(p)
		return p.found
	})
	review.Findings, review.Waived = lint.Judge(r.snapshot, slices.Concat(found...))
	// Whether the event should exist at all comes before how it is written.
	order := []catalog.Rule{lint.RuleSimilarEvent, lint.RuleFieldTypeConflict, lint.RuleConvention}
	slices.SortStableFunc(review.Findings, func(a, b lint.Finding) int { return slices.Index(order, a.Rule) - slices.Index(order, b.Rule) })

	for _, p := range r.proposals {
		if p.Before == nil {
			review.New++
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(r.proposals), mostToReviewFirst)
	review.Proposals = slices.Clone(sorted[:min(len(sorted), MaxDescribed)])
	review.Undescribed = len(sorted) - len(review.Proposals)
	open, _ := parallel.Map(context.Background(), review.Proposals, func(p *Proposal) []openDecision {
		p.Contract = p.describe()
		return p.openDecisions(r.snapshot, r.today)
	})
	review.Questions = questionsOf(slices.Concat(open...))
	return review
}

func mostToReviewFirst(a, b *Proposal) int {
	rank := func(p *Proposal) int {
		if p.Before == nil {
			return 0
		}
		return 1
	}
	if order := cmp.Compare(rank(a), rank(b)); order != 0 || a.Before == nil {
		return order
	}
	return cmp.Compare(len(b.newRows), len(a.newRows))
}

// report records a finding, which a waiver on the row sets aside too. The row may be nil.
func (p *Proposal) report(finding catalog.Finding, row *catalog.Row) {
	if finding.File == "" {
		finding.Position = p.Event.Message.At
	}
	p.found = append(p.found, lint.ExternalFinding{Finding: finding, Event: p.Event, Row: row})
}
