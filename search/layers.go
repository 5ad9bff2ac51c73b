package search

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"

	"eventbook/search/item"
	"eventbook/search/store"
)

const (
	// maxLayers is the number of layers past which the later ones are merged.
	maxLayers = 8
	// The base is made anew when one document in rebuildRatio has changed since it was.
	rebuildRatio = 4
	// stale marks a document of a layer that is outdated in this stack.
	stale = -1
)

// layerStack holds a numbered list of documents in a stack of layers.
type layerStack struct {
	records []*indexedItem
	layers  []layer
}

// layer is a shared store as one layerStack sees it.
type layer struct {
	store *store.Store
	// numbers maps the store's documents to the stack's, or to stale.
	numbers []int32
}

// passageLister adds the passages of the document with a number to a list.
type passageLister func(passages []item.Passage, number int32) []item.Passage

// fill indexes the missing documents of a stack whose records are either nil or taken from previous.
func (s *layerStack) fill(ctx context.Context, previous *layerStack, seed maphash.Seed, list passageLister) error {
	s.adoptLayers(previous)
	var missing []int32
	for i, r := range s.records {
		if r == nil {
			missing = append(missing, int32(i))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	built, err := store.Build(ctx, len(missing), func() store.FillFunc {
		a := analyser{seed: seed}
		return func(number int, document *store.Document) {
			a.passages = list(a.passages[:0], missing[number])
			s.records[missing[number]] = a.analyse(document)
		}
	})
	if err != nil {
		return err
	}
	for number, i := range missing {
		s.records[i].store, s.records[i].number = built, int32(number)
	}
	s.layers = append(s.layers, layer{built, missing})
	return nil
}

// adoptLayers keeps the layers of previous that are worth keeping, and forgets
// the records that lie in the others.
func (s *layerStack) adoptLayers(previous *layerStack) {
	for depth, old := range previous.layers {
		adopted, live := layer{old.store, slices.Repeat([]int32{stale}, old.store.Len())}, 0
		for i, r := range s.records {
			if r != nil && r.store == old.store {
				adopted.numbers[r.number] = int32(i)
				live++
			}
		}
		size := max(len(s.records), old.store.Len())
		if depth == 0 && (size-live)*rebuildRatio > size {
			clear(s.records)
			return
		}
		if depth > 0 && len(previous.layers) >= maxLayers {
			for _, i := range adopted.numbers {
				if i != stale {
					s.records[i] = nil
				}
			}
		} else if live > 0 {
			s.layers = append(s.layers, adopted)
		}
	}
}

// postings visits the documents that hold a term, until visit returns false.
func (s *layerStack) postings(ctx context.Context, f store.Field, term string, visit func(int32, store.Frequency) bool) (err error) {
	for n, going := 0, true; n < len(s.layers) && going && err == nil; n++ {
		err = s.layers[n].store.Postings(ctx, f, term, func(document int32, frequency store.Frequency) bool {
			if number := s.layers[n].numbers[document]; number != stale {
				going = visit(number, frequency)
			}
			return going
		})
	}
	return cmp.Or(err, ctx.Err())
}
