package copies

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// slot is the place of a message among the parts.
type slot struct{ part, index int }

func (m *merger) at(s slot) *catalog.Message { return m.parts[s.part].Messages[s.index] }

// definitions returns the messages that stand alone, grouped by their keys.
func (m *merger) definitions() (groups [][]slot) {
	index := map[string]int{}
	for i, part := range m.parts {
		if part.FileFormat.Kind != catalog.BareDefinition {
			continue
		}
		for n, message := range part.Messages {
			if message == nil {
				continue
			}
			if _, known := index[message.Key]; !known {
				index[message.Key], groups = len(groups), append(groups, nil)
			}
			groups[index[message.Key]] = append(groups[index[message.Key]], slot{i, n})
		}
	}
	return groups
}

// mergeDefinitions looks at the messages that stand alone and have one name and
// version. A copy adds only its topic. Any other is an event of its own.
func (m *merger) mergeDefinitions() {
	for _, group := range m.definitions() {
		if len(group) == 1 {
			continue
		}
		slices.SortStableFunc(group, func(a, b slot) int {
			return cmp.Or(catalog.CompareVersions(versionOf(m.at(b)), versionOf(m.at(a))),
				sourceFirst(m.parts[a.part].File, m.parts[b.part].File), falseFirst(declaresItself(m.at(b)), declaresItself(m.at(a))))
		})
		namesakes := namesakes{merger: m, kept: map[string][]slot{}, mirrors: map[[2]string]bool{}}
		for _, s := range group {
			namesakes.add(s)
		}
	}
}

func declaresItself(message *catalog.Message) bool {
	return message.Guess != nil && message.Guess.Reason == catalog.DeclaresItself
}

func versionOf(message *catalog.Message) string { return message.Contract.Version.Get() }

// maxNamesakes bounds the different definitions that one is compared with.
const maxNamesakes = 64

// namesakes sorts out the definitions of one key, from the latest version down.
type namesakes struct {
	*merger
	// kept holds the definitions that count, by version.
	kept map[string][]slot
	// mirrors marks the pairs of folders whose later versions were copies. The
	// earlier ones are then copies too, however they have drifted.
	mirrors map[[2]string]bool
}

func (n namesakes) add(s slot) {
	message, file := n.at(s), n.parts[s.part].File
	kept := n.kept[versionOf(message)]
	for _, first := range kept[:min(len(kept), maxNamesakes)] {
		originalFile := n.parts[first.part].File
		folders := [2]string{UnversionedFolder(file), UnversionedFolder(originalFile)}
		// One shape that is described differently on two topics is two events.
		mayRepeat := catalog.SourceOf(file) == catalog.SourceOf(originalFile) && sameTopics(message, n.at(first)) && samePromises(message, n.at(first))
		if derivesFrom(file, originalFile) || n.mirrors[folders] || sameDigest(message.Payload, n.at(first).Payload) ||
			mayRepeat && sameFields(message.Payload, n.at(first).Payload) {
			// Earlier versions are seldom generated again, so only the latest is held to its original.
			if len(n.kept) == 1 {
				n.reportDifference(s.part, message, n.at(first))
			}
			n.mirrors[folders] = folders[0] != folders[1]
			n.absorb(first, s)
			return
		}
	}
	n.kept[versionOf(message)] = append(kept, s)
	if len(kept) > 0 {
		// Namesakes from one place are versions of one event again.
		namesake := *message
		namesake.Key += "/" + UnversionedFolder(file) + "/" + versionEnding.ReplaceAllString(stemOf(file), "")
		n.edit(s.part).Messages[s.index] = &namesake
	}
}

func sameTopics(a, b *catalog.Message) bool {
	return slices.EqualFunc(a.Routes, b.Routes, func(a, b *catalog.Route) bool { return a.Address == b.Address })
}

// absorb makes a message a copy of another, which takes over its topics.
func (m *merger) absorb(first, repeated slot) {
	merged, message := *m.at(first), m.at(repeated)
	m.noteCopy(repeated.part, message, original{m.at(first), m.parts[first.part].File})
	m.edit(repeated.part).Messages[repeated.index] = nil
	if len(message.Routes) > 0 {
		merged.Routes = slices.Concat(merged.Routes, message.Routes)
		part := m.edit(first.part)
		part.Messages[first.index] = &merged
		part.Digest = catalog.DigestOf(part.Digest.String(), m.parts[repeated.part].Digest.String())
	}
}
