package comparepage

import (
	"net/url"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/source/git"
	"eventbook/catalog/support/textutil"
	"eventbook/web/eventview"
	"eventbook/web/live"
	"eventbook/web/view"
	"eventbook/web/view/history/designpage"
	"eventbook/web/wording"
)

const (
	// maxSuggested is the most refs that the form offers.
	maxSuggested = 100
	// maxVerdicts is the most events on a page whose incompatibility is explained.
	maxVerdicts = 10
)

// Form chooses the two sides of a review.
type Form struct {
	Base, Head string
	// Current is the branch that is checked out, and Refs is empty without git.
	Current string
	Refs    []git.Ref
}

// Review is a report with the two sides that it compares.
type Review struct {
	*change.Report
	// Design is nil for two versions, of which neither is proposed.
	Design *design.Review
	// errors are what the head brings against the rules.
	errors     []lint.Finding
	base, head reviewSide
	// after holds the subscribers that can be linked to.
	after *catalog.Snapshot
	// ofRefs is unset for two versions, which nobody is about to merge.
	ofRefs bool
	// commits names those of two refs, since a branch moves on and a printed review does not.
	commits string
	// remark, unless empty, says how the sides differ from what was asked for.
	remark string
}

// reviewSide is where the events of one side can be seen.
type reviewSide struct {
	label, prefix, home string
}

// ReviewOfRefs returns the review of a head against a base whose commit is tip.
func ReviewOfRefs(p *view.Portal, review *live.Review, base, head, tip string) Review {
	r := Review{
		Report: review.Report, Design: review.Design, errors: review.Errors, after: review.After, ofRefs: true,
		base: reviewSide{base, p.Root + view.PreviewPath(review.Base), "/"},
		head: reviewSide{head, p.Root + view.PreviewPath(head), "/"},
	}
	r.commits = "Commit " + wording.ShortCommit(review.Head) + " against " + wording.ShortCommit(review.Base)
	if head == live.WorkTree {
		r.commits = "The files as they are saved, against commit " + wording.ShortCommit(review.Base)
		r.head = reviewSide{"the work tree", p.Root, "/"}
	}
	switch {
	case review.Base != tip && review.Base == review.Head && head != live.WorkTree:
		r.remark = base + " already holds all of " + head + ". Swap the two to see what has changed since."
	case review.Base != tip:
		r.remark = "Compared with " + wording.ShortCommit(review.Base) + ", where the two parted. What " + base + " has changed since is left out."
	}
	return r
}

// ReviewOfVersions returns the review of two states of an event.
func ReviewOfVersions(p *view.Portal, report *change.Report, pair change.Pair) Review {
	side := func(event *catalog.Event) reviewSide {
		label := wording.Join(" ", event.Title(), event.Version())
		if pair.Before.Version() == pair.After.Version() {
			label += "+" + event.Pin()
		}
		return reviewSide{label, p.Base, eventview.PathOf(event)}
	}
	return Review{Report: report, after: p.Snapshot, base: side(pair.Before), head: side(pair.After)}
}

// reviewView is one page of a review.
type reviewView struct {
	*view.Portal
	Review
	form Form
	// proposed is empty on all pages but the first.
	proposed designpage.Review
	// classes holds this page's causes.
	classes     []causeGroup
	pager       view.Pager
	hitServices []hitService
	// incompatible holds those of this page's events that have a verdict to explain.
	incompatible []*change.Event
}

type causeGroup struct {
	Class       change.Class
	Title, Note string
	Causes      []change.Cause
}

// FormPage asks what to compare. The status and the refusal may be zero.
func FormPage(p *view.Portal, form Form, status int, refusal string) view.Page {
	return view.Page{Title: "Compare", Status: status, Body: compareStart(p, form, refusal)}
}

