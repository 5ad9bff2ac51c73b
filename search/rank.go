package search

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/search/item"
	"eventbook/search/words"
)

// What an item gets when the whole query is its name. Each tier is beyond the
// reach of the next, whatever the words, the kind and the status add or take.
const (
	tierName  = 1e9
	tierAlias = 1e7
	tierTypo  = 1e5
	// sameSpelling decides between "PickUp" and "Pickup", and weighs less than a status.
	sameSpelling = 1.02
	// begunName is the factor for a name that the query is the start of.
	begunName = 1.25
	// minNameTypo is the length from which a name is found with a typo.
	minNameTypo = 5
)

const (
	// closeLook is the number of best hits that are checked for words side by side.
	closeLook = 200
	// sideBySide is what a hit gains when it has every pair of the query's words so.
	sideBySide = 0.4
)

// matchNames returns the tier of each item that the whole query names.
func (s *search) matchNames() []float32 {
	keys := appendKeys(nil, s.text)
	s.key = keys[0]
	named, exact := make([]float32, len(s.items)), false
	for i, r := range s.records {
		if slices.Contains(r.names, s.key) {
			named[i], exact = tierName, true
			if it := &s.items[i]; it.Title == s.text || it.Event() != nil && it.Event().Name() == s.text {
				named[i] *= sameSpelling
			}
			// Whoever types an address wants what travels on it, and then the channel.
			if s.items[i].Kind == item.Channel {
				named[i] = tierAlias
			}
		} else if slices.Contains(r.aliases, s.key) {
			named[i], exact = tierAlias, true
		}
	}
	if !exact && s.mistyped() {
		for i, r := range s.records {
			if slices.ContainsFunc(r.names, func(name string) bool { return words.OneEditApart(name, s.key) }) {
				named[i] = tierTypo
			}
		}
	}
	return named
}

// mistyped reports whether the query may be a name with a typo.
func (s *search) mistyped() bool {
	return s.unknown && utf8.RuneCountInString(s.key) >= minNameTypo &&
		!slices.ContainsFunc(s.words, func(w word) bool { return w.quoted })
}

func (s *search) nameFactor(i int32) float32 {
	if slices.ContainsFunc(s.records[i].names, func(name string) bool { return strings.HasPrefix(name, s.key) }) {
		return begunName
	}
	return 1
}

// candidate packs a score and an item's number so that plain order is best
// first, and equal scores keep the order of the items.
type candidate uint64

func newCandidate(score float32, number int32) candidate {
	return candidate(^math.Float32bits(score))<<32 | candidate(number)
}

func (c candidate) score() float32 { return math.Float32frombits(^uint32(c >> 32)) }
func (c candidate) number() int32  { return int32(uint32(c)) }

func (s *search) rank(found []int32) []candidate {
	ranked := make([]candidate, len(found))
	for n, i := range found {
		ranked[n] = newCandidate(s.scores[i]*kindFactor(&s.items[i])*statusFactor(s.statusOf(i)), i)
	}
	slices.Sort(ranked)

	var pairs []string
	for n := 1; n < len(s.words); n++ {
		if s.rarities[n-1] > 0 && s.rarities[n] > 0 {
			pairs = append(pairs, string(appendCode(appendCode(nil, s.seed, s.words[n-1].term), s.seed, s.words[n].term)))
		}
	}
	best := ranked[:min(len(ranked), closeLook)]
	for n, c := range best {
		// The gain leaves the tiers alone, within which the status must decide.
		score := c.score()
		for _, pair := range pairs {
			if s.scores[c.number()] < tierTypo && strings.Contains(s.records[c.number()].sequence, pair) {
				score += c.score() * sideBySide / float32(len(pairs))
			}
		}
		best[n] = newCandidate(score, c.number())
	}
	slices.Sort(best)
	return ranked
}

// kindFactor puts events first among equals, since they are what people come for.
func kindFactor(it *item.Item) float32 {
	switch {
	case it.Superseded:
		return 0.45
	case it.Event() != nil:
		return 1
	case it.Kind == item.Channel:
		return 0.35
	case it.Kind == item.Schema:
		return 0.7
	}
	return 0.8
}

func statusFactor(status catalog.Status) float32 {
	switch status {
	case catalog.Draft:
		return 0.9
	case catalog.Deprecated:
		return 0.75
	case catalog.Retired:
		return 0.5
	}
	return 1
}
