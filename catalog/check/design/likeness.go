package design

import (
	"cmp"
	"slices"
)

// Likeness is hard to tell from kinship. OrderPlaced and OrderCancelled share their
// fields, most of their text and half of their name, and yet repeat nothing. So what counts
// for a match is what two events share with each other and not with the rest of their family.
//
// The weights are those of a logistic regression on reworded and on distinct events of
// public catalogs, rounded. The page on the review of a design has the rates that they give.
const (
	// A lead is by how much a cosine exceeds the best with any third event.
	meaningLeadWeight = 6.4
	fieldsLeadWeight  = 3.1
	// These are the weights of shares, from 0 to 1, of one event's terms that the other has anywhere.
	existingNameWeight = 2.4
	ownFieldsWeight    = 2.5
	// A text that only repeats the other's words comes from a template that the family shares.
	ownMeaningWeight = -3.1
	// These are the weights of the share of the proposed name that other events have in their
	// names, and that the existing event lacks in its own name or lacks altogether.
	otherNameWeight  = -0.8
	otherThingWeight = -3.9
	// Different verbs may be synonyms that the vocabulary lacks, but hardly if the catalog uses both.
	sameVerbWeight        = 2.3
	otherVerbWeight       = 1.5
	establishedVerbWeight = 0.6
	narrowerWeight        = -3.2

	// A match has at least this score, and this overlap.
	minScore, minOverlap = 4.2, 0.3
	// agreedScore is that of two names which say the same. They are worth a look whatever else holds, and come first.
	agreedScore = 100
)

// maxCandidates is how many of the events with the greatest overlap are scored.
const maxCandidates = 5

// cosines say how alike two events are in each facet, from 0 to 1.
type cosines [facetCount]float64

func (c cosines) overlap() float64 { return 0.4*c[byName] + 0.4*c[byMeaning] + 0.2*c[byFields] }

// comparison holds a proposed event against one of the catalog.
type comparison struct {
	index      *profileIndex
	own, other *profile
	// cosines are those with the other event, and rivals the best with any third.
	cosines, rivals cosines
	score           float64
}

// matches returns the events of the index that are like a profile, the most alike first.
func (x *profileIndex) matches(own *profile) (alike []comparison) {
	all := x.cosines(own)
	for _, i := range x.candidates(own, all) {
		c := comparison{index: x, own: own, other: x.profiles[i], cosines: all[i]}
		for third := range all {
			for f := range facetCount {
				if third != i {
					c.rivals[f] = max(c.rivals[f], all[third][f])
				}
			}
		}
		if c.score = c.weigh(); c.score >= minScore {
			alike = append(alike, c)
		}
	}
	slices.SortStableFunc(alike, func(a, b comparison) int { return cmp.Compare(b.score, a.score) })
	return alike
}

// candidates returns the indexes of the profiles that have a profile's name or the greatest overlap with it.
func (x *profileIndex) candidates(own *profile, all []cosines) (best []int) {
	rank := func(i int) float64 {
		if sameTerms(own, x.profiles[i]) {
			return 1 + all[i].overlap()
		}
		return all[i].overlap()
	}
	for i := range all {
		if r := rank(i); r > 0 && (len(best) < maxCandidates || r > rank(best[len(best)-1])) {
			best = append(best, i)
			slices.SortStableFunc(best, func(a, b int) int { return cmp.Compare(rank(b), rank(a)) })
			best = best[:min(len(best), maxCandidates)]
		}
	}
	return best
}

func sameTerms(a, b *profile) bool {
	return len(a.name) > 0 && slices.Equal(a.terms[byName], b.terms[byName])
}

// weigh returns the score of the comparison.
func (c *comparison) weigh() float64 {
	own, other := c.own, c.other
	switch {
	case own.role != other.role && own.role != unknownRole && other.role != unknownRole:
		return 0
	case sameTerms(own, other):
		return agreedScore + c.cosines.overlap()
	case knownWords().differ(own.verb, other.verb) || c.cosines.overlap() < minOverlap:
		return 0
	}
	score := meaningLeadWeight*(c.cosines[byMeaning]-c.rivals[byMeaning]) +
		fieldsLeadWeight*(c.cosines[byFields]-c.rivals[byFields]) +
		existingNameWeight*c.share(other, byName, own.mentions) +
		ownFieldsWeight*c.share(own, byFields, other.mentions) +
		ownMeaningWeight*c.share(own, byMeaning, other.mentions) +
		otherNameWeight*c.share(own, byName, func(t string) bool { return c.index.isInSomeName(t) && !slices.Contains(other.name, t) }) +
		otherThingWeight*c.share(own, byName, func(t string) bool { return c.index.isInSomeName(t) && !other.mentions(t) })
	if narrows(own, other) || narrows(other, own) {
		score += narrowerWeight
	}
	switch {
	case own.verb == "" || other.verb == "":
		return score
	case own.verb == other.verb:
		return score + sameVerbWeight
	case c.index.isInSomeName(own.verb):
		return score + establishedVerbWeight
	}
	return score + otherVerbWeight
}

// narrows reports whether one name is another with more words put in after its first,
// as ProjectColumnDeleted is. Words in front may be just a namespace.
func narrows(long, short *profile) bool {
	if len(short.name) == 0 || slices.ContainsFunc(short.name, func(t string) bool { return !slices.Contains(long.name, t) }) {
		return false
	}
	first := slices.IndexFunc(long.name, func(t string) bool { return slices.Contains(short.name, t) })
	return slices.ContainsFunc(long.name[first+1:], func(t string) bool { return t != long.verb && !slices.Contains(short.name, t) })
}

// share returns how much of the weight of a profile's facet lies in the terms that pass a test, from 0 to 1.
func (c *comparison) share(p *profile, f facet, test func(string) bool) float64 {
	part, whole := 0.0, 0.0
	for _, t := range p.terms[f] {
		weight := c.index.weight(f, t)
		if whole += weight; test(t) {
			part += weight
		}
	}
	if whole == 0 {
		return 0
	}
	return part / whole
}

func (x *profileIndex) isInSomeName(t string) bool { return len(x.holders[byName][t]) > 0 }
