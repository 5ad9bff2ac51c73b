package search

import (
	"math/bits"
	"slices"

	"eventbook/search/item"
	"eventbook/search/words"
)

// highlighter finds the words of a query in texts.
type highlighter struct {
	// rarities has a weight for each word, which is 0 for one that is ignored.
	rarities []float32
	marks    map[termHash]termMatch
	// hashFilter has the low byte of each hash in marks, and spares most lookups.
	hashFilter [256]bool
	splitter   words.Splitter
	// The rest are buffers.
	tokens   []words.Token
	passages []item.Passage
	fits     []passageMatch
}

// termMatch says which words of the query a term stands for, and how well.
type termMatch struct {
	words   wordSet
	quality float32
}

func (h *highlighter) mark(term string, word int, quality float32) {
	if h.marks == nil {
		h.marks = map[termHash]termMatch{}
	}
	c := hashTerm(term)
	h.marks[c], h.hashFilter[byte(c)] = termMatch{h.marks[c].words | 1<<word, max(h.marks[c].quality, quality)}, true
}

// passageMatch says that a passage has a word of the query, with the score of that match.
type passageMatch struct {
	passage, word int
	score         float32
}

// findPassageMatches lists where an item has the words of the query, passage by passage.
func (h *highlighter) findPassageMatches(s termSequence) {
	h.fits = h.fits[:0]
	passage := 0
	for codes, weight := range s.passages() {
		for _, c := range codes {
			if !h.hashFilter[byte(c)] {
				continue
			}
			m := h.marks[c]
			for rest := m.words; rest != 0; rest &= rest - 1 {
				h.fits = append(h.fits, passageMatch{passage, bits.TrailingZeros32(uint32(rest)), float32(weight) * m.quality})
			}
		}
		passage++
	}
}

// scorePassages says how well the passages from start up to end answer the query, and
// whether they have all of it. Having all the words counts for more than having
// one of them in a weightier place.
func (h *highlighter) scorePassages(start, end int) (score float32, complete bool) {
	first, _ := slices.BinarySearchFunc(h.fits, start, func(f passageMatch, passage int) int { return f.passage - passage })
	var best [MaxQueryWords]float32
	for _, f := range h.fits[first:] {
		if f.passage >= end {
			break
		}
		best[f.word] = max(best[f.word], f.score)
	}
	var held, all float32
	for n, rarity := range h.rarities {
		score, all = score+best[n]*rarity, all+rarity
		if best[n] > 0 {
			held += rarity
		}
	}
	if held == 0 {
		return 0, false
	}
	return score * held * held / (all * all), held == all
}
