package copies

import (
	"strings"

	"eventbook/catalog"
)

// mergeArchived makes a copy of each message of an EventCatalog that lies below versioned/,
// while another file has its id and version. Archiving a service takes all its messages along.
func (m *merger) mergeArchived() {
	type identity struct{ source, key, version string }
	known := map[identity]original{}
	for _, archived := range []bool{false, true} {
		for i, part := range m.parts {
			if part.FileFormat.Kind != catalog.LinkedResource || strings.Contains(part.File, "/versioned/") != archived {
				continue
			}
			for n, message := range part.Messages {
				id := identity{catalog.SourceOf(part.File), message.Key, versionOf(message)}
				if first, found := known[id]; !found {
					known[id] = original{message, part.File}
				} else if archived {
					m.reportDifference(i, message, first.message)
					m.noteCopy(i, message, first)
					m.edit(i).Messages[n] = nil
				}
			}
		}
	}
}
