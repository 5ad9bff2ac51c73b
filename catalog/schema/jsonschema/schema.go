package jsonschema

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/memo"
)

// Schema is a JSON Schema with all that it refers to. It implements catalog.Schema.
// It holds no nodes, so that its files can rest, and scans them again when it needs them.
type Schema struct {
	root     *catalog.Type
	at       catalog.Position
	names    []string
	findings catalog.Findings

	files document.Files
	// entry is what was read, and node what that stands for if it is a reference.
	entry, node document.Bookmark
	dialect     Dialect
	composed    bool

	digests  memo.Value[schemaDigests]
	graph    memo.Weak[unit]
	compiled memo.Weak[validator]
}

// unit returns the graph of the schema, from its root after following references.
func (s *Schema) unit() *unit {
	return s.graph.Get(func() *unit {
		_, root := NewReader(s.files).scanFrom(s.entry.Node(), s.dialect)
		return root
	})
}

// Format returns catalog.JSONSchema.
func (s *Schema) Format() catalog.Format { return catalog.JSONSchema }

// Node returns the schema's root, after following references.
func (s *Schema) Node() *document.Node { return s.node.Node() }

// Composed reports whether the root is made of parts, with allOf.
func (s *Schema) Composed() bool { return s.composed }

// Position returns where Node stands.
func (s *Schema) Position() catalog.Position { return s.at }

// Root returns the schema as it is displayed.
func (s *Schema) Root() *catalog.Type { return s.root }

// Files lists the files that the schema is read from, its own first.
func (s *Schema) Files() []string { return s.names }

// Findings lists what is wrong with the schema and with all that it refers to.
func (s *Schema) Findings() catalog.Findings { return s.findings }
