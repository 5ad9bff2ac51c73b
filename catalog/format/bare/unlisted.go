package bare

import (
	"slices"

	"eventbook/catalog"
)

// Unlisted returns the events of a file from which documents take only some
// types: those that are named or declared as events, and that none of the
// documents' schemas holds. It returns nil if there is none.
func Unlisted(c *Candidate, listed []catalog.Schema, config *catalog.Config) *catalog.Part {
	unlisted := map[catalog.Position]bool{}
	var held map[catalog.Position]bool
	for _, t := range c.types {
		at := t.message.Payload.Position()
		if !t.namedAsEvent && t.declaration == "" || slices.ContainsFunc(listed, func(s catalog.Schema) bool { return s.Position() == at }) {
			continue
		}
		if held == nil {
			held = fieldPositions(listed)
		}
		unlisted[at] = slices.ContainsFunc(t.message.Payload.Root().Fields, func(field catalog.Field) bool { return !held[field.At] })
	}
	if len(unlisted) == 0 {
		return nil
	}
	part := Classify([]*Candidate{c}, func(string) bool { return false }, config)[0]
	part.Types, part.Findings = nil, nil
	part.Messages = slices.DeleteFunc(part.Messages, func(m *catalog.Message) bool { return !unlisted[m.Payload.Position()] })
	if len(part.Messages) == 0 {
		return nil
	}
	// The part changes with the documents, although its own file does not.
	digested := []string{part.Digest.String()}
	for _, m := range part.Messages {
		digested = append(digested, m.Key)
	}
	part.Digest = catalog.DigestOf(digested...)
	return part
}

// fieldPositions marks where the fields of some schemas are declared, at any depth.
func fieldPositions(schemas []catalog.Schema) map[catalog.Position]bool {
	positions := map[catalog.Position]bool{}
	for _, s := range schemas {
		for t := range s.Root().Reachable() {
			for _, field := range t.Fields {
				positions[field.At] = true
			}
		}
	}
	return positions
}

// OnlyWraps reports whether a document's message is no more than a name such
// as Event for an envelope, whose alternatives are then the events.
func OnlyWraps(m *catalog.Message) bool {
	return m.Payload != nil && len(m.Payload.Root().Variants) > 1 && !m.Unnamed && isGenericName(m.Name)
}
