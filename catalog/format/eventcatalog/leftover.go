package eventcatalog

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/internal/annotation"
)

// commonKeys are shown of every resource, or only say how EventCatalog draws it.
var commonKeys = []string{
	"id", "name", "summary", "properties", "schemaPath", contract.Key,
	"badges", "sidebar", "styles", "visualiser", "detailsPanel", "resourceGroups", "hidden", "editUrl", "layout",
}

// contractKeys are shown of a message and of a service.
var contractKeys = []string{"version", "deprecated", "draft", "tags", "repository", "attachments", "externalLinks"}

// isShown reports whether a key of the front matter has a place of its own on the resource's page.
func (r *reader) isShown(member *document.Node) bool {
	isAny := func(keys ...string) bool { return slices.Contains(keys, member.Key) }
	// A page names one owner and shows one schema, so a longer list is left over.
	onlyOne := len(items(member)) <= 1
	if isAny(commonKeys...) || isAny("owners") && onlyOne && !slices.Contains(guideCollections, r.collection) {
		return true
	}
	switch r.collection {
	case events, commands, queries:
		hasValues := slices.ContainsFunc(items(member), func(channel *document.Node) bool { return channel.Get("parameters") != nil })
		return isAny(contractKeys...) || isAny("operation") || isAny("schemas") && onlyOne || isAny("channels") && !hasValues ||
			isAny("producers", "consumers") && r.text("id") == ""
	case services, agents:
		return isAny(contractKeys...) || isAny("sends", "receives", "specifications")
	case domains:
		return isAny("version", "services", "agents", "specifications")
	case flows:
		return isAny("version", "steps")
	}
	return false
}

// isDetail reports whether a key belongs in the table at the end of the resource's text.
func (r *reader) isDetail(member *document.Node) bool {
	name, custom := strings.CutPrefix(member.Key, "x-")
	if custom && member.Key != contract.Key || pointerKeys[name] != "" {
		return true
	}
	// Pins hold the text of a message and of a channel, so those take no further keys.
	return !slices.Contains([]collection{events, commands, queries, channels, teams, users}, r.collection) && !r.isShown(member)
}

// annotations returns the front matter of a message that its page has no other place for.
func (r *reader) annotations() []catalog.Annotation {
	return annotation.Of(r.Matter, func(member *document.Node) bool { return r.isShown(member) || r.isDetail(member) })
}
