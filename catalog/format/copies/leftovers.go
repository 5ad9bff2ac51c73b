package copies

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// mergeLeftovers makes a copy of each message file that no document uses, while
// a document has that message itself: one in a folder above it, or one with the
// same fields. Such a file is left over from an edit, or from a mistyped reference.
func (m *merger) mergeLeftovers() {
	slots := slices.DeleteFunc(slices.Concat(m.definitions()...), func(s slot) bool { return m.at(s).Guess != nil || len(m.at(s).Routes) > 0 })
	if len(slots) == 0 {
		return
	}
	inDocuments := map[string][]original{}
	for _, part := range m.parts {
		for _, use := range part.Uses {
			if use.Message != nil && use.Action != catalog.Receive {
				inDocuments[foldedName(use.Message)] = append(inDocuments[foldedName(use.Message)], original{use.Message, part.File})
			}
		}
	}
	for _, s := range slots {
		message := m.at(s)
		namesakes := inDocuments[foldedName(message)]
		i := slices.IndexFunc(namesakes[:min(len(namesakes), maxNamesakes)], func(o original) bool { return o.standsFor(message) })
		if i < 0 {
			continue
		}
		if namesakes[i].message.Payload != nil {
			m.reportDifference(s.part, message, namesakes[i].message)
		}
		m.noteCopy(s.part, message, namesakes[i])
		m.edit(s.part).Messages[s.index] = nil
	}
}

func (o original) standsFor(message *catalog.Message) bool {
	folder, file := path.Dir(o.file), message.At.File
	below := folder == "." || strings.HasPrefix(file, folder+"/")
	return catalog.SourceOf(file) == catalog.SourceOf(o.file) && !otherVersions(message, o.message) && (below || sameFields(message.Payload, o.message.Payload))
}

// otherVersions reports whether both messages state a version, and not the same.
func otherVersions(a, b *catalog.Message) bool {
	return versionOf(a) != "" && versionOf(b) != "" && catalog.CompareVersions(versionOf(a), versionOf(b)) != 0
}
