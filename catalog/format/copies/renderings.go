package copies

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// RenderingKey is the same for a type and for the JSON Schema that a tool makes
// of it: it covers the source, the short name and the top-level fields, in any
// spelling. It is empty for a type without fields.
func RenderingKey(message *catalog.Message) string {
	if message.Payload == nil || len(message.Payload.Root().Fields) == 0 {
		return ""
	}
	var fields []string
	for _, field := range message.Payload.Root().Fields {
		fields = append(fields, textutil.Fold(field.Name))
	}
	slices.Sort(fields)
	return catalog.SourceOf(message.At.File) + "/" + foldedName(message) + "/" + strings.Join(fields, ",")
}

func foldedName(message *catalog.Message) string { return textutil.Fold(message.Name) }

// mergeRenderings makes a copy of each JSON Schema that stands alone and repeats
// an Avro or a Protobuf event, or a message of a document that does not only receive it.
func (m *merger) mergeRenderings() {
	groups := slices.DeleteFunc(m.definitions(), func(versions []slot) bool {
		return slices.ContainsFunc(versions, func(s slot) bool { return !mayBeRendering(m.at(s)) })
	})
	if len(groups) == 0 {
		return
	}
	originals := m.originalsByName()
	for _, versions := range groups {
		var found []original
		for _, s := range versions {
			if first := originalOf(m.at(s), originals[foldedName(m.at(s))]); first != nil {
				found = append(found, *first)
			}
		}
		// An event that has a version of its own stays whole.
		if len(found) < len(versions) {
			continue
		}
		for i, s := range versions {
			m.noteCopy(s.part, m.at(s), found[i])
			m.edit(s.part).Messages[s.index] = nil
		}
	}
}

// mayBeRendering reports whether a message is a JSON Schema that states no facts of its own.
func mayBeRendering(message *catalog.Message) bool {
	return message.Guess != nil && message.Guess.Reason != catalog.Configured && message.Payload.Format() == catalog.JSONSchema &&
		len(message.Routes) == 0 && message.Contract.Owner == nil
}

func (m *merger) originalsByName() map[string][]original {
	originals := map[string][]original{}
	add := func(message *catalog.Message, file string) {
		if name := foldedName(message); len(originals[name]) < maxNamesakes {
			originals[name] = append(originals[name], original{message, file})
		}
	}
	for _, part := range m.parts {
		for _, message := range part.Messages {
			if message != nil && message.Guess != nil && message.Payload.Format() != catalog.JSONSchema {
				add(message, part.File)
			}
		}
		for _, use := range part.Uses {
			if use.Message != nil && use.Action != catalog.Receive {
				add(use.Message, part.File)
			}
		}
	}
	return originals
}

// originalOf returns the namesake that a JSON Schema repeats, or nil.
func originalOf(rendering *catalog.Message, namesakes []original) *original {
	if len(namesakes) == 0 {
		return nil
	}
	key := RenderingKey(rendering)
	for _, namesake := range namesakes {
		other := namesake.message
		if key == "" || RenderingKey(other) != key {
			continue
		}
		// Within one schema language nothing is lost in translation, so the two must agree in full.
		if !otherVersions(rendering, other) && (other.Payload.Format() != catalog.JSONSchema || sameRules(rendering.Payload, other.Payload)) {
			return &namesake
		}
	}
	return nil
}
