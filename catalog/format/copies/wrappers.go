package copies

import (
	"slices"

	"eventbook/catalog"
)

// dropWrappers removes each message that only names an envelope, whose alternatives are
// the events. One that is on a channel stays, since it alone says where they travel.
func (m *merger) dropWrappers() {
	envelopes := map[catalog.Position]slot{}
	for i, part := range m.parts {
		for n, shared := range part.Types {
			if shared.Guess != nil && shared.Guess.Reason == catalog.IsEnvelope {
				envelopes[shared.Schema.Position()] = slot{i, n}
			}
		}
	}
	if len(envelopes) == 0 {
		return
	}
	for i, part := range m.parts {
		var kept []*catalog.Use
		for _, use := range part.Uses {
			if use.Action == catalog.Mention && use.Route == nil && use.Message != nil && use.Message.Payload != nil {
				if envelope, wraps := envelopes[use.Message.Payload.Position()]; wraps {
					m.leadToType(envelope, catalog.Slug(part.Application.Title)+"/"+catalog.Slug(use.Message.Name))
					m.edit(i).Findings.Add(use.Message.Findings...)
					continue
				}
			}
			kept = append(kept, use)
		}
		if len(kept) < len(part.Uses) {
			m.edit(i).Uses = kept
		}
	}
}

// leadToType makes links to an event lead to a shared type.
func (m *merger) leadToType(s slot, eventID string) {
	part := m.edit(s.part)
	shared, guess := *part.Types[s.index], *part.Types[s.index].Guess
	shared.Guess, guess.EventID = &guess, eventID
	part.Types = slices.Clone(part.Types)
	part.Types[s.index] = &shared
}
