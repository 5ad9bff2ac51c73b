package change

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// listedIndex knows what a review lists already, so that the comparison of
// files does not say it again. It can drop only a difference that passes.
type listedIndex struct {
	// files are those that some change is about.
	files map[string]bool
	// unreadable are those of them for which something has failed as unreadable.
	unreadable map[string]bool
	// old and now hold the positions of what the changes are about, on each side.
	old, now map[catalog.Position]bool
	// values holds the values that change, whole and in pieces, and words those of the messages.
	values, words map[string]bool
	texts         strings.Builder
}

func newListedIndex() *listedIndex {
	return &listedIndex{
		files: map[string]bool{}, unreadable: map[string]bool{}, old: map[catalog.Position]bool{}, now: map[catalog.Position]bool{},
		values: map[string]bool{"": true}, words: map[string]bool{},
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func identifiers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func (l *listedIndex) add(c Change) {
	const maxTexts = 1 << 18
	l.files[c.At.File], l.files[c.Was.File] = true, true
	if c.Kind == EventUnreadable {
		l.unreadable[c.At.File] = true
	}
	if c.Part == Contract || c.Kind == SchemaRemoved {
		l.old[c.Was], l.now[c.At] = true, true
	}
	for _, value := range []string{oneLine(c.Before), oneLine(c.After)} {
		if l.values[value] {
			continue
		}
		l.values[value] = true
		for piece := range strings.SplitSeq(strings.ReplaceAll(value, " or ", ", "), ", ") {
			l.values[piece], l.values[valueKey(piece)] = true, true
		}
		if l.texts.Len() < maxTexts {
			l.texts.WriteString(value + "\n")
		}
	}
	for _, word := range identifiers(c.Message + " " + c.Before + " " + c.After) {
		l.words[word] = true
	}
}

func (l *listedIndex) addFiles(files []string) {
	for _, file := range files {
		l.files[file] = true
	}
}

// addEvent adds an event's changes. One that comes, goes or moves takes its channels and operations along.
func (l *listedIndex) addEvent(e *Event) {
	moves := false
	for _, c := range e.Changes {
		l.add(c)
		moves = moves || slices.Contains([]Kind{EventAdded, EventRemoved, EventUnreadable, EventRenamed, AddressChanged, VersionChanged}, c.Kind)
	}
	if len(e.Changes) == 0 {
		return
	}
	for i, event := range []*catalog.Event{e.Before, e.After} {
		if event == nil {
			continue
		}
		for _, schema := range []catalog.Schema{asProvided(event).Message.Payload, asProvided(event).Message.Headers} {
			if schema != nil {
				l.addFiles(schema.Files())
			}
		}
		if event.Manual != nil && (e.Before == nil || e.After == nil) {
			l.files[event.Manual.At.File] = true
		}
		for _, at := range ownPositions(event) {
			if positions := [...]map[catalog.Position]bool{l.old, l.now}[i]; moves {
				positions[at], l.files[at.File] = true, true
			}
		}
	}
}

// hasText reports whether a text is one of the values, or a long part of one.
func (l *listedIndex) hasText(text string) bool {
	const minPartLength = 12
	text = oneLine(text)
	return l.values[text] || l.values[valueKey(text)] || len(text) >= minPartLength && strings.Contains(l.texts.String(), text)
}

// hasValues reports whether all the scalars within a value, which may be nil, are among the values.
func (l *listedIndex) hasValues(n *document.Node) bool {
	if n.Kind() < document.Array {
		return l.hasText(n.Str())
	}
	return len(n.Items) > 0 && !slices.ContainsFunc(n.Items, func(item document.Node) bool { return item.Key != "bindingVersion" && !l.hasValues(&item) })
}

// holdsAny reports whether a value, or one that lies within it or that it refers to, stands at one of some positions.
func holdsAny(n *document.Node, positions map[catalog.Position]bool, resolve func(*document.Node) *document.Node) bool {
	if n == nil {
		return false
	}
	if positions[n.Position()] || positions[cmp.Or(resolve(n), n).Position()] {
		return true
	}
	for i := range n.Items {
		if holdsAny(&n.Items[i], positions, resolve) {
			return true
		}
	}
	return false
}
