package search

import (
	"slices"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/search/item"
	"eventbook/search/store"
)

// What an item gets when the whole query is its name. Each tier is beyond the
// reach of the next, whatever the words, the kind and the status add or take.
const (
	tierName  = 1e9
	tierAlias = 1e7
	tierTypo  = 1e5
	// These decide between "PickUp" and "Pickup", and weigh less than a status.
	sameSpelling = 1.02
	sameWords    = 1.01
)

// A name of these lengths is found with a typo.
const (
	minNameTypo = 5
	maxNameTypo = 64
)

// matchNames sets the tier of each item that the whole query names.
func (s *search) matchNames() {
	exact, slug := false, catalog.Slug(s.text)
	s.postings(store.Keys, s.key, func(i int32, strength float32) {
		switch it := &s.items[i]; {
		// Whoever types an address wants what travels on it, and then the channel.
		case strength < nameKey || it.Kind == item.Channel:
			s.tiers[i] = tierAlias
		case it.Title == s.text || it.Name() == s.text:
			s.tiers[i] = tierName * sameSpelling
		case catalog.Slug(it.Name()) == slug:
			s.tiers[i] = tierName * sameWords
		default:
			s.tiers[i] = tierName
		}
		exact = true
	})
	if exact || !s.mistyped() {
		return
	}
	for _, key := range s.termsWithinTypos(store.Keys, s.key, 1) {
		s.postings(store.Keys, key, func(i int32, strength float32) {
			if strength >= nameKey {
				s.tiers[i] = tierTypo
			}
		})
	}
}

// mistyped reports whether the query may be a name with a typo.
func (s *search) mistyped() bool {
	length := utf8.RuneCountInString(s.key)
	return s.unknown && length >= minNameTypo && length <= maxNameTypo &&
		!slices.ContainsFunc(s.words, func(w queryWord) bool { return w.quoted })
}
