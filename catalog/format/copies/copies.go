// Package copies finds the contracts that a repository holds twice: as YAML and
// JSON, bundled and split, or as a source and what is generated from it.
package copies

import (
	"path"
	"slices"

	"eventbook/catalog"
)

// Merge returns the parts without their repeated messages, and lists those.
// It changes none of the parts that it is given, since later loads reuse them.
func Merge(parts []*catalog.Part) ([]*catalog.Part, []catalog.Copy) {
	m := &merger{parts: slices.Clone(parts), cloned: map[int]bool{}}
	m.mergeDocuments()
	m.followRetitledAPIs()
	m.mergeRenamedWebhooks()
	m.mergeKeyed()
	m.mergeMarked()
	m.mergeTestCopies()
	m.mergeDefinitions()
	m.mergeUnversioned()
	m.mergeRenderings()
	m.demoteRestatements()
	m.mergeLeftovers()
	m.dropWrappers()
	for i := range m.cloned {
		m.parts[i].Messages = slices.DeleteFunc(m.parts[i].Messages, func(message *catalog.Message) bool { return message == nil })
	}
	slices.SortStableFunc(m.copies, func(a, b partCopy) int { return a.part - b.part })
	copies := make([]catalog.Copy, len(m.copies))
	for i, c := range m.copies {
		part := m.parts[c.part]
		copies[i] = c.Copy
		copies[i].WholeFile = len(part.Messages)+len(part.Uses) == 0
	}
	m.putOriginalsFirst(copies)
	return m.parts, copies
}

// putOriginalsFirst gives a document the place of a copy that comes before it.
// Where a service has further documents, the first one's messages count.
func (m *merger) putOriginalsFirst(copies []catalog.Copy) {
	if len(copies) == 0 {
		return
	}
	places := make(map[string]int, len(m.parts))
	for i, part := range m.parts {
		places[part.File] = i
	}
	for _, c := range copies {
		if own, other := places[c.File], places[c.OriginalFile]; own < other && c.Message.FileFormat.Kind == catalog.ServiceDocument {
			m.parts[own], m.parts[other] = m.parts[other], m.parts[own]
			places[c.File], places[c.OriginalFile] = other, own
		}
	}
}

// partCopy is a copy with the index of its part.
type partCopy struct {
	catalog.Copy
	part int
}

type merger struct {
	parts []*catalog.Part
	// cloned marks the parts that are this merger's own, and may be changed.
	cloned map[int]bool
	copies []partCopy
}

// edit returns a part that may be changed.
func (m *merger) edit(i int) *catalog.Part {
	if !m.cloned[i] {
		part := *m.parts[i]
		part.Messages, part.Types, part.Findings = slices.Clone(part.Messages), slices.Clip(part.Types), slices.Clip(part.Findings)
		m.parts[i], m.cloned[i] = &part, true
	}
	return m.parts[i]
}

// noteCopy records that a part's message repeats another.
func (m *merger) noteCopy(i int, repeated *catalog.Message, of original) {
	found := catalog.Copy{Message: repeated, Original: of.message, File: m.parts[i].File, OriginalFile: of.file}
	m.copies = append(m.copies, partCopy{found, i})
}

// original is a message that counts, with the file of its part.
type original struct {
	message *catalog.Message
	file    string
}

// reportDifference says if a copy is out of date, since only the original is
// shown. Tools add or drop bounds as they generate, so those only get advice.
func (m *merger) reportDifference(i int, repeated, shown *catalog.Message) {
	what, severity := "fields", catalog.Warning
	switch {
	case wraps(repeated.Payload, shown.Payload):
		return
	case !sameFields(repeated.Payload, shown.Payload):
	case !samePromises(repeated, shown):
		what = "promises"
	case !sameRules(repeated.Payload, shown.Payload) && !IsAlias(repeated.At.File):
		what, severity = "values or bounds", catalog.Info
	default:
		return
	}
	finding := catalog.Warningf(catalog.RuleCollision, repeated.At,
		"This copy of %s has other %s than the definition at %s, which is the one that is shown.", repeated.Name, what, shown.At)
	finding.Severity = severity
	m.edit(i).Findings.Add(finding.WithFix("Bring %s up to date, or leave it out with exclude in %s.", path.Base(repeated.At.File), catalog.ConfigFile))
}
