package catalog

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// maxSuggestionLength bounds the work that a very long name can cause.
const maxSuggestionLength = 200

// NearestName returns the known name that a mistyped one most likely stands for,
// or "" when none is close.
func NearestName(name string, known []string) string {
	if len(name) > maxSuggestionLength {
		return ""
	}
	name = strings.ToLower(name)
	best, bestDistance := "", maxTypos(name)+1
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(name, strings.ToLower(candidate)); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// maxTypos is the most edits that still count as a slip in typing a name.
func maxTypos(name string) int { return max(2, utf8.RuneCountInString(name)/3) }
