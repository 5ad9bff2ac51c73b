package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"eventbook/search/store"
)

const (
	// maxCorrections is the most unknown words of one query that are taken for typos.
	maxCorrections = 4
	// maxCompound is the length in bytes of the longest word that is taken apart.
	maxCompound = 48
	// maxTwoTypos bounds the automaton for two typos, which is costly to make.
	maxTwoTypos = 20
)

// splitCompounds replaces each word that the catalog only has as an identifier of
// several words by those words, so that "orderid" is answered as "order id" is.
func (s *search) splitCompounds() {
	for i := 0; i < len(s.words); i++ {
		w := s.words[i]
		if !s.has(store.Joined, w.term) || s.has(store.Words, w.term) {
			continue
		}
		var parts []queryWord
		for _, term := range s.partsOf(w.term) {
			parts = append(parts, queryWord{term, w.piece, w.quoted})
		}
		if len(parts) > 0 && len(s.words)+len(parts)-1 <= MaxQueryWords {
			s.words = slices.Replace(s.words, i, i+1, parts...)
		}
	}
}

// partsOf returns the fewest words of the catalog that spell a term, or nil.
func (s *search) partsOf(term string) []string {
	if len(term) > maxCompound {
		return nil
	}
	// The search is breadth first, and spelled[n] holds the words of term[:n].
	spelled := map[int][]string{0: nil}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for to := len(term); to > from; to-- {
			if spelled[to] != nil || !s.has(store.Words, term[from:to]) {
				continue
			}
			spelled[to] = append(slices.Clip(spelled[from]), term[from:to])
			if to == len(term) {
				return spelled[to]
			}
			queue = append(queue, to)
		}
	}
	return nil
}

// correctWord returns the terms to search for in place of a word that the catalog does not have: the
// identifiers that it begins, or else the terms that it is a typo of.
func (s *search) correctWord(w queryWord) []queryTerm {
	length := utf8.RuneCountInString(w.term)
	if length >= minJoinedPrefix {
		if begun := appendQueryTerms(nil, store.Joined, s.termsWithPrefix(store.Joined, w.term), qualityPrefix); s.known(begun) {
			return begun
		}
	}
	// A number or a hash that is one digit off is another one, and no typo. A
	// short word in a sentence is more likely one that the catalog does not use.
	if length < minOneTypo || length < minTypoInQuestion && s.question() || strings.ContainsAny(w.term, "0123456789") {
		return nil
	}
	found := appendQueryTerms(nil, store.Words, s.termsWithinTypos(store.Words, w.term, 1), qualityTypo)
	if !s.known(found) && length >= minJoinedPrefix {
		found = appendQueryTerms(nil, store.Joined, s.termsWithinTypos(store.Joined, w.term, 1), qualityTypo)
	}
	if !s.known(found) && length >= minTwoTypos && length <= maxTwoTypos {
		found = appendQueryTerms(nil, store.Words, s.termsWithinTypos(store.Words, w.term, 2), qualityTypo)
	}
	if used := s.mostFrequentTerm(found); used != "" {
		s.corrections = append(s.corrections, Correction{w.term, used})
	}
	return found
}

// mostFrequentTerm returns the term that counts most in the catalog, or "".
func (s *search) mostFrequentTerm(expansions []queryTerm) (term string) {
	most := 0
	for _, r := range expansions {
		// Whole numbers add up to the same sum in any order.
		sum := 0
		s.postings(r.field, r.term, func(_ int32, strength float32) {
			sum += int(strength)
		})
		if sum > most {
			term, most = r.term, sum
		}
	}
	return term
}
