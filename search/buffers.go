package search

import (
	"slices"
	"sync"

	"eventbook/search/facet"
	"eventbook/search/item"
	"eventbook/search/store"
)

// queryBuffers holds the large slices of a query. Most have one element for each item.
// They are pooled, because allocating them would cost as much as the search itself.
type queryBuffers struct {
	// scores and tiers are the results of match.
	scores, tiers []float32
	// held has the words that each item holds, and best its score for the current word.
	held []wordSet
	best []float32
	// inTables is all zero between two lookups.
	inTables []store.Frequency
	failed   facet.Rejections
	ranked   []candidate
	// reader and spliced hold the passages and the words of one item at a time.
	reader  item.Reader
	spliced termSequence
}

var bufferPool = sync.Pool{New: func() any { return &queryBuffers{} }}

func takeBuffers(items int) *queryBuffers {
	s := bufferPool.Get().(*queryBuffers)
	s.scores, s.tiers, s.best = zeroed(s.scores, items), zeroed(s.tiers, items), zeroed(s.best, items)
	s.held, s.inTables, s.failed = zeroed(s.held, items), zeroed(s.inTables, items), zeroed(s.failed, items)
	return s
}

func zeroed[T any](list []T, length int) []T {
	list = slices.Grow(list[:0], length)[:length]
	clear(list)
	return list
}
