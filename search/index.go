// Package search finds events and all else in a catalog by any of their words.
//
// An Index is a stack of immutable bleve indexes, its layers. The first holds
// the catalog as it once was, and later ones what has changed since. Indexes of
// similar snapshots share layers, and each masks what is stale for it. Scores
// come from the live documents alone, so the layering never shows in a result.
package search

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"sync/atomic"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
	"eventbook/search/facet"
	"eventbook/search/item"
)

// itemsPerChunk is how many items one core compares before it takes more.
const itemsPerChunk = 512

// Index searches one snapshot. It is immutable, safe for concurrent use, and
// needs no closing.
type Index struct {
	// An item's position is its number in own, columns and every score.
	items     []item.Item
	revisions []item.Revision
	gaps      []omittedTypes
	own       layerStack
	tables    sharedTables
	columns   []*facet.Column
	// statuses is the column of the day last asked for.
	statuses atomic.Pointer[dayColumn]
	seed     maphash.Seed
}

// Build indexes a snapshot. Previous may be nil. Otherwise it is the index of a
// similar snapshot, which stays usable, and only what differs is indexed again.
func Build(ctx context.Context, snapshot *catalog.Snapshot, previous *Index) (*Index, error) {
	if previous == nil {
		previous = &Index{seed: maphash.MakeSeed()}
	}
	ix := &Index{items: item.List(snapshot), seed: previous.seed}
	var err error
	parallel.Do(func() { err = ix.index(ctx, previous) }, func() { ix.columns = newColumns(ix.items) })
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	return ix, nil
}

func (ix *Index) index(ctx context.Context, previous *Index) (err error) {
	if ix.gaps, err = ix.tables.build(ctx, ix.items, &previous.tables, ix.seed); err != nil {
		return err
	}
	if err := ix.reuse(ctx, previous); err != nil {
		return err
	}
	return ix.own.fill(ctx, &previous.own, ix.seed, ix.appendOwn)
}

func (ix *Index) appendOwn(passages []item.Passage, i int32) []item.Passage {
	return ix.items[i].AppendPassagesWithout(passages, ix.gaps[i])
}

// reuse takes over the records of the items whose passages are unchanged.
func (ix *Index) reuse(ctx context.Context, previous *Index) error {
	ix.own.records, ix.revisions = make([]*indexedItem, len(ix.items)), make([]item.Revision, len(ix.items))
	_, err := parallel.Map(ctx, slices.Collect(slices.Chunk(pairItems(ix.items, previous.items), itemsPerChunk)), func(chunk []itemPair) (none struct{}) {
		var passages []item.Passage
		for _, p := range chunk {
			revision := ix.items[p.now].Revision()
			if ix.revisions[p.now] = revision; p.before == stale {
				continue
			}
			if revision == (item.Revision{}) || revision != previous.revisions[p.before] || !sameOmittedTypes(ix.gaps[p.now], previous.gaps[p.before]) {
				if passages = ix.appendOwn(passages[:0], p.now); digestOf(ix.seed, passages) != previous.own.records[p.before].digest {
					continue
				}
			}
			ix.own.records[p.now] = previous.own.records[p.before]
		}
		return none
	})
	return err
}

func sameOmittedTypes(a, b omittedTypes) bool {
	return slices.EqualFunc(a[:], b[:], func(a, b *catalog.Type) bool { return (a == nil) == (b == nil) })
}

// itemPair is an item's number, with the one that it had before or stale.
type itemPair struct{ now, before int32 }

// pairItems matches items with those of the previous index by kind and id. Each
// previous item is used at most once, even if two have the same id.
func pairItems(now, before []item.Item) []itemPair {
	type key struct {
		kind item.Kind
		id   string
	}
	keyOf := func(it *item.Item) key { return key{it.Kind, it.ID} }
	all, same := make([]itemPair, len(now)), 0
	// Most edits add and remove nothing, and then no item needs looking up.
	for ; same < min(len(now), len(before)) && keyOf(&now[same]) == keyOf(&before[same]); same++ {
		all[same] = itemPair{int32(same), int32(same)}
	}
	numbers := make(map[key]int32, len(before)-same)
	for i := same; i < len(before); i++ {
		numbers[keyOf(&before[i])] = int32(i)
	}
	for i := same; i < len(now); i++ {
		all[i] = itemPair{int32(i), stale}
		if old, found := numbers[keyOf(&now[i])]; found {
			all[i].before = old
			delete(numbers, keyOf(&now[i]))
		}
	}
	return all
}
