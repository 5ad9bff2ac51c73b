package join

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// addressSet finds the addresses that a filter takes in, without comparing it with them all.
type addressSet struct {
	sorted []string
	// byLevel holds the addresses that have each level, whatever the separator.
	byLevel map[string][]string
	// matched holds the answer for each filter that has been asked for.
	matched map[string][]string
}

func newAddressSet[T any](byAddress map[string]T) *addressSet {
	s := &addressSet{sorted: slices.Sorted(maps.Keys(byAddress)), byLevel: map[string][]string{}, matched: map[string][]string{}}
	for _, address := range s.sorted {
		for _, level := range literalLevels(address) {
			s.byLevel[level] = append(s.byLevel[level], address)
		}
	}
	return s
}

// literalLevels returns, each once, the levels of an address that hold no wildcard and no parameter.
func literalLevels(address string) []string {
	levels := strings.FieldsFunc(address, func(r rune) bool { return r == '.' || r == '/' || r == ':' })
	levels = slices.DeleteFunc(levels, func(level string) bool { return strings.ContainsAny(level, "*+#>{") })
	slices.Sort(levels)
	return slices.Compact(levels)
}

// matching returns the filter itself, and the other addresses that its wildcards take in.
func (s *addressSet) matching(filter string) []string {
	// A key that starts with a zero byte, such as that of a whole exchange, is no address and has no wildcards.
	if !strings.ContainsAny(filter, "*+#>^") || strings.HasPrefix(filter, "\x00") {
		return []string{filter}
	}
	if s.matched[filter] == nil {
		addresses, takesIn := []string{filter}, matcherFor(filter)
		for _, address := range s.candidates(filter) {
			if address != filter && takesIn(address) {
				addresses = append(addresses, address)
			}
		}
		s.matched[filter] = addresses
	}
	return s.matched[filter]
}

// candidates returns the addresses that have every literal level of a filter, or that start as a pattern does.
// A level is thus never taken for the value of a parameter, which would be a guess without a name to go by.
func (s *addressSet) candidates(filter string) []string {
	if isRegularExpression(filter) {
		return s.startingLike(filter)
	}
	levels := literalLevels(filter)
	if len(levels) == 0 {
		return nil
	}
	rarest := slices.MinFunc(levels, func(a, b string) int { return len(s.byLevel[a]) - len(s.byLevel[b]) })
	return slices.DeleteFunc(slices.Clone(s.byLevel[rarest]), func(address string) bool {
		return slices.ContainsFunc(levels, func(level string) bool {
			_, has := slices.BinarySearch(s.byLevel[level], address)
			return !has
		})
	})
}

func (s *addressSet) startingLike(filter string) []string {
	pattern, err := regexp.Compile(strings.TrimPrefix(filter, "^"))
	if err != nil {
		return nil
	}
	prefix, _ := pattern.LiteralPrefix()
	first, _ := slices.BinarySearch(s.sorted, prefix)
	end := first
	for end < len(s.sorted) && strings.HasPrefix(s.sorted[end], prefix) {
		end++
	}
	return s.sorted[first:end]
}
