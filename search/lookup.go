package search

import (
	"cmp"
	"slices"

	"eventbook/search/store"
)

// postings visits the items that hold a term, until visit returns false.
func (s *search) postings(f store.Field, term string, visit func(number int32, strength float32) bool) {
	going := true
	for _, l := range s.layers {
		if s.err = cmp.Or(s.err, s.ctx.Err()); s.err != nil || !going {
			return
		}
		s.err = l.store.Postings(s.ctx, f, term, func(document int32, strength float32) bool {
			if number := l.items[document]; number != stale {
				going = visit(number, strength)
			}
			return going
		})
	}
}

// has reports whether an item holds the term.
func (s *search) has(f store.Field, term string) (found bool) {
	s.postings(f, term, func(int32, float32) bool {
		found = true
		return false
	})
	return found
}

// starting returns the terms that start with a prefix. Like those of near, some
// may be left over from stale documents, so nothing may be concluded from a
// term before its postings are seen.
func (s *search) starting(f store.Field, prefix string) []string {
	return s.terms(func(l *store.Store) ([]string, error) { return l.Starting(f, prefix) })
}

// near returns the terms within a number of typos.
func (s *search) near(f store.Field, term string, typos int) []string {
	return s.terms(func(l *store.Store) ([]string, error) { return l.Near(f, term, typos) })
}

func (s *search) terms(list func(*store.Store) ([]string, error)) []string {
	var all []string
	for _, l := range s.layers {
		found, err := list(l.store)
		all, s.err = append(all, found...), cmp.Or(s.err, err)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
