package store_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"eventbook/search/store"
)

// The store is large enough to be cut into many segments, and its long documents into pieces.
func TestEveryPostingIsFoundOnce(t *testing.T) {
	const documents, vocabulary = 1200, 700
	term := func(n int) string { return fmt.Sprintf("%c%dx", 'a'+n%26, n) }
	holds := func(document, n int) bool { return (document+n)%(2+document%3*20) == 0 }
	weight := func(document int) store.Weight { return store.Weight(1 + document%100) }
	s, err := store.Build(t.Context(), documents, func() store.FillFunc {
		return func(number int, d *store.Document) {
			for n := range vocabulary {
				if holds(number, n) {
					d.Add(store.Words, term(n), weight(number))
				}
			}
		}
	})
	if err != nil || s.Len() != documents {
		t.Fatal(err)
	}
	for n := 0; n < vocabulary; n += 7 {
		got, want := map[int32]float32{}, map[int32]float32{}
		for document := range documents {
			if holds(document, n) {
				want[int32(document)] = float32(weight(document))
			}
		}
		err := s.Postings(t.Context(), store.Words, term(n), func(number int32, f store.Frequency) bool {
			got[number] += f.Strength()
			return true
		})
		if err != nil || !maps.Equal(got, want) {
			t.Fatalf("%s is in %d documents, want %d, or has other weights: %v", term(n), len(got), len(want), err)
		}
	}
	if got, err := s.WithPrefix(store.Words, "a1"); !slices.Equal(got, []string{"a104x", "a130x", "a156x", "a182x"}) {
		t.Errorf("a1 starts %q: %v", got, err)
	}
	typos, _ := store.NewTypoMatcher("a140x", 1)
	if got, err := s.WithinTypos(store.Words, typos); !slices.Equal(got, []string{"a104x", "a130x", "k140x"}) {
		t.Errorf("a140x is near %q: %v", got, err)
	}
}
