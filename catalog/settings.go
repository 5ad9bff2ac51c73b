package catalog

import "strings"

// FromDefaults is the Fact.From of what defaults in eventbook.yaml state.
const FromDefaults = "defaults in " + ConfigFile

// AllFiles is the selector of the defaults that hold for every event.
const AllFiles = "**"

// EventSettings is an entry under events or defaults in eventbook.yaml: keys of
// x-contract for events whose own files do not state them.
type EventSettings struct {
	// Selector is the name or id of an event, the path of a file or a folder, or a pattern.
	Selector Text
	// Source is the source whose configuration holds the entry, or "" for the root.
	Source   string
	Contract Contract
	// Fields holds field keys by path.
	Fields map[string]*FieldContract
	// Digest covers all of the above.
	Digest Digest
}

// ServiceSettings is an entry under services in eventbook.yaml: a service that has
// no AsyncAPI document, with what it sends and receives.
type ServiceSettings struct {
	Name Text
	// Source is the source whose configuration holds the entry, or "" for the root.
	Source             string
	Title, Description string
	Contract           Contract
	Uses               []StatedUse
	// Digest covers all of the above.
	Digest Digest
}

// StatedUse says that a service sends or receives the events that a selector means.
type StatedUse struct {
	Action   Action
	Event    Text
	Consumer Consumer
}

// HasWildcard reports whether a text is a pattern, as against a plain name or path.
func HasWildcard(text string) bool { return strings.ContainsAny(text, "*?[{") }
