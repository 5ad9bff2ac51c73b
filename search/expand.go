package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"eventbook/search/store"
	"eventbook/search/words"
)

// A quality says how closely an indexed term matches a word of the query. It multiplies the score.
const (
	// qualityJoined is for an identifier made of several query words, such as "orderid" for "order id".
	qualityJoined = 1.5
	qualityExact  = 1.0
	qualityForm   = 0.85
	qualityTypo   = 0.6
	// qualityPrefix is also for a word with the same stem that is no mere inflection.
	qualityPrefix  = 0.55
	qualityRelated = 0.4
)

// These are the shortest words, in characters, that may match as a prefix or with typos. A prefix
// shorter than minPrefix is only looked for in names, or it would match most of a catalog.
const (
	minPrefix         = 3
	minJoinedPrefix   = 5
	minRelated        = 4
	minOneTypo        = 4
	minTypoInQuestion = 6
	minTwoTypos       = 8
	// maxRun is the most adjacent words that are tried as one identifier. The words of one
	// part of the query, and those of the whole query, are tried however many they are.
	maxRun = 3
)

// queryTerm is an indexed term that may match a word of the query.
type queryTerm struct {
	field   store.Field
	term    string
	quality float32
}

// expandWord returns the terms that match a word without correcting it: the word
// itself, its inflections and synonyms, and the terms that start with it.
func (s *search) expandWord(w queryWord) []queryTerm {
	found := []queryTerm{{store.Words, w.term, qualityExact}}
	if w.quoted {
		return found
	}
	found = append(found, queryTerm{store.Joined, w.term, qualityExact})
	if utf8.RuneCountInString(w.term) < minPrefix {
		if w == s.words[len(s.words)-1] {
			found = appendQueryTerms(found, store.Names, s.termsWithPrefix(store.Names, w.term), qualityPrefix)
		}
		return found
	}
	stem := words.Stem(w.term)
	root := words.StemPrefix(stem)
	if !strings.HasPrefix(w.term, root) || len(root) < minPrefix {
		root = w.term
	}
	for _, term := range s.termsWithPrefix(store.Words, root) {
		switch sameStem := words.Stem(term) == stem; {
		case term == w.term:
		case sameStem && words.Inflected(term, w.term):
			found = append(found, queryTerm{store.Words, term, qualityForm})
		case sameStem || strings.HasPrefix(term, w.term):
			found = append(found, queryTerm{store.Words, term, qualityPrefix})
		case related(stem, term):
			found = append(found, queryTerm{store.Words, term, qualityRelated})
		}
	}
	found = appendQueryTerms(found, store.Words, words.Synonyms(w.term), qualityPrefix)
	return appendQueryTerms(found, store.Words, words.Irregular(w.term), qualityForm)
}

// related reports whether a term is derived from a stem in a way that the
// stemmer leaves apart, as "delivery" is from that of "delivered".
func related(stem, term string) bool {
	return len(stem) >= minRelated && strings.HasPrefix(term, stem) || len(term) >= minRelated && strings.HasPrefix(stem, words.Stem(term))
}

func appendQueryTerms(found []queryTerm, f store.Field, terms []string, quality float32) []queryTerm {
	for _, term := range terms {
		found = append(found, queryTerm{f, term, quality})
	}
	return found
}

// addRuns adds, for each word, the identifiers that it makes with its
// neighbours: "order" and "id" both stand for "orderId", and for "orderid".
func (s *search) addRuns(expansions [][]queryTerm) {
	for from := range s.words {
		var joined strings.Builder
		joined.WriteString(s.words[from].term)
		for to := from + 1; to < len(s.words); to++ {
			joined.WriteString(s.words[to].term)
			if to-from >= maxRun && !s.isWholePart(from, to) {
				continue
			}
			for _, r := range []queryTerm{{store.Joined, joined.String(), qualityJoined}, {store.Words, joined.String(), qualityForm}} {
				if s.has(r.field, r.term) {
					for i := from; i <= to; i++ {
						expansions[i] = append(expansions[i], r)
					}
				}
			}
		}
	}
}

// isWholePart reports whether the words from one to another are exactly one part of the query, or the whole query.
func (r *parsedQuery) isWholePart(from, to int) bool {
	first, last := from == 0, to == len(r.words)-1
	piece := r.words[from].piece
	return first && last ||
		r.words[to].piece == piece && (first || r.words[from-1].piece != piece) && (last || r.words[to+1].piece != piece)
}

// known reports whether some item contains one of the terms.
func (s *search) known(expansions []queryTerm) bool {
	return slices.ContainsFunc(expansions, func(r queryTerm) bool { return r.quality > qualityRelated && s.has(r.field, r.term) })
}
