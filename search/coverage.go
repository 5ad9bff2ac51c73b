package search

import "math/bits"

// minCoverage is how much of a query a partial hit must match, relative to the best hit.
const minCoverage = 0.55

// bestCovering returns the items that match nearly as much of the query as the
// best one does, and lowers each score in proportion to the words it lacks.
func (s *search) bestCovering(held []wordSet, filtered *filterResult) []int32 {
	coverage := s.coverage(held)
	var most, bestPassing float32
	for i, share := range coverage {
		if most = max(most, share); filtered.Passes(int32(i)) {
			bestPassing = max(bestPassing, share)
		}
	}
	// The threshold normally ignores the filters, so that a facet's count equals what
	// choosing it finds. It is lowered only if no filtered item would reach it.
	if bestPassing > 0 && bestPassing < most*minCoverage {
		most = bestPassing
	}
	found := s.where(func(i int32) bool { return coverage[i] > 0 && coverage[i] >= most*minCoverage || s.tiers[i] > 0 })
	for _, i := range found {
		if coverage[i] < most {
			s.scores[i] *= coverage[i] / most
		}
	}
	return found
}

// coverage adds up the rarities of the words that each item holds. An
// identifier counts only as a whole: "tariffCode" is not half found by "code".
func (s *search) coverage(held []wordSet) []float32 {
	pieces := make([]wordSet, len(s.words))
	for n, w := range s.words {
		pieces[n], _ = s.phrase(w.piece)
	}
	coverage := make([]float32, len(held))
	for i, words := range held {
		for rest := words; rest != 0; rest &= rest - 1 {
			if n := bits.TrailingZeros32(uint32(rest)); words&pieces[n] == pieces[n] {
				coverage[i] += s.rarities[n]
			}
		}
	}
	return coverage
}