// ReviewPage gives the verdict, and then pages through the changes by their causes.
func ReviewPage(p *view.Portal, review Review, form Form, query url.Values) view.Page {
	all := review.Causes()
	// What the headline counts must not lie pages behind changes that pass.
	slices.SortStableFunc(all, change.FailingFirst)
	v := &reviewView{Portal: p, Review: review, form: form, hitServices: hitServices(all)}
	causes, pager := view.Paginate(all, view.PageSize, query)
	v.pager = pager
	if pager.Number == 1 {
		v.proposed = designpage.Review{Review: review.Design, Portal: p, EventURL: v.proposedEventURL}
	}
	var contents view.Contents
	contents.Add(len(review.errors) > 0, "errors", "New errors")
	for _, class := range []causeGroup{
		{Class: change.Meaning, Title: "Changes of meaning", Note: "The shape is the same, so nothing fails at run time. Read each one."},
		{Class: change.Breaking, Title: "Breaking changes"},
		{Class: change.Safe, Title: "Safe changes"},
	} {
		if class.Class == change.Safe {
			v.proposed.AddContents(&contents)
		}
		class.Causes = slices.DeleteFunc(slices.Clone(causes), func(c change.Cause) bool { return c.Class != class.Class })
		if len(class.Causes) > 0 {
			v.classes = append(v.classes, class)
			contents.Add(true, string(class.Class), class.Title)
		}
	}
	for _, cause := range causes {
		if e := cause.Review; !slices.Contains(v.incompatible, e) && len(e.Incompatibilities()) > 0 {
			v.incompatible = append(v.incompatible, e)
		}
	}
	contents.Add(len(v.hitServices) > 0, "hit", "Who is hit")
	contents.Add(len(v.incompatible) > 0, "compatibility", "Why it breaks")
	return view.Page{Title: review.base.label + " → " + review.head.label, Contents: contents, Body: v.body()}
}

// headline returns the tone and the headline of the whole review.
func (v *reviewView) headline() (tone, headline string) {
	switch c := v.Counts; {
	case v.ofRefs && c.Failing == 1:
		return "error", "1 change fails the review"
	case v.ofRefs && c.Failing > 1:
		return "error", textutil.Number(c.Failing) + " changes fail the review" + v.failingEditsNote()
	case len(v.errors) > 0:
		return "error", "The change brings " + wording.Count(len(v.errors), "error")
	case v.Design.Failed():
		return "error", "The design fails the review"
	case v.ofRefs && c.Breaking+c.Meaning > 0:
		return "warning", "Passes the review, with changes to read"
	case c.Breaking > 0:
		return "error", "Subscribers must adapt to move from one to the other"
	case c.Meaning > 0:
		return "warning", "The shape is compatible, but the words have changed"
	case v.Design.Tally().Warnings > 0:
		return "warning", "Nothing breaks, but the design has " + wording.Count(v.Design.Tally().Warnings, "warning")
	case len(v.Gaps) > 0:
		return "warning", "Nothing breaks in what could be read"
	case c.Total() > 0:
		return "valid", "All changes are safe"
	}
	return "valid", "No contract changes"
}

// failingEditsNote explains why there are fewer cards than failing changes: an edit
// to something shared has one card, and changes each version that uses it.
func (v *reviewView) failingEditsNote() string {
	edits := 0
	for _, cause := range v.Causes() {
		if cause.Fails {
			edits++
		}
	}
	if edits == v.Counts.Failing {
		return ""
	}
	return ", from " + wording.Count(edits, "edit")
}

// portalAtHead is the setting of links that lead into the preview of the head.
func (v *reviewView) portalAtHead() *view.Portal {
	portal := *v.Portal
	portal.Base, portal.Snapshot = v.head.prefix, v.after
	return &portal
}

// eventURL leads to an event on the head's side, or on the base's if it is removed.
func (v *reviewView) eventURL(e *change.Event, anchor string) string {
	if e.After == nil || e.NowShared {
		return v.base.prefix + eventview.PathOf(e.Before)
	}
	return v.head.prefix + eventview.PathOf(e.After) + (&url.URL{Fragment: anchor}).String()
}

// proposedEventURL leads to an event at the head. One that only the base has gained since is in the work tree, if anywhere.
func (v *reviewView) proposedEventURL(event *catalog.Event) string {
	switch {
	case v.after.Event(event.ID) != nil:
		return v.head.prefix + eventview.PathOf(event)
	case v.Snapshot.Event(event.ID) != nil:
		return v.URL(event.Path())
	}
	return ""
}

// otherEvents names the other events that a cause changes, each once. One that the head lacks has only its id.
func (v *reviewView) otherEvents(cause change.Cause) (names []string) {
	seen := map[string]bool{cause.Event: true, "": true}
	for _, other := range cause.Others {
		if seen[other.Event] {
			continue
		}
		name := other.Event
		if event := v.after.Event(other.Event); event != nil {
			name = event.Label()
		}
		seen[other.Event], names = true, append(names, name)
	}
	return names
}

// gapSentence says what a gap keeps out of the review.
func gapSentence(gap change.Gap) string {
	if gap.HidesFile() {
		return "cannot be read " + gap.Side() + ", so what it holds is not compared."
	}
	return "is not read in full " + gap.Side() + ", and the rest is not compared."
}
