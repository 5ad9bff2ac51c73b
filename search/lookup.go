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
	s.look(&s.tables.shelf, f, term, func(table int32, frequency store.Frequency) bool {
		for _, i := range s.tables.sharers[table] {
			s.inTables[i] = s.inTables[i].With(frequency)
		}
		holding = append(holding, table)
		return true
	})
	s.look(&s.own, f, term, func(i int32, frequency store.Frequency) bool {
		if holding != nil {
			frequency, s.inTables[i] = s.inTables[i].With(frequency), 0
		}
		visit(i, frequency.Strength())
		return true
	})
	for _, table := range holding {
		for _, i := range s.tables.sharers[table] {
			if s.inTables[i] != 0 {
				visit(i, s.inTables[i].Strength())
				s.inTables[i] = 0
			}
		}
	}
}

func (s *search) look(in *shelf, f store.Field, term string, visit func(int32, store.Frequency) bool) {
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
	if s.look(&s.tables.shelf, f, term, first); !found {
		s.look(&s.own, f, term, first)
	}
	return found
}

// starting returns the terms that start with a prefix. Like those of near, some
// may be left over from stale documents, so nothing may be concluded from a
// term before its postings are seen.
func (s *search) starting(f store.Field, prefix string) []string {
	return s.terms(func(l *store.Store) ([]string, error) { return l.Starting(f, prefix) })
}

// near returns the terms within a number of typos.
func (s *search) near(f store.Field, term string, typos uint8) []string {
	if asked := (typoKey{term, typos}); s.typosOf != asked {
		var err error
		if s.typos, err = store.NewTypos(term, typos); err != nil {
			s.err, s.typosOf = cmp.Or(s.err, err), typoKey{}
			return nil
		}
		s.typosOf = asked
	}
	return s.terms(func(l *store.Store) ([]string, error) { return l.Near(f, s.typos) })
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
