package filter

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"eventbook/catalog"
)

// maxWords bounds the work that a long text can cause.
const maxWords = 16

// Text is what was typed to narrow a list. It is no search: each of its words
// must occur, in any letter case, somewhere in what the list shows.
type Text []string

// NewText splits a text as names are split, so that orderId finds order_id.
func NewText(typed string) Text {
	words := catalog.Words(typed)
	if len(words) == 0 {
		words = strings.Fields(typed)
	}
	words = words[:min(len(words), maxWords)]
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// Matches reports whether every word is in one of the texts.
func (t Text) Matches(texts ...string) bool {
	if len(t) == 0 {
		return true
	}
	joined := joinFolded(texts)
	return !slices.ContainsFunc(t, func(word string) bool { return !strings.Contains(joined, word) })
}

func joinFolded(texts []string) string {
	return strings.ToLower(norm.NFC.String(strings.Join(texts, " ")))
}

func (t Text) matchesEvent(e *catalog.Event) bool { return len(t) == 0 || t.Matches(eventWords(e)...) }

// eventWords returns the texts of an event that a typed filter looks in.
func eventWords(e *catalog.Event) []string {
	texts := []string{e.Name(), e.Title(), e.Message.Summary, e.Contract.Meaning.Get(), e.Service.Title, e.ID}
	for _, carriage := range e.Channels {
		texts = append(texts, carriage.Route.Address)
	}
	return texts
}

// Keep returns the items that pass a test, and leaves the list as it is.
func Keep[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}
