package search

import (
	"hash/fnv"
	"iter"
	"slices"

	"eventbook/search/store"
)

// code stands for a term by 31 bits of its hash, or ends a passage.
type code uint32

// A code without termBit ends a passage, and holds the weight of its words.
const termBit code = 1 << 31

func codeOf(term string) code {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(term))
	return code(hash.Sum32()) | termBit
}

// sequence holds the passages of an item, each as the codes of its words in
// order, those of its joined identifiers, and an end. It finds phrases and the
// passage for a snippet at a fraction of the cost of term vectors.
type sequence []code

// contains reports whether the codes of a phrase, which is not empty, stand in a row.
func (s sequence) contains(phrase []code) bool {
	for i := 0; i+len(phrase) <= len(s); i++ {
		if s[i] == phrase[0] && slices.Equal(s[i:i+len(phrase)], phrase) {
			return true
		}
	}
	return false
}

// share returns which part of some phrases stand in the sequence.
func (s sequence) share(phrases [][]code) float32 {
	held := 0
	for _, phrase := range phrases {
		if s.contains(phrase) {
			held++
		}
	}
	return float32(held) / float32(len(phrases))
}

// passages yields the terms of each passage, and their weight.
func (s sequence) passages() iter.Seq2[[]code, store.Weight] {
	return func(yield func([]code, store.Weight) bool) {
		start := 0
		for i, c := range s {
			if c&termBit == 0 {
				if !yield(s[start:i], store.Weight(c)) {
					return
				}
				start = i + 1
			}
		}
	}
}
