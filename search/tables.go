package search

import (
	"context"
	"hash/maphash"

	"eventbook/catalog"
	"eventbook/search/item"
)

// minSharers is the number of events from which their common type is indexed apart.
const minSharers = 4

// sharedTables holds the field tables that many events have, such as a company's
// standard headers. Each is indexed once, so it costs the same for any number of
// events, and an edit to it leaves their own documents as they are.
type sharedTables struct {
	layerStack
	// numbers gives the table of each such type. Types that read the same have one.
	numbers map[*catalog.Type]int32
	// users lists the items of each table, an item once for each time that it has it.
	users [][]int32
}

// omittedTypes holds the types that an item's own document leaves out, or nil in their place.
type omittedTypes = item.Types

// build finds the shared types among the items', indexes them, and returns each item's omitted types.
func (t *sharedTables) build(ctx context.Context, items []item.Item, previous *sharedTables, seed maphash.Seed) ([]omittedTypes, error) {
	all, uses := make([]omittedTypes, len(items)), make(map[*catalog.Type]int, len(items))
	for i := range items {
		all[i] = items[i].Types()
		for _, root := range all[i] {
			if root != nil {
				uses[root]++
			}
		}
	}
	t.numbers = map[*catalog.Type]int32{}
	listing := tableListing{sharedTables: t, previous: previous, seed: seed, byDigest: map[uint64]int32{}}
	for i := range all {
		for n, root := range all[i] {
			if root == nil || uses[root] < minSharers {
				all[i][n] = nil
				continue
			}
			number := listing.number(root)
			t.users[number] = append(t.users[number], int32(i))
		}
	}
	for _, old := range previous.records {
		if number, kept := listing.byDigest[old.digest]; kept {
			t.records[number] = old
		}
	}
	return all, t.fill(ctx, &previous.layerStack, seed, func(passages []item.Passage, number int32) []item.Passage {
		return item.AppendRows(passages, listing.types[number])
	})
}

// tableListing numbers the tables while they are found.
type tableListing struct {
	*sharedTables
	previous *sharedTables
	seed     maphash.Seed
	byDigest map[uint64]int32
	// types holds one type for each table.
	types []*catalog.Type
}

func (l *tableListing) number(root *catalog.Type) int32 {
	number, known := l.numbers[root]
	if known {
		return number
	}
	var digest uint64
	if old, unchanged := l.previous.numbers[root]; unchanged {
		digest = l.previous.records[old].digest
	} else {
		digest = digestOf(l.seed, item.AppendRows(nil, root))
	}
	if number, known = l.byDigest[digest]; !known {
		number = int32(len(l.types))
		l.byDigest[digest], l.types = number, append(l.types, root)
		l.records, l.users = append(l.records, nil), append(l.users, nil)
	}
	l.numbers[root] = number
	return number
}

// sequenceOf returns an item's words with those of its shared tables. The result
// holds until the next call.
func (s *search) sequenceOf(i int32) termSequence {
	own := s.own.records[i]
	if s.gaps[i] == (omittedTypes{}) {
		return own.sequence
	}
	s.spliced = s.spliced[:0]
	start, cuts := int32(0), own.cuts[:]
	for _, root := range s.gaps[i] {
		if root != nil {
			s.spliced = append(append(s.spliced, own.sequence[start:cuts[0]]...), s.tables.records[s.tables.numbers[root]].sequence...)
			start, cuts = cuts[0], cuts[1:]
		}
	}
	s.spliced = append(s.spliced, own.sequence[start:]...)
	return s.spliced
}
