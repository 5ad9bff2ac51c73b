package copies

import (
	"path"
	"regexp"
	"slices"

	"eventbook/catalog/support/textutil"
)

// markedStem matches the name of a file that says that it is the bundle or the former state of another.
var markedStem = regexp.MustCompile(`^(.+)[-_. ](?:(bundle|bundled|dereferenced)|old|bak|orig)$`)

// mergeMarked makes a copy of each definition in a file such as gate-old.json or
// gate-bundled.json, while a file beside it has that definition without such a mark.
func (m *merger) mergeMarked() {
	var marked, plain []slot
	for _, s := range slices.Concat(m.definitions()...) {
		if markedStem.MatchString(stemOf(m.parts[s.part].File)) {
			marked = append(marked, s)
		} else {
			plain = append(plain, s)
		}
	}
	if len(marked) == 0 {
		return
	}
	originals := map[markKey]slot{}
	for _, s := range slices.Backward(plain) {
		for _, key := range m.markKeys(s, stemOf(m.parts[s.part].File)) {
			originals[key] = s
		}
	}
	for _, s := range marked {
		mark := markedStem.FindStringSubmatch(stemOf(m.parts[s.part].File))
		for _, key := range m.markKeys(s, mark[1]) {
			first, found := originals[key]
			if !found || otherVersions(m.at(s), m.at(first)) {
				continue
			}
			// A former state is meant to differ.
			if isBundle := mark[2] != ""; isBundle {
				m.reportDifference(s.part, m.at(s), m.at(first))
			}
			m.absorb(first, s)
			break
		}
	}
}

// markKey is what a marked file's definition has in common with its original.
type markKey struct{ folder, stem, name, title string }

// markKeys returns the keys of a definition, the surest first, given its file's name without any mark.
func (m *merger) markKeys(s slot, stem string) []markKey {
	message, file := m.at(s), m.parts[s.part].File
	name := foldedName(message)
	if name == textutil.Fold(stemOf(file)) {
		name = textutil.Fold(stem)
	}
	keys := []markKey{{folder: path.Dir(file), stem: stem, name: name}}
	if message.Title != "" {
		keys = append(keys, markKey{folder: path.Dir(file), title: message.Title})
	}
	return keys
}
