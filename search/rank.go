package search

import (
	"math"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/search/item"
	"eventbook/search/words"
)

const (
	// rerankCount is the number of best hits whose order of words is looked at.
	rerankCount = 200
	// adjacentWordsBoost is what a hit gains when it has all the query's words side by side, as typed.
	adjacentWordsBoost = 0.4
	// namePrefixBoost is what a hit gains when the query is the start of its name.
	namePrefixBoost = 0.25
)

// candidate packs a score and an item's number so that plain order is best
// first, and equal scores keep the order of the items.
type candidate uint64

func newCandidate(score float32, number int32) candidate {
	return candidate(^math.Float32bits(score))<<32 | candidate(number)
}

func (c candidate) score() float32 { return math.Float32frombits(^uint32(c >> 32)) }
func (c candidate) number() int32  { return int32(uint32(c)) }

func (s *search) rank(found []int32) []candidate {
	s.ranked = zeroed(s.ranked, len(found))
	ranked := s.ranked
	for n, i := range found {
		ranked[n] = newCandidate(s.scores[i]*kindFactor(&s.items[i])*statusFactor(s.statusOf(i)), i)
	}
	slices.Sort(ranked)
	s.rerankByWordOrder(ranked[:min(len(ranked), rerankCount)])
	return ranked
}

// rerankByWordOrder reorders the best hits. It only raises scores, so they stay the best.
func (s *search) rerankByWordOrder(best []candidate) {
	if len(s.words) == 0 {
		return
	}
	var pairs [][]termHash
	for n := 1; n < len(s.words); n++ {
		if s.rarities[n-1] > 0 && s.rarities[n] > 0 {
			pairs = append(pairs, []termHash{hashTerm(s.words[n-1].term), hashTerm(s.words[n].term)})
		}
	}
	for n, c := range best {
		// Within a tier the status must decide.
		i, gain := c.number(), float32(1)
		if s.tiers[i] > 0 {
			continue
		}
		if len(pairs) > 0 {
			gain += adjacentWordsBoost * s.sequenceOf(i).share(pairs)
		}
		if it := &s.items[i]; strings.HasPrefix(words.Key(it.Title), s.key) || strings.HasPrefix(words.Key(it.Name()), s.key) {
			gain += namePrefixBoost
		}
		best[n] = newCandidate(c.score()*gain, i)
	}
	slices.Sort(best)
}

// kindFactor puts events first among equals, since they are what people come for.
func kindFactor(it *item.Item) float32 {
	switch {
	case it.Superseded:
		return 0.5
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
