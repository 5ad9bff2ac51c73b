package history

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// findSuffixedIDs returns the ids that one repository's events have in the whole
// catalog, for those that get a suffix only there. Its history knows them without.
func findSuffixedIDs(own, whole *catalog.Snapshot) map[string]string {
	ids := map[string]string{}
	for _, event := range own.Events {
		if whole.Event(event.ID) != nil {
			continue
		}
		for _, namesake := range whole.Aliases[event.ID] {
			if slices.ContainsFunc(namesake.Versions, func(version *catalog.Event) bool { return sameDefinition(event, version) }) {
				ids[event.ID] = namesake.ID
			}
		}
	}
	return ids
}

// sameDefinition looks at the channels too, since two repositories may refer to one message.
func sameDefinition(own, joined *catalog.Event) bool {
	return own.Message.At == joined.Message.At && (len(own.Channels) == 0 ||
		slices.ContainsFunc(joined.Channels, func(c catalog.EventChannel) bool { return !c.Foreign && c.Route.At == own.Channels[0].Route.At }))
}

// catalogID returns the id that an event of this repository has in the whole catalog.
func (p *WorktreeHistory) catalogID(id string) string { return cmp.Or(p.suffixedIDs()[id], id) }

// repositoryID is the reverse of sharedID.
func (p *WorktreeHistory) repositoryID(id string) string {
	if p.own.Event(id) == nil {
		for own, shared := range p.suffixedIDs() {
			if shared == id {
				return own
			}
		}
	}
	return id
}

// isEventOnlyAlone reports whether a bare schema is an event only while its repository is
// read alone, as a shared type is whose users all lie in other repositories.
func (p *WorktreeHistory) isEventOnlyAlone(id string) bool {
	event := p.own.Event(id)
	return event != nil && event.Message.Key != "" && p.snapshot.Event(p.catalogID(id)) == nil
}
