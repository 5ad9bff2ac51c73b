// Package avro reads Avro schemas, checks JSON payloads against them, and says
// whether one version reads what another writes.
package avro

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/memo"
)

// Schema is an Avro schema with all that it refers to. It implements catalog.Schema.
// It holds no nodes, so that its files can rest, and reads them again when it needs them.
type Schema struct {
	// root resolves the schema's types.
	root     func() *avroType
	node     document.Bookmark
	at       catalog.Position
	name     string
	display  *catalog.Type
	files    []string
	findings catalog.Findings
	// broken reports that some type could not be read.
	broken       bool
	fingerprints fingerprints

	digest memo.Value[catalog.Digest]
}

// Read reads a schema that is written in place, held as JSON in a string, or
// referred to. It never returns nil: what is wrong is in the result's Findings.
func Read(files document.Files, n *document.Node) *Schema {
	return newSchema(files, n, (*reader).readFrom)
}

// readFrom reads the schema that a node stands for, and returns the node where it starts.
func (r *reader) readFrom(n *document.Node) (*document.Node, *avroType) {
	start, ok := r.locate(declaration{node: n})
	if ok {
		start.node = r.unquote(start.node)
	}
	if !ok || start.node == nil {
		return n, r.unreadable(n.Ref().Str())
	}
	return start.node, r.read(start.node, start.namespace)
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
			schemas = append(schemas, newSchema(files, n, func(r *reader, n *document.Node) (*document.Node, *avroType) {
				return n, r.read(n, namespace)
			}))
		}
	}
	return schemas
}

func newSchema(files document.Files, entry *document.Node, read func(*reader, *document.Node) (*document.Node, *avroType)) *Schema {
	r, bookmark := newReader(files), entry.Bookmark()
	n, root := read(r, entry)
	r.checkDefaults()
	defined := cmp.Or(root.source, n)
	s := &Schema{node: defined.Bookmark(), at: defined.Position(), broken: r.broken, display: r.display(root)}
	s.root = func() *avroType {
		_, root := read(newReader(files), bookmark.Node())
		return root
	}
	if !s.broken {
		s.fingerprints = fingerprintsOf(root)
	}
	if root.kind.named() {
		s.name = root.name
	}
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
func (s *Schema) Position() catalog.Position { return s.at }

// Root returns the schema as it is displayed.
func (s *Schema) Root() *catalog.Type { return s.display }

// Files lists the files that the schema is read from, its own first.
func (s *Schema) Files() []string { return s.files }

// Findings lists what went wrong while reading the schema.
func (s *Schema) Findings() catalog.Findings { return s.findings }

// FullName returns the root type's name with its namespace, or "" if it has none.
func (s *Schema) FullName() string { return s.name }

// Node returns the definition of the root type, for its custom attributes.
func (s *Schema) Node() *document.Node { return s.node.Node() }
