package search

import (
	"cmp"
	"slices"

	"eventbook/search/store"
)

// postings visits the items that hold a term, in no order. Strength is the
// term's weight there, raised by its repeats.
func (s *search) postings(f store.Field, term string, visit func(number int32, strength float32)) {
	var holding []int32
	s.visitPostings(&s.tables.layerStack, f, term, func(table int32, frequency store.Frequency) bool {
		for _, i := range s.tables.users[table] {
			s.inTables[i] = s.inTables[i].With(frequency)
		}
		holding = append(holding, table)
		return true
	})
	s.visitPostings(&s.own, f, term, func(i int32, frequency store.Frequency) bool {
		if holding != nil {
			frequency, s.inTables[i] = s.inTables[i].With(frequency), 0
		}
		visit(i, frequency.Strength())
		return true
	})
	for _, table := range holding {
		for _, i := range s.tables.users[table] {
			if s.inTables[i] != 0 {
				visit(i, s.inTables[i].Strength())
				s.inTables[i] = 0
			}
		}
	}
}

func (s *search) visitPostings(in *layerStack, f store.Field, term string, visit func(int32, store.Frequency) bool) {
	if s.err == nil {
		s.err = in.postings(s.ctx, f, term, visit)
	}
}

// has reports whether an item holds the term.
func (s *search) has(f store.Field, term string) (found bool) {
	first := func(int32, store.Frequency) bool {
		found = true
		return false
	}
	if s.visitPostings(&s.tables.layerStack, f, term, first); !found {
		s.visitPostings(&s.own, f, term, first)
	}
	return found
}

// termsWithPrefix returns the terms that start with a prefix. As with termsWithinTypos,
// some may come from outdated documents only, so callers must check their postings.
func (s *search) termsWithPrefix(f store.Field, prefix string) []string {
	return s.terms(func(l *store.Store) ([]string, error) { return l.WithPrefix(f, prefix) })
}

// termsWithinTypos returns the terms within a number of typos.
func (s *search) termsWithinTypos(f store.Field, term string, typos uint8) []string {
	if asked := (typoKey{term, typos}); s.typosOf != asked {
		var err error
		if s.typos, err = store.NewTypoMatcher(term, typos); err != nil {
			s.err, s.typosOf = cmp.Or(s.err, err), typoKey{}
			return nil
		}
		s.typosOf = asked
	}
	return s.terms(func(l *store.Store) ([]string, error) { return l.WithinTypos(f, s.typos) })
}

type typoKey struct {
	term  string
	typos uint8
}

func (s *search) terms(list func(*store.Store) ([]string, error)) []string {
	var all []string
	for _, l := range slices.Concat(s.own.layers, s.tables.layers) {
		found, err := list(l.store)
		all, s.err = append(all, found...), cmp.Or(s.err, err)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
