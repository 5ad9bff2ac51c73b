package copies

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// demoteRestatements makes a shared type of each schema that a document spells out
// again as a message that it sends. The two may differ, and the schema is what
// programs are built from, so it keeps a page and is reviewed, as no copy is.
func (m *merger) demoteRestatements() {
	groups := slices.DeleteFunc(m.definitions(), func(versions []slot) bool {
		// An event that has versions of its own stays whole.
		return len(versions) > 1 || !statesNothing(m.at(versions[0]))
	})
	if len(groups) == 0 {
		return
	}
	originals := map[string][]original{}
	for _, part := range m.parts {
		for _, use := range part.Uses {
			if use.Message == nil || use.Action == catalog.Receive {
				continue
			}
			if name := restatedName(use.Message); len(originals[name]) < maxNamesakes {
				originals[name] = append(originals[name], original{use.Message, part.File})
			}
		}
	}
	for _, versions := range groups {
		schema := m.at(versions[0])
		namesakes := originals[restatedName(schema)]
		i := slices.IndexFunc(namesakes, func(o original) bool { return Restates(o.message, schema) })
		if i < 0 {
			continue
		}
		guess := *schema.Guess
		guess.IsEvent, guess.Reason, guess.Detail = false, catalog.RepeatsMessage, namesakes[i].file
		part := m.edit(versions[0].part)
		part.Messages[versions[0].index] = nil
		part.Types = append(part.Types, &catalog.SharedType{ID: guess.TypeID, Name: schema.Name, Schema: schema.Payload, Guess: &guess})
	}
}

func restatedName(message *catalog.Message) string {
	return cmp.Or(CoreName(message.Name), foldedName(message))
}

// statesNothing reports whether a message is a schema that is an event only for want of other signs.
func statesNothing(message *catalog.Message) bool {
	return message.Guess != nil && message.Guess.Reason == catalog.NotReferredTo
}

// Restates reports whether a document's message has, at any depth, most of the top-level fields of a schema from its source.
func Restates(message, schema *catalog.Message) bool {
	if message.Guess != nil || message.Payload == nil || catalog.SourceOf(message.At.File) != catalog.SourceOf(schema.At.File) {
		return false
	}
	names := map[string]bool{}
	for t := range message.Payload.Root().Reachable() {
		for _, field := range t.Fields {
			names[textutil.Fold(field.Name)] = true
		}
	}
	fields, shared := schema.Payload.Root().Fields, 0
	for _, field := range fields {
		if names[textutil.Fold(field.Name)] {
			shared++
		}
	}
	return 2*shared > len(fields)
}
