package join

import (
	"slices"
	"strings"
)

// sentAddress is an address on which an event is published.
type sentAddress struct {
	draft   *eventBuilder
	address string
}

// overlapping returns the published events of a name whose addresses agree with
// one only through a parameter or a wildcard.
func (x *eventIndex) overlapping(name, address string, allowed func(*eventBuilder) bool) (found []*eventBuilder) {
	for _, sent := range x.sent[name] {
		if allowed(sent.draft) && addressesOverlap(addressLevels(sent.address), addressLevels(address)) {
			found = appendOnce(found, sent.draft)
		}
	}
	return found
}

func addressLevels(address string) []string {
	return strings.FieldsFunc(address, func(r rune) bool { return r == '.' || r == '/' })
}

// addressesOverlap reports whether a subscription takes in messages that are sent to an
// address. They must share a level, since a bare parameter says nothing.
func addressesOverlap(sent, received []string) bool {
	shared, wild := false, false
	for i, level := range received {
		switch {
		case (level == "#" || level == ">") && i == len(received)-1:
			return shared && len(sent) > i
		case i == len(sent):
			return false
		case slices.Contains([]string{"{}", "*", "+"}, level) || sent[i] == "{}":
			wild = true
		case level != sent[i]:
			return false
		default:
			shared = true
		}
	}
	return shared && wild && len(sent) == len(received)
}
