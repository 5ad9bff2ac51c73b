package copies

import (
	"slices"

	"eventbook/catalog"
)

// mergeRenamedWebhooks makes a copy of each webhook that another document of the same API has
// under another form of its name, as GateOpenedEvent is of gate.opened. The later document counts.
func (m *merger) mergeRenamedWebhooks() {
	type webhook struct{ source, api, name string }
	known := map[webhook][]original{}
	for _, i := range m.webhookDocuments() {
		part := m.parts[i]
		keyOf := func(use *catalog.Use) webhook {
			return webhook{catalog.SourceOf(part.File), part.Application.Title, restatedName(use.Message)}
		}
		var kept []*catalog.Use
		for _, use := range part.Uses {
			// One with the very same name is an earlier version, and stays.
			others := known[keyOf(use)]
			if len(others) == 0 || slices.ContainsFunc(others, func(o original) bool { return o.message.Name == use.Message.Name }) {
				kept = append(kept, use)
				continue
			}
			m.noteCopy(i, use.Message, others[0])
			m.reportDifference(i, use.Message, others[0].message)
		}
		for _, use := range kept {
			known[keyOf(use)] = append(known[keyOf(use)], original{use.Message, part.File})
		}
		if len(kept) < len(part.Uses) {
			m.edit(i).Uses = kept
		}
	}
}
