package design

import "slices"

// Likeness is hard to tell from kinship. OrderPlaced and OrderCancelled share their
// fields, most of their text and half of their name, and yet repeat nothing. So what two
// events have in common counts for a match, and what sets them apart counts against it.
//
// The numbers were fitted to reworded and to distinct events of public catalogs, and then
// rounded. The page on the review of a design has the rates that they give.
var (
	// overlapWeights sum the cosines up. Events whose sum is below minOverlap have too little in common to be a match.
	overlapWeights = [facetCount]float64{byName: 0.4, byMeaning: 0.2, byFields: 0.4}
	// commonWeights are those of each facet's cosine in the score.
	commonWeights = [facetCount]float64{byName: 0.2, byMeaning: 0.1, byFields: 0.5}
	// rivalWeights are those of the best cosine with any third event. A whole family that matches says little of one member.
	rivalWeights = [facetCount]float64{byMeaning: 0.1, byFields: 0.6}
)

const (
	minOverlap = 0.3
	// minAgreement is the cosine from which two names with one verb say the same.
	minAgreement = 0.95
	// minScore is the least score of a match.
	minScore = -0.02

	// unmentionedWeight is that of the share of the existing name that the proposal has nowhere.
	unmentionedWeight = 0.4
	// otherThingWeight is that of the share of the proposed name that names other things in this catalog.
	otherThingWeight = 0.9
	// Different verbs may be synonyms that the vocabulary lacks, but hardly if the catalog uses both.
	otherVerbWeight       = 0.1
	establishedVerbWeight = 0.3
	// narrowerWeight counts if one name narrows the other.
	narrowerWeight = 0.1
)

// comparison holds a proposed event against one of the catalog.
type comparison struct {
	index      *profileIndex
	own, other *profile
	// cosines are those with the other event, and rivals the best with any third.
	cosines, rivals [facetCount]float64
	score           float64
}

// judge sets the score, and reports whether the two events are a match.
func (c *comparison) judge() bool {
	overlap := 0.0
	for f := range facetCount {
		overlap += overlapWeights[f] * c.cosines[f]
		c.score += commonWeights[f]*c.cosines[f] - rivalWeights[f]*c.rivals[f]
	}
	own, other := c.own, c.other
	switch {
	case overlap < minOverlap:
		return false
	case own.role != other.role && own.role != unknownRole && other.role != unknownRole:
		return false
	case c.namesAgree():
		// Names that say the same are worth a look whatever else holds, and come first.
		c.score = 1 + overlap
		return true
	case own.verb != other.verb && knownWords().actions[own.verb] && knownWords().actions[other.verb]:
		return false
	}
	c.score -= c.differenceOfNames()
	return c.score >= minScore
}

// namesAgree reports whether the names have the same terms, but for a namespace or a word that weighs little.
func (c *comparison) namesAgree() bool {
	own, other := c.own, c.other
	if slices.Equal(own.terms[byName], other.terms[byName]) {
		return len(own.name) > 0
	}
	return c.cosines[byName] >= minAgreement && own.verb == other.verb && own.verb != "" && !narrows(own, other) && !narrows(other, own)
}

// differenceOfNames weighs what the two names say against a match.
func (c *comparison) differenceOfNames() float64 {
	own, other := c.own, c.other
	difference := unmentionedWeight * c.shareOfName(other, func(t string) bool { return !own.mentions(t) })
	difference += otherThingWeight * c.shareOfName(own, func(t string) bool {
		return c.index.isInSomeName(t) && !slices.Contains(other.name, t)
	})
	if narrows(own, other) || narrows(other, own) {
		difference += narrowerWeight
	}
	switch {
	case own.verb == other.verb || own.verb == "" || other.verb == "":
		return difference
	case c.isKnownVerb(own.verb):
		return difference + establishedVerbWeight
	}
	return difference + otherVerbWeight
}

// isKnownVerb reports whether the vocabulary or the catalog's names have a verb.
func (c *comparison) isKnownVerb(verb string) bool {
	return knownWords().actions[verb] || c.index.isInSomeName(verb)
}

// narrows reports whether one name is another with more words put in after its first,
// as ProjectColumnDeleted is. Words in front may be just a namespace.
func narrows(long, short *profile) bool {
	if slices.ContainsFunc(short.name, func(t string) bool { return !slices.Contains(long.name, t) }) {
		return false
	}
	first := slices.IndexFunc(long.name, func(t string) bool { return slices.Contains(short.name, t) })
	return slices.ContainsFunc(long.name[first+1:], func(t string) bool { return t != long.verb && !slices.Contains(short.name, t) })
}

// shareOfName returns how much of a name's weight lies in the terms that pass a test, from 0 to 1.
func (c *comparison) shareOfName(p *profile, test func(string) bool) float64 {
	part, whole := 0.0, 0.0
	for _, t := range p.terms[byName] {
		weight := c.index.weight(byName, t)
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

// leaders holds, for each facet, the best cosine, whose it is, and the second best.
type leaders [facetCount]struct {
	best, second float64
	holder       int
}

func leadersOf(cosines [][facetCount]float64) (l leaders) {
	for i := range cosines {
		for f, cosine := range cosines[i] {
			if cosine > l[f].best {
				l[f].best, l[f].second, l[f].holder = cosine, l[f].best, i
			} else if cosine > l[f].second {
				l[f].second = cosine
			}
		}
	}
	return l
}

// otherThan returns the best cosines of all profiles but one.
func (l *leaders) otherThan(i int) (best [facetCount]float64) {
	for f := range l {
		if best[f] = l[f].best; l[f].holder == i {
			best[f] = l[f].second
		}
	}
	return best
}
