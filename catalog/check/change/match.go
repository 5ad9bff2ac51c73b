package change

import "slices"

// matchedPair is one thing on both sides. Either is nil when the other has no counterpart.
type matchedPair[T any] struct{ old, now *T }

// matcher pairs the items of two lists, by one trait after another.
type matcher[T any] struct {
	olds, news []*T
	matches    []matchedPair[T]
}

// by pairs the items that share a trait which no other item has. An empty trait is none.
func (m *matcher[T]) by(trait func(*T) string) {
	m.between(trait, func(item *T) []string { return []string{trait(item)} })
}

// between is by for new items that answer to several traits.
func (m *matcher[T]) between(oldTrait func(*T) string, newTraits func(*T) []string) {
	if len(m.olds) == 0 || len(m.news) == 0 {
		return
	}
	counts, candidates := make(map[string]int, len(m.olds)), make(map[string][]*T, len(m.news))
	for _, old := range m.olds {
		counts[oldTrait(old)]++
	}
	for _, item := range m.news {
		for _, trait := range newTraits(item) {
			candidates[trait] = append(candidates[trait], item)
		}
	}
	m.pair(func(old *T) *T {
		if trait := oldTrait(old); trait != "" && counts[trait] == 1 && len(candidates[trait]) == 1 {
			return candidates[trait][0]
		}
		return nil
	})
}

// inOrder pairs the items that share a trait, the first with the first.
func (m *matcher[T]) inOrder(trait func(*T) string) {
	queues := map[string][]*T{}
	for _, item := range m.news {
		key := trait(item)
		queues[key] = append(queues[key], item)
	}
	m.pair(func(old *T) (next *T) {
		if key := trait(old); len(queues[key]) > 0 {
			next, queues[key] = queues[key][0], queues[key][1:]
		}
		return next
	})
}

// pair takes out of both lists the items for which choose finds a counterpart.
func (m *matcher[T]) pair(choose func(old *T) *T) {
	taken := make(map[*T]bool, len(m.news))
	m.olds = slices.DeleteFunc(m.olds, func(old *T) bool {
		item := choose(old)
		if item == nil || taken[item] {
			return false
		}
		taken[item], m.matches = true, append(m.matches, matchedPair[T]{old, item})
		return true
	})
	m.news = slices.DeleteFunc(m.news, func(item *T) bool { return taken[item] })
}

// all returns what is gone, what is paired and what is new, in that order.
func (m *matcher[T]) all() []matchedPair[T] {
	all := make([]matchedPair[T], 0, len(m.olds)+len(m.matches)+len(m.news))
	for _, old := range m.olds {
		all = append(all, matchedPair[T]{old: old})
	}
	all = append(all, m.matches...)
	for _, item := range m.news {
		all = append(all, matchedPair[T]{now: item})
	}
	return all
}
