// Package avro reads Avro schemas, checks JSON payloads against them, and says
// whether one version reads what another writes.
package avro

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Schema is an Avro schema with all that it refers to. It implements catalog.Schema.
type Schema struct {
	root     *avroType
	node     *document.Node
	display  *catalog.Type
	files    []string
	findings catalog.Findings
	// broken reports that some type could not be read.
	broken bool
}

// Read reads a schema that is written in place, held as JSON in a string, or
// referred to. It never returns nil: what is wrong is in the result's Findings.
func Read(files document.Files, n *document.Node) *Schema {
	r := newReader(files)
	start, ok := r.locate(declaration{node: n})
	if ok {
		start.node = r.unquote(start.node)
	}
	if !ok || start.node == nil {
		return r.finish(n, r.unreadable(n.Ref().Str()))
	}
	return r.finish(start.node, r.read(start.node, start.namespace))
}

// Declared returns a file's top-level type or, for a list or a protocol, each
// of its named types.
func Declared(files document.Files, file *document.File) []*Schema {
	types, namespace := topLevel(file.Root)
	nodes := []*document.Node{types}
	if types.Kind() == document.Array {
		nodes = slices.DeleteFunc(slices.Collect(types.Elements()), func(n *document.Node) bool { return !kindOf(n).named() })
	}
	var schemas []*Schema
	for _, n := range nodes {
		if n != nil {
			r := newReader(files)
			schemas = append(schemas, r.finish(n, r.read(n, namespace)))
		}
	}
	return schemas
}

func (r *reader) finish(n *document.Node, root *avroType) *Schema {
	r.checkDefaults()
	s := &Schema{root: root, node: n, broken: r.broken, display: r.display(root)}
	if n != nil {
		delete(r.used, n.File.Path)
		s.files = []string{n.File.Path}
	}
	for name := range r.used {
		s.files = append(s.files, name)
	}
	slices.Sort(s.files[min(1, len(s.files)):])
	s.findings = r.findings.Sorted()
	return s
}

// Format returns catalog.Avro.
func (s *Schema) Format() catalog.Format { return catalog.Avro }

// Position returns where the root type is defined.
func (s *Schema) Position() catalog.Position { return s.Node().Position() }

// Root returns the schema as it is displayed.
func (s *Schema) Root() *catalog.Type { return s.display }

// Files lists the files that the schema is read from, its own first.
func (s *Schema) Files() []string { return s.files }

// Findings lists what went wrong while reading the schema.
func (s *Schema) Findings() catalog.Findings { return s.findings }

// FullName returns the root type's name with its namespace, or "" if it has none.
func (s *Schema) FullName() string {
	if !s.root.kind.named() {
		return ""
	}
	return s.root.name
}

// Node returns the definition of the root type, for its custom attributes.
func (s *Schema) Node() *document.Node {
	if s.root.source != nil {
		return s.root.source
	}
	return s.node
}
