// Package protobuf reads Protobuf messages, checks JSON payloads against them,
// and says whether one version reads what another writes.
package protobuf

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// Schema is a message with all that it refers to. It implements catalog.Schema.
type Schema struct {
	*graph
	// root is nil when no message could be read.
	root     *definition
	at       catalog.Position
	display  *catalog.Type
	findings catalog.Findings
	// broken reports that some type could not be read.
	broken bool
}

// Format returns catalog.Protobuf.
func (s *Schema) Format() catalog.Format { return catalog.Protobuf }

// Position returns where the message is defined.
func (s *Schema) Position() catalog.Position { return s.at }

// Root returns the schema as it is displayed.
func (s *Schema) Root() *catalog.Type { return s.display }

// Findings lists what went wrong while reading the schema.
func (s *Schema) Findings() catalog.Findings { return s.findings }

// Files lists the message's file, and then all that it imports.
func (s *Schema) Files() (paths []string) {
	if s.at.File != "" {
		paths = append(paths, s.at.File)
	}
	for _, imported := range s.sources {
		if imported.path != "" && imported.path != s.at.File {
			paths = append(paths, imported.path)
		}
	}
	return paths
}

// FullName returns the message's name with its package, or "" if none could be read.
func (s *Schema) FullName() string {
	if s.root == nil {
		return ""
	}
	return s.root.fullName
}

// Options returns the message's custom options by their names as written, without
// brackets: "google.events.cloud_event_type". A member of an option's value has
// its own name appended, and the values of a repeated option are joined by commas.
func (s *Schema) Options() map[string]string {
	if s.root == nil {
		return nil
	}
	values := map[string][]string{}
	for _, each := range s.root.options {
		if each.custom && !each.empty {
			values[each.name] = append(values[each.name], each.value)
		}
	}
	custom := make(map[string]string, len(values))
	for name, list := range values {
		custom[name] = strings.Join(list, ", ")
	}
	return custom
}

// Deprecated reports whether the message, or its whole file, has the option of that name.
func (s *Schema) Deprecated() bool {
	return s.root != nil && (s.root.options.get("deprecated") == "true" || s.root.source.deprecated)
}

// Group returns the name of the message within which this one is declared, or "".
func (s *Schema) Group() string {
	if s.root == nil || !s.root.isNested() {
		return ""
	}
	return simpleName(parentScope(s.root.fullName))
}

// Uses returns the full names of the other messages that this one refers to,
// itself or through nested ones, sorted.
func (s *Schema) Uses() (names []string) {
	for _, d := range s.reachableThrough(s.root, (*definition).isNested) {
		if d != s.root && !d.isEnum && !d.mapEntry {
			names = append(names, d.fullName)
		}
	}
	slices.Sort(names)
	return names
}
