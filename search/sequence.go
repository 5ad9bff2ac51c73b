package search

import (
	"hash/fnv"
	"iter"
	"slices"

	"eventbook/search/store"
)

// termHash stands for a term by 31 bits of its hash, or ends a passage.
type termHash uint32

// A code without termBit ends a passage, and holds the weight of its words.
const termBit termHash = 1 << 31

func hashTerm(term string) termHash {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(term))
	return termHash(hash.Sum32()) | termBit
}

// termSequence holds the passages of an item, each as the codes of its words in
// order, those of its joined identifiers, and an end. It finds phrases and the
// passage for a snippet at a fraction of the cost of term vectors.
type termSequence []termHash

// contains reports whether the codes of a phrase, which is not empty, stand in a row.
func (s termSequence) contains(phrase []termHash) bool {
	for i := 0; i+len(phrase) <= len(s); i++ {
		if s[i] == phrase[0] && slices.Equal(s[i:i+len(phrase)], phrase) {
			return true
		}
	}
	return false
}

// share returns which part of some phrases stand in the sequence.
func (s termSequence) share(phrases [][]termHash) float32 {
	held := 0
	for _, phrase := range phrases {
		if s.contains(phrase) {
			held++
		}
	}
	return float32(held) / float32(len(phrases))
}

// passages yields the terms of each passage, and their weight.
func (s termSequence) passages() iter.Seq2[[]termHash, store.Weight] {
	return func(yield func([]termHash, store.Weight) bool) {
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
