package eventview

import (
	"net/url"
	"strings"

	"eventbook/catalog"
)

// PathOf returns the path of the page that shows this very version of an event.
func PathOf(event *catalog.Event) string {
	if event != event.Latest() || event.Historical != nil {
		return event.VersionPath()
	}
	return event.Path()
}

// FieldPath returns the path of a field's row, or of the event's page for no field.
func FieldPath(event *catalog.Event, field catalog.FieldRef) string {
	if field.Row == nil {
		return PathOf(event)
	}
	return PathOf(event) + "#" + field.Anchor()
}

// ComparePath returns the path of the review of two refs or two versions.
func ComparePath(base, head string) string {
	// A query may hold these as they are, and is easier to read that way.
	unescape := strings.NewReplacer("%2F", "/", "%40", "@")
	return "/compare?" + unescape.Replace(url.Values{"base": {base}, "head": {head}}.Encode())
}

// CompareStatesPath returns the path of the review of two states of an event, each given by its path.
func CompareStatesPath(base, head string) string {
	name := func(path string) string {
		name, _ := url.PathUnescape(strings.TrimPrefix(path, "/events/"))
		return name
	}
	return ComparePath(name(base), name(head))
}
