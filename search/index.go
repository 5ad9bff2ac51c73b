// Package search finds events and all else in a catalog by any of their words.
//
// An Index is a stack of immutable bleve indexes, its layers. The first holds
// the catalog as it once was, and later ones what has changed since. Indexes of
// similar snapshots share layers, and each masks what is stale for it. Scores
// come from the live documents alone, so the layering never shows in a result.
package search

import (
	"context"
	"hash/maphash"
	"slices"
	"sync/atomic"

	"eventbook/catalog"
	"eventbook/search/item"
	"eventbook/search/store"
)

const (
	// maxLayers is the number of layers past which the later ones are merged.
	maxLayers = 8
	// The base is made anew when one item in rebuildShare has changed since it was.
	rebuildShare = 4
	// stale marks a document of a layer that no item of the Index stands for.
	stale = -1
)

// Index searches one snapshot. It is immutable, safe for concurrent use, and
// needs no closing.
type Index struct {
	// An item's position is its number in records, columns and every score.
	items     []item.Item
	records   []*record
	revisions []item.Revision
	layers    []layer
	columns   []*column
	// statuses is the column of the day last asked for.
	statuses atomic.Pointer[dayColumn]
	seed     maphash.Seed
}

// layer is a shared store as one Index sees it.
type layer struct {
	store *store.Store
	// items maps the store's documents to item numbers, or to stale.
	items []int32
}

// Build indexes a snapshot. Previous may be nil. Otherwise it is the index of a
// similar snapshot, which stays usable, and only what differs is indexed again.
func Build(ctx context.Context, snapshot *catalog.Snapshot, previous *Index) (*Index, error) {
	ix := &Index{items: item.List(snapshot), seed: maphash.MakeSeed()}
	ix.records = make([]*record, len(ix.items))
	ix.revisions = make([]item.Revision, len(ix.items))
	for i := range ix.items {
		ix.revisions[i] = ix.items[i].Revision()
	}
	if previous != nil {
		ix.seed = previous.seed
		ix.reuse(ctx, previous)
		ix.adoptLayers(previous)
	}
	if err := ix.addLayer(ctx); err != nil {
		return nil, err
	}
	ix.columns = newColumns(ix.items)
	return ix, ctx.Err()
}

// reuse takes over the records of the items whose passages are unchanged.
func (ix *Index) reuse(ctx context.Context, previous *Index) {
	type key struct {
		kind item.Kind
		id   string
	}
	numbers := make(map[key]int, len(previous.items))
	for i, old := range previous.items {
		numbers[key{old.Kind, old.ID}] = i
	}
	var passages []item.Passage
	for i := 0; i < len(ix.items) && ctx.Err() == nil; i++ {
		it := &ix.items[i]
		old, found := numbers[key{it.Kind, it.ID}]
		if !found {
			continue
		}
		// A record stands for one item, even if two should have the same id.
		delete(numbers, key{it.Kind, it.ID})
		if ix.revisions[i] == (item.Revision{}) || ix.revisions[i] != previous.revisions[old] {
			passages = it.AppendPassages(passages[:0])
			if digestOf(ix.seed, passages) != previous.records[old].digest {
				continue
			}
		}
		ix.records[i] = previous.records[old]
	}
}

// adoptLayers keeps the layers of previous that are worth keeping, and forgets
// the records that lie in the others.
func (ix *Index) adoptLayers(previous *Index) {
	for depth, old := range previous.layers {
		adopted, live := layer{old.store, slices.Repeat([]int32{stale}, old.store.Len())}, 0
		for i, r := range ix.records {
			if r != nil && r.store == old.store {
				adopted.items[r.number] = int32(i)
				live++
			}
		}
		size := max(len(ix.items), old.store.Len())
		if depth == 0 && (size-live)*rebuildShare > size {
			clear(ix.records)
			return
		}
		if depth > 0 && len(previous.layers) >= maxLayers {
			for _, i := range adopted.items {
				if i != stale {
					ix.records[i] = nil
				}
			}
		} else if live > 0 {
			ix.layers = append(ix.layers, adopted)
		}
	}
}

// addLayer indexes the items that have no record.
func (ix *Index) addLayer(ctx context.Context) error {
	var missing []int32
	for i, r := range ix.records {
		if r == nil {
			missing = append(missing, int32(i))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	built, err := store.Build(ctx, len(missing), func() store.Filler {
		a := analyser{seed: ix.seed}
		return func(number int, document *store.Document) {
			ix.records[missing[number]] = a.analyse(&ix.items[missing[number]], document)
		}
	})
	if err != nil {
		return err
	}
	for number, i := range missing {
		ix.records[i].store, ix.records[i].number = built, int32(number)
	}
	ix.layers = append(ix.layers, layer{built, missing})
	return nil
}
