package copies

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// CoreName returns a name without its package and the words at its end that only say what
// it is, so that it is the same for yard.GateOpenedEvent and GateOpened. It is "" if nothing is left.
func CoreName(name string) string {
	if class := name[strings.LastIndex(name, ".")+1:]; len(catalog.Words(class)) > 1 && class[:1] != strings.ToLower(class[:1]) {
		name = class
	}
	words := catalog.LowerWords(name)
	for len(words) > 0 && slices.Contains([]string{"event", "message", "payload", "integration"}, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return strings.Join(words, "")
}
