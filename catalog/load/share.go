package load

import (
	"slices"

	"eventbook/catalog"
)

// shareDefinitions saves memory where a subscriber refers to a publisher's
// message, which both have then read: the subscriber takes the publisher's
// payload and examples, and its own are freed. Only new readings are touched,
// since the others are part of a published snapshot.
func (l *loader) shareDefinitions(readings []*readResult[[]*catalog.Part]) {
	borrowed := map[catalog.Position][]*catalog.Message{}
	for i, r := range readings {
		if r != l.previous.contracts[l.contractFiles[i]] {
			eachMessage(r.value, func(m *catalog.Message, defined bool) {
				if !defined {
					borrowed[m.At] = append(borrowed[m.At], m)
				}
			})
		}
	}
	for _, r := range readings {
		eachMessage(r.value, func(original *catalog.Message, defined bool) {
			if !defined {
				return
			}
			// AsyncAPI 2 and 3 can read one message differently.
			for _, m := range borrowed[original.At] {
				if sameNode(m.Payload, original.Payload) {
					m.Payload = original.Payload
				}
				if slices.Equal(m.Examples, original.Examples) {
					m.Examples = original.Examples
				}
			}
		})
	}
}

func eachMessage(parts []*catalog.Part, visit func(m *catalog.Message, defined bool)) {
	for _, part := range parts {
		for _, use := range part.Uses {
			if use.Message != nil {
				visit(use.Message, use.Message.At.File == part.File)
			}
		}
	}
}

func sameNode(a, b catalog.Schema) bool {
	return a != nil && b != nil && a.Format() == b.Format() && a.Position() == b.Position()
}
