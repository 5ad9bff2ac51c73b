package design

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/support/parallel"
	"eventbook/catalog/support/textutil"
)

// maxMatches is the most similar events that are named for one proposal.
const maxMatches = 3

// minFacetScore is the cosine from which a facet is named as a reason.
const minFacetScore = 0.4

// Match is an event of the catalog that is like a proposed one.
type Match struct {
	Event *catalog.Event
	// Reason says in what they are alike, as in "a similar name and the fields orderId and total".
	Reason string
}

// findSimilar looks for the events that are like each new one, and returns how many it had to leave out.
func (r *reviewer) findSimilar() (unsearched int) {
	if r.snapshot.Config.Rules[lint.RuleSimilarEvent].Value == catalog.Off || len(r.index.events) == 0 {
		return 0
	}
	added := slices.DeleteFunc(slices.Clone(r.proposals), func(p *Proposal) bool {
		return p.Before != nil || len(p.Event.Versions) > 1 && p.Event != p.Event.Latest()
	})
	searched := added[:min(len(added), MaxSearched)]
	matches, _ := parallel.Map(context.Background(), searched, func(p *Proposal) []Match {
		return r.index.similarTo(p.Event, func(other *catalog.Event) bool { return r.isAnnouncedSuccessor(p.Event, other) })
	})
	for i, p := range searched {
		p.Similar = matches[i]
	}
	return len(added) - len(searched)
}

// isAnnouncedSuccessor reports whether an old event names a new one as its replacement.
func (r *reviewer) isAnnouncedSuccessor(event, old *catalog.Event) bool {
	old = cmp.Or(r.snapshot.Event(old.ID), old)
	replacement := old.Contract.Deprecation.ReplacedBy
	return replacement != nil && slices.Contains(r.snapshot.Resolve(replacement.Value, old.Service), event.Latest())
}

// similarTo returns the events that are most like one, other than those to be ignored.
func (x *Index) similarTo(event *catalog.Event, ignore func(*catalog.Event) bool) []Match {
	alike := slices.DeleteFunc(x.buildProfiles().matches(newProfiler().profile(event)), func(c comparison) bool {
		return c.other.event.ID == event.ID || ignore(c.other.event)
	})
	var matches []Match
	for _, c := range alike[:min(len(alike), maxMatches)] {
		matches = append(matches, Match{Event: c.other.event, Reason: c.reason()})
	}
	return matches
}

func (c *comparison) reason() string {
	var reasons []string
	switch {
	case textutil.SameName(c.own.event.Name(), c.other.event.Name()):
		reasons = append(reasons, "the same name")
	case c.cosines[byName] >= minFacetScore:
		reasons = append(reasons, "a similar name")
	}
	if c.cosines[byMeaning] >= minFacetScore {
		reasons = append(reasons, "a similar meaning")
	}
	switch common := commonFields(c.own.event, c.other.event); {
	case len(common) == 1:
		reasons = append(reasons, "the field "+common[0])
	case len(common) > 1:
		reasons = append(reasons, "the fields "+textutil.Enumerate(common, maxListed))
	case c.cosines[byFields] >= minFacetScore:
		reasons = append(reasons, "similar fields")
	}
	switch len(reasons) {
	case 0:
		return "some of the same words"
	case 1:
		return reasons[0]
	}
	last := len(reasons) - 1
	return strings.Join(reasons[:last], ", ") + ", and " + reasons[last]
}

func (p *Proposal) reportSimilar() {
	for _, match := range p.Similar {
		owner, ask := "which has no owner", "Reuse or extend it"
		if team := match.Event.Owner; team != nil {
			owner, ask = "owned by "+OwnerText(team), "Ask "+team.Name+" whether it can be reused or extended"
		}
		finding := catalog.Warningf(lint.RuleSimilarEvent, p.Event.Message.At, "%s is like %s (%s), %s. It has %s.",
			p.Event.Name(), match.Event.Name(), match.Event.ID, owner, match.Reason)
		p.report(finding.WithFix("%s. If the two are different facts, say how: add `x-contract: {waive: {rule: similar-event, reason: ...}}` to the new event.", ask), nil)
	}
}
