package search

import (
	"math"
	"slices"

	"eventbook/search/item"
)

// wordSet has a bit for each word of the query.
type wordSet uint32

// match scores every item, and returns those that match the text. It does not apply
// the filters, but if they reject every complete match, it accepts partial ones.
func (s *search) match(filtered *filterResult) []int32 {
	if s.text == "" {
		return s.matchFiltersOnly(filtered)
	}
	s.splitCompounds()
	held, wanted := s.scoreWords()
	s.requirePhrases(held)
	s.matchNames()

	complete := s.where(func(i int32) bool { return wanted != 0 && held[i]&wanted == wanted || s.tiers[i] > 0 })
	s.partial = !slices.ContainsFunc(complete, filtered.Passes)
	found := complete
	if s.partial || s.question() {
		found = s.bestCovering(held, filtered)
		s.partial = s.partial && slices.ContainsFunc(found, filtered.Passes)
	}
	for _, i := range found {
		s.scores[i] += s.tiers[i]
	}
	return found
}

// matchFiltersOnly answers a query that has only filters.
func (s *search) matchFiltersOnly(filtered *filterResult) []int32 {
	if len(filtered.filters) == 0 {
		return nil
	}
	found := s.where(func(i int32) bool { return !s.items[i].Superseded })
	for _, i := range found {
		s.scores[i] = 1
	}
	return found
}

func (s *search) where(test func(int32) bool) []int32 {
	var found []int32
	for i := range int32(len(s.items)) {
		if test(i) {
			found = append(found, i)
		}
	}
	return found
}

// scoreWords adds up what each word gives each item. It returns the words that
// each item holds, and those that were looked for.
func (s *search) scoreWords() (held []wordSet, wanted wordSet) {
	expansions := make([][]queryTerm, len(s.words))
	s.addRuns(expansions)
	held, s.rarities = s.held, make([]float32, len(s.words))
	best, question, repairs := s.best, s.question(), 0
	for n, w := range s.words {
		if question && s.filler(n) {
			continue
		}
		wanted |= 1 << n
		expansions[n] = append(expansions[n], s.expandWord(w)...)
		if !w.quoted && repairs < maxCorrections && !s.known(expansions[n]) {
			expansions[n] = append(expansions[n], s.correctWord(w)...)
			repairs, s.unknown = repairs+1, true
		}
		s.rarities[n] = s.scoreWord(n, expansions[n], best)
		for i, score := range best {
			if score > 0 {
				s.scores[i] += score * s.rarities[n]
				held[i] |= 1 << n
			}
		}
	}
	return held, wanted
}

// scoreWord sets each item's best score for one word, and returns the word's rarity.
func (s *search) scoreWord(n int, expansions []queryTerm, best []float32) float32 {
	clear(best)
	for _, r := range expansions {
		live := false
		s.postings(r.field, r.term, func(i int32, strength float32) {
			best[i], live = max(best[i], strength*r.quality), true
		})
		if live {
			s.mark(r.term, n, r.quality)
		}
	}
	// A service's description is indexed with each of its events. Those repeats are not counted, or its words would seem common.
	holders := 1.0
	for _, score := range best {
		if score > 1.5*float32(item.WeightContext) {
			holders++
		}
	}
	return float32(math.Log(1 + float64(len(best)+1)/holders))
}

// requirePhrases marks an item as matching no word if it lacks one of the quoted phrases.
func (s *search) requirePhrases(held []wordSet) {
	for p := range s.pieces {
		set, phrase := s.phrase(p)
		if set == 0 || !s.pieces[p].quoted {
			continue
		}
		for i, words := range held {
			if words&set != set || !s.sequenceOf(int32(i)).contains(phrase) {
				held[i] = 0
			}
		}
	}
}

// phrase returns the words of one part of the query, and their hashes in order.
func (r *parsedQuery) phrase(piece int) (set wordSet, codes []termHash) {
	for n, w := range r.words {
		if w.piece == piece {
			set, codes = set|1<<n, append(codes, hashTerm(w.term))
		}
	}
	return set, codes
}
