package copies

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/driver"
)

// mergeRenamedWebhooks makes a copy of each webhook that another document of the same API has
// under another name, with a payload of the same name and constants. The later document counts.
func (m *merger) mergeRenamedWebhooks() {
	var documents []int
	for i, part := range m.parts {
		if part.FileFormat.ID == driver.OpenAPI && part.Application != nil {
			documents = append(documents, i)
		}
	}
	if len(documents) < 2 {
		return
	}
	slices.SortStableFunc(documents, func(a, b int) int {
		return catalog.CompareVersions(m.parts[b].Application.Contract.Version.Get(), m.parts[a].Application.Contract.Version.Get())
	})
	known, names := map[webhookKey]original{}, map[webhookKey]bool{}
	for _, i := range documents {
		part := m.parts[i]
		var kept []*catalog.Use
		for _, use := range part.Uses {
			// A namesake is an earlier version, and stays.
			first, found := known[keyOfWebhook(part, use.Message)]
			if found && !names[nameOfWebhook(part, use.Message)] && sameFields(use.Message.Payload, first.message.Payload) {
				m.noteCopy(i, use.Message, first)
			} else {
				kept = append(kept, use)
			}
		}
		for _, use := range kept {
			names[nameOfWebhook(part, use.Message)] = true
			if key := keyOfWebhook(part, use.Message); key.constants != "" && known[key].message == nil {
				known[key] = original{use.Message, part.File}
			}
		}
		if len(kept) < len(part.Uses) {
			m.edit(i).Uses = kept
		}
	}
}

// webhookKey tells a webhook from all others of its API.
type webhookKey struct{ source, api, name, constants string }

func nameOfWebhook(part *catalog.Part, message *catalog.Message) webhookKey {
	return webhookKey{source: catalog.SourceOf(part.File), api: part.Application.Title, name: message.Name}
}

func keyOfWebhook(part *catalog.Part, message *catalog.Message) webhookKey {
	key := nameOfWebhook(part, message)
	if message.Payload == nil {
		return key
	}
	var constants []string
	for _, field := range message.Payload.Root().Fields {
		// A constant version or object tells no event from another.
		if name := strings.ToLower(field.Name); len(field.Type.Enum) == 1 && (strings.HasSuffix(name, "type") || name == "event" || name == "action") {
			constants = append(constants, name+"="+string(field.Type.Enum[0].JSON))
		}
	}
	slices.Sort(constants)
	key.name, key.constants = message.Payload.Root().Name, strings.Join(constants, ",")
	return key
}
