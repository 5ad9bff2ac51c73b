package change

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
)

// MaxExplained is the most changed events for which a verdict that breaks no
// subscriber, but fails for a writer of undeclared fields, comes with a witness.
const MaxExplained = 200

// Report is the review of all that differs between two states.
type Report struct {
	// Events holds the versions that have changes, by id.
	Events []Event
	// Backward says whether a reader on the later state reads all that the
	// earlier one wrote, and Forward the reverse. Both hold answers only.
	Backward, Forward Verdict
	Counts            Counts
	// Gaps are the files that could not be compared. Whoever shows a report must show them.
	Gaps []Gap
}

// Event is the review of one version of an event. Its Pair is empty for two bare schemas.
type Event struct {
	Pair
	// Judged reports that both sides are there, so that the verdicts say something.
	Judged            bool
	Backward, Forward Verdict
	// Changes has those of meaning first, then the breaking and then the safe ones.
	Changes []Change
	Counts  Counts
}

// Witness returns a payload that shows a breaking change, with words that say
// what it is, or nothing.
func (e *Event) Witness() (payload catalog.JSON, caption string) {
	switch {
	case !slices.ContainsFunc(e.Changes, func(c Change) bool { return c.Part == Payload && c.Class == Breaking }):
	case e.Forward.Declared == catalog.No && e.Forward.Counterexample != "" && (e.Before == nil || !receiverOwns(e.Before)):
		return e.Forward.Counterexample, "can be sent now, and the old schema cannot read it"
	case e.Backward.Declared == catalog.No && e.Backward.Counterexample != "":
		return e.Backward.Counterexample, "could be sent before, and the new schema cannot read it"
	}
	return "", ""
}

// Counts counts changes by class, and those that fail the review.
type Counts struct{ Meaning, Breaking, Safe, Failing int }

// Total returns the number of changes.
func (c Counts) Total() int { return c.Meaning + c.Breaking + c.Safe }

func (c *Counts) add(changes []Change) {
	for i := range changes {
		switch changes[i].Class {
		case Meaning:
			c.Meaning++
		case Breaking:
			c.Breaking++
		case Safe:
			c.Safe++
		}
		if changes[i].Fails {
			c.Failing++
		}
	}
}

func (c Class) rank() int { return slices.Index([]Class{Meaning, Breaking, Safe}, c) }

// Failed reports whether a change fails the review.
func (r *Report) Failed() bool { return r.Counts.Failing > 0 }

// Compare reviews the changes between two snapshots on a given day.
func Compare(before, after *catalog.Snapshot, today catalog.Date) *Report {
	return CompareToBase(Base{Fork: before, Tip: before}, after, today)
}

// CompareToBase is Compare for a change whose base may have moved on since it began.
func CompareToBase(base Base, after *catalog.Snapshot, today catalog.Date) *Report {
	return reviewPairs(withOtherSenders(Pairs(base.Fork, after), base.Fork, after), base, after, today)
}

// Review is Compare for chosen pairs, such as two versions of one event. The
// snapshots are those that the sides come from, and may be the same.
func Review(pairs []Pair, before, after *catalog.Snapshot, today catalog.Date) *Report {
	return reviewPairs(pairs, Base{Fork: before, Tip: before}, after, today)
}

func reviewPairs(pairs []Pair, base Base, after *catalog.Snapshot, today catalog.Date) *Report {
	before, tip := base.Fork, newTipIndex(base)
	j, broken := &comparer{today: today, skipWitnesses: len(pairs) > MaxExplained}, newReadErrors(before, after)
	events, _ := parallel.Map(context.Background(), pairs, func(pair Pair) Event {
		return j.reviewEvent(newExemptionCheck(pair, tip, after, today), tip, broken)
	})
	dropRepeatsOfSenders(events)
	return reportOf(events, gapsOf(before.Findings, after.Findings))
}

func (j *comparer) reviewEvent(r exemptionCheck, tip *tipIndex, broken map[string]catalog.Finding) Event {
	e := Event{Pair: r.Pair, Backward: verdictOf(catalog.Yes), Forward: verdictOf(catalog.Yes)}
	fs := j.comparePair(r.Pair)
	if len(fs) == 0 {
		return e
	}
	if cause, ok := readErrorBehind(r.Pair, broken); ok {
		e.Backward, e.Forward = verdictOf(catalog.Unknown), verdictOf(catalog.Unknown)
		return e.with(changeList{unreadableChange(r.Before, cause)})
	}
	if e.Judged = r.Before != nil && r.After != nil && !r.withdrawn(); e.Judged {
		provided := r.provided()
		old, now := provided.Before.Message, provided.After.Message
		e.Backward, e.Forward = j.messageVerdict(now, old), j.messageVerdict(old, now)
	} else if r.Before != nil {
		e.Backward = verdictOf(catalog.No)
	}
	audience := audienceOf(r.Pair, tip.subscriptions(r.Pair))
	for _, f := range fs {
		r.decide(f)
		f.Subscribers = audience.hits(f)
	}
	return e.with(fs)
}

func (e Event) with(fs changeList) Event {
	e.Changes = fs.export()
	slices.SortStableFunc(e.Changes, func(a, b Change) int { return a.Class.rank() - b.Class.rank() })
	e.Counts.add(e.Changes)
	return e
}

func reportOf(events []Event, gaps []Gap) *Report {
	r := &Report{Backward: verdictOf(catalog.Yes), Forward: verdictOf(catalog.Yes), Gaps: gaps}
	for _, e := range events {
		r.Backward, r.Forward = r.Backward.and(e.Backward), r.Forward.and(e.Forward)
		if len(e.Changes) > 0 {
			r.Events = append(r.Events, e)
			r.Counts.add(e.Changes)
		}
	}
	if slices.ContainsFunc(gaps, func(g Gap) bool { return g.Before != g.After && g.HidesFile() }) {
		r.Backward, r.Forward = r.Backward.and(Verdict{}), r.Forward.and(Verdict{})
	}
	return r
}
