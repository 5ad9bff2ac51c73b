package wording

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// maxAddressesLength keeps an event on many channels from filling the side bar.
const maxAddressesLength = 80

// Distinctions returns, by id, a few words for each of the events that has the
// label of another. An event may be in the list more than once.
func Distinctions(events []*catalog.Event) map[string]string {
	byLabel, seen := map[string][]*catalog.Event{}, map[string]bool{}
	for _, event := range events {
		if !seen[event.ID] {
			label := event.Label()
			seen[event.ID], byLabel[label] = true, append(byLabel[label], event)
		}
	}
	words := map[string]string{}
	for _, namesakes := range byLabel {
		if len(namesakes) > 1 {
			tellApart(namesakes, words)
		}
	}
	return words
}

// tellApart gives each namesake the first trait that it shares with no other.
func tellApart(namesakes []*catalog.Event, words map[string]string) {
	each := func(trait func(*catalog.Event) string) (values []string) {
		for _, event := range namesakes {
			values = append(values, trait(event))
		}
		return values
	}
	for _, values := range [][]string{
		each(func(e *catalog.Event) string { return e.Service.Title }),
		each((*catalog.Event).Name),
		each(func(e *catalog.Event) string { return textutil.Truncate(e.Addresses(), maxAddressesLength) }),
		differingParts(each(func(e *catalog.Event) string { return e.Message.At.File })),
		each(func(e *catalog.Event) string { return path.Base(e.ID) }),
		each(func(e *catalog.Event) string { return e.ID }),
	} {
		counts := map[string]int{}
		for _, value := range values {
			counts[value]++
		}
		for i, event := range namesakes {
			if words[event.ID] == "" && counts[values[i]] == 1 && values[i] != event.Label() {
				words[event.ID] = values[i]
			}
		}
	}
}

// differingParts cuts from some paths the start and the end that all of them have.
func differingParts(paths []string) []string {
	parts := make([][]string, len(paths))
	for i, each := range paths {
		parts[i] = strings.Split(each, "/")
	}
	// Each path keeps at least one part.
	allShare := func(part func([]string) string) bool {
		return !slices.ContainsFunc(parts, func(p []string) bool { return len(p) == 1 || part(p) != part(parts[0]) })
	}
	for allShare(func(p []string) string { return p[0] }) {
		for i := range parts {
			parts[i] = parts[i][1:]
		}
	}
	for allShare(func(p []string) string { return p[len(p)-1] }) {
		for i := range parts {
			parts[i] = parts[i][:len(parts[i])-1]
		}
	}
	cut := make([]string, len(paths))
	for i := range parts {
		cut[i] = path.Join(parts[i]...)
	}
	return cut
}
