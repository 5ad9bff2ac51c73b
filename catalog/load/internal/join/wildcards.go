package join

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"eventbook/catalog"
)

// sentAddress is an address on which an event is published.
type sentAddress struct {
	event   *eventBuilder
	address string
}

// overlapping returns the published events of a name whose addresses agree with
// one only through a parameter or a wildcard.
func (x *eventIndex) overlapping(name, address string, allowed func(*eventBuilder) bool) (found []*eventBuilder) {
	takesIn := matcherFor(address)
	for _, sent := range x.sent[name] {
		if allowed(sent.event) && takesIn(sent.address) {
			found = appendOnce(found, sent.event)
		}
	}
	return found
}

// maxAddressLevels bounds the work of matching one subscription against one address.
const maxAddressLevels = 64

// matcherFor returns a function that reports whether a subscription takes in what is sent to an address.
// Brokers differ in what separates the levels, and a level of one may hold the separator of another.
func matcherFor(filter string) func(sent string) bool {
	if isRegularExpression(filter) {
		pattern, err := compileFilter(filter)
		return func(sent string) bool { return err == nil && pattern.MatchString(sent) }
	}
	return func(sent string) bool {
		return slices.ContainsFunc([]string{"./", "/", ".", ":"}, func(separators string) bool {
			isSeparator := func(r rune) bool { return strings.ContainsRune(separators, r) }
			return addressesOverlap(strings.FieldsFunc(sent, isSeparator), strings.FieldsFunc(filter, isSeparator))
		})
	}
}

// isRegularExpression knows the patterns of Kafka by the "^" that its clients put before them.
func isRegularExpression(filter string) bool { return strings.HasPrefix(filter, "^") }

// compileFilter returns a pattern that matches whole addresses.
func compileFilter(filter string) (*regexp.Regexp, error) {
	// By itself, the pattern cannot close the group around it, and an error quotes only the author's text.
	if _, err := syntax.Parse(filter, syntax.Perl); err != nil {
		return nil, err
	}
	return regexp.Compile(`^(?:` + filter + `)$`)
}

// checkFilter reports a subscription by a pattern that cannot be compiled, and so joins nothing.
func checkFilter(route *catalog.Route) catalog.Findings {
	if route == nil || !isRegularExpression(route.Address) {
		return nil
	}
	_, err := compileFilter(route.Address)
	if err == nil {
		return nil
	}
	return catalog.Findings{catalog.Warningf(catalog.RuleUnsupported, route.At,
		"The topic pattern cannot be read, so this subscription is joined to no publisher: %s.", strings.TrimPrefix(err.Error(), "error parsing regexp: ")).
		WithFix("Write it in RE2 syntax, which has no lookaround and no backreferences, or give each topic a channel.")}
}

// addressesOverlap reports whether a subscription takes in messages that are sent
// to an address. They must share a level, since a bare parameter says nothing.
//
// "*", "+" and a parameter stand for one level, and "ab*" for one that starts so.
// "#" stands for any number of levels, and a final ">" for one or more.
func addressesOverlap(sent, filter []string) bool {
	if len(sent) > maxAddressLevels || len(filter) > maxAddressLevels {
		return false
	}
	// reached[n] says how well the levels of the filter so far match the first n levels sent.
	reached := make([]levelMatch, len(sent)+1)
	reached[0] = byWildcard
	for i, level := range filter {
		next := make([]levelMatch, len(sent)+1)
		for n := range next {
			switch {
			case level == "#" && n == 0:
				next[n] = reached[n]
			case level == "#":
				next[n] = max(reached[n], next[n-1])
			case n == 0:
			case level == ">" && i == len(filter)-1:
				next[n] = max(reached[n-1], next[n-1])
			case reached[n-1] != noMatch && matchLevel(sent[n-1], level) != noMatch:
				next[n] = max(reached[n-1], matchLevel(sent[n-1], level))
			}
		}
		reached = next
	}
	return reached[len(sent)] == bySharedLevel
}

// levelMatch says how well levels of two addresses agree.
type levelMatch uint8

const (
	noMatch levelMatch = iota
	byWildcard
	bySharedLevel
)

func matchLevel(sent, filter string) levelMatch {
	prefix, isPrefix := strings.CutSuffix(filter, "*")
	switch {
	case filter == "{}" || filter == "+" || sent == "{}" || isPrefix && strings.HasPrefix(sent, prefix):
		return byWildcard
	case filter == sent:
		return bySharedLevel
	}
	return noMatch
}
