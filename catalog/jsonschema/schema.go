package jsonschema

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Schema is a JSON Schema with all that it refers to. It implements catalog.Schema.
type Schema struct {
	// entry is what was read, and unit what that stands for if it is a reference.
	entry, unit *unit
	root        *catalog.Type
}

// Format returns catalog.JSONSchema.
func (s *Schema) Format() catalog.Format { return catalog.JSONSchema }

// Node returns the schema's root, after following references.
func (s *Schema) Node() *document.Node { return s.unit.node }

// Position returns where Node stands.
func (s *Schema) Position() catalog.Position { return s.unit.node.Position() }

// Root returns the schema as it is displayed.
func (s *Schema) Root() *catalog.Type { return s.root }

// Files lists the files that the schema is read from, its own first.
func (s *Schema) Files() []string {
	var files []string
	for _, u := range s.unit.reach() {
		files = append(files, u.node.File.Path)
		for _, value := range u.values {
			if value != nil {
				files = append(files, value.File.Path)
			}
		}
	}
	own := files[0]
	slices.Sort(files)
	return slices.Insert(slices.DeleteFunc(slices.Compact(files), func(file string) bool { return file == own }), 0, own)
}

// Findings lists what is wrong with the schema and with all that it refers to.
func (s *Schema) Findings() catalog.Findings {
	var findings catalog.Findings
	for _, u := range s.entry.reach() {
		findings.Add(u.findings...)
	}
	return findings.Sorted()
}
