package copies

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// mergeKeyed makes one message of the files of an EventCatalog that have one id and version.
// Archiving a service takes its messages along, and a subscriber may keep a page of its own.
func (m *merger) mergeKeyed() {
	type sending struct{ service, message string }
	sends := map[sending]bool{}
	var slots []slot
	for i, part := range m.parts {
		if part.FileFormat.Kind != catalog.LinkedResource {
			continue
		}
		for n := range part.Messages {
			slots = append(slots, slot{i, n})
		}
		for _, use := range part.Uses {
			if part.Application != nil && use.Action == catalog.Send {
				sends[sending{part.Application.Key, use.MessageKey}] = true
			}
		}
	}
	isArchived := func(s slot) bool { return strings.Contains(m.parts[s.part].File, "/versioned/") }
	isSenders := func(s slot) bool { return sends[sending{m.at(s).HomeService, m.at(s).Key}] }
	slices.SortStableFunc(slots, func(a, b slot) int {
		return cmp.Or(falseFirst(isArchived(a), isArchived(b)), falseFirst(isSenders(b), isSenders(a)))
	})
	type identity struct{ source, key, version string }
	known := map[identity]original{}
	for _, s := range slots {
		message, file := m.at(s), m.parts[s.part].File
		id := identity{catalog.SourceOf(file), message.Key, versionOf(message)}
		first, found := known[id]
		if !found {
			known[id] = original{message, file}
			continue
		}
		if message.Payload != nil {
			m.reportDifference(s.part, message, first.message)
		}
		m.noteCopy(s.part, message, first)
		m.edit(s.part).Messages[s.index] = nil
	}
}
