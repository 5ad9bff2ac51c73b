package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxSimilar is how many suggestions are worth reading.
const maxSimilar = 5

// SimilarEvents returns the few events whose names are near to a name that led
// nowhere: a typo away from it, or with half of their words in common.
func (s *Snapshot) SimilarEvents(name string) []*Event {
	slug := Slug(name)
	if slug == "" || len(slug) > maxSuggestionLength {
		return nil
	}
	type candidate struct {
		event    *Event
		distance int
	}
	var candidates []candidate
	words := strings.Split(slug, "-")
	for _, event := range s.Events {
		if distance, near := nameDistance(slug, words, path.Base(event.ID)); near {
			candidates = append(candidates, candidate{event, distance})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	events := make([]*Event, min(len(candidates), maxSimilar))
	for i := range events {
		events[i] = candidates[i].event
	}
	return events
}

func nameDistance(slug string, words []string, other string) (distance int, near bool) {
	if len(other) > maxSuggestionLength {
		return 0, false
	}
	shared := 0
	for word := range strings.SplitSeq(other, "-") {
		if slices.Contains(words, word) {
			shared++
		}
	}
	distance = levenshtein.ComputeDistance(slug, other)
	return distance, distance <= maxTypos(slug) || 2*shared >= len(words)
}
