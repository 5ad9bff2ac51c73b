package change

import (
	"cmp"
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
	// Mentions are the handles of the teams that are hit, as the base has them.
	Mentions []string
}

// Event is the review of one version of an event. Its Pair is empty for a
// schema that is no event's, and for what a file says outside of any event.
type Event struct {
	Pair
	// Judged reports that both sides are there, so that the verdicts say something.
	Judged            bool
	Backward, Forward Verdict
	// Changes has those of meaning first, then the breaking and then the safe ones.
	Changes []Change
	Counts  Counts
}

// Title names what is reviewed: an event, a schema that is no event's, or a file.
func (e *Event) Title() string {
	if event := e.Event(); event != nil {
		return event.Title()
	}
	return cmp.Or(e.Changes[0].Schema, e.Changes[0].At.File)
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

// Earlier maps each changed version to what it was, or to nil if it is new, as a version beside the old one is.
func (r *Report) Earlier() map[*catalog.Event]*catalog.Event {
	earlier := map[*catalog.Event]*catalog.Event{}
	for _, reviewed := range r.Events {
		switch {
		case reviewed.After == nil || reviewed.OtherSender:
		case reviewed.Beside:
			earlier[reviewed.After] = nil
		default:
			earlier[reviewed.After] = reviewed.Before
		}
	}
	return earlier
}

// Compare reviews the changes between two snapshots on a given day.
func Compare(before, after *catalog.Snapshot, today catalog.Date) *Report {
	return CompareToBase(Base{Fork: before, Tip: before}, after, today)
}

// CompareToBase is Compare for a change whose base may have moved on since it began.
func CompareToBase(base Base, after *catalog.Snapshot, today catalog.Date) *Report {
	pairs := withoutOrphans(withOtherSenders(Pairs(base.Fork, after), base.Fork, after), base.Fork, after)
	pairWithRemains(pairs, after)
	j, tip := newReviewComparer(today, pairs), newTipIndex(base)
	events := j.compareFiles(j.reviewPairs(pairs, tip, after), tip, after)
	report := reportOf(events, gapsOf(base.Fork.Findings, after.Findings))
	report.Mentions = mentionsOf(report.Events, base.Tip)
	return report
}

// Review is Compare for chosen pairs, such as two versions of one event. The
// snapshots are those that the sides come from, and may be the same.
func Review(pairs []Pair, before, after *catalog.Snapshot, today catalog.Date) *Report {
	j := newReviewComparer(today, pairs)
	return reportOf(j.reviewPairs(pairs, newTipIndex(Base{Fork: before, Tip: before}), after), gapsOf(before.Findings, after.Findings))
}

func (j *comparer) reviewPairs(pairs []Pair, tip *tipIndex, after *catalog.Snapshot) []Event {
	readErrors := newReadErrors(tip.Fork, after)
	events, _ := parallel.Map(context.Background(), pairs, func(pair Pair) Event {
		return j.reviewEvent(newExemptionCheck(pair, tip, after, j.today), tip, readErrors)
	})
	dropRepeatsOfSenders(events)
	return events
}

func (j *comparer) reviewEvent(r exemptionCheck, tip *tipIndex, readErrors map[string]catalog.Finding) Event {
	e := Event{Pair: r.Pair, Backward: verdictOf(catalog.Yes), Forward: verdictOf(catalog.Yes)}
	fs := j.comparePair(r.Pair)
	if len(fs) == 0 {
		return e
	}
	if cause, found := gapBehind(r.Pair, fs, readErrors); found {
		f := unreadable("the event", cause)
		f.Event, f.Version = r.Before.ID, r.Before.Version()
		return e.with(changeList{f})
	}
	j.setVerdicts(&e)
	return e.judged(fs, r, tip)
}

// setVerdicts says in which directions an event's two sides can read each other.
func (j *comparer) setVerdicts(e *Event) {
	if e.Judged = e.Before != nil && e.After != nil && !e.withdrawn(); e.Judged {
		provided := e.provided()
		old, now := provided.Before.Message, provided.After.Message
		e.Backward, e.Forward = j.messageVerdict(now, old), j.messageVerdict(old, now)
	} else if e.Before != nil && !e.Superseded {
		e.Backward = verdictOf(catalog.No)
	}
}

// judged returns the review with more changes, after deciding which of them fail and whom they hit.
func (e Event) judged(fs changeList, r exemptionCheck, tip *tipIndex) Event {
	audience := audienceOf(r.Pair, tip.subscriptions(r.Pair))
	for _, f := range fs {
		r.decide(f)
		f.Subscribers = audience.hits(f)
	}
	return e.with(fs)
}

// with returns the review with more changes. What could not be compared is never compatible.
func (e Event) with(fs changeList) Event {
	added := fs.export()
	e.Counts.add(added)
	e.Changes = slices.Concat(e.Changes, added)
	slices.SortStableFunc(e.Changes, func(a, b Change) int { return a.Class.rank() - b.Class.rank() })
	if slices.ContainsFunc(fs, (*pendingChange).defiesVerdicts) {
		e.Backward, e.Forward = e.Backward.and(Verdict{}), e.Forward.and(Verdict{})
	}
	return e
}

// defiesVerdicts reports whether a change to a schema is one that the format's verdicts know nothing of.
func (f *pendingChange) defiesVerdicts() bool {
	unexplained := f.Kind == Unclassified && f.Class == Breaking && (f.Part == Payload || f.Part == Headers)
	return unexplained || f.Kind == EventUnreadable || f.Kind == Undecided && f.reason == nil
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
	if slices.ContainsFunc(gaps, func(g Gap) bool { return g.Before != g.After && g.Severity == catalog.Error }) {
		r.Backward, r.Forward = r.Backward.and(Verdict{}), r.Forward.and(Verdict{})
	}
	return r
}
