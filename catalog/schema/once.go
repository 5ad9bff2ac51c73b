package schema

import (
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// readings holds the schemas of one file that need no other file. A publisher and
// each subscriber that refers to its message would otherwise all read the payload.
type readings struct{ sync.Map }

type readingKey struct {
	node   *document.Node
	format string
}

// once returns what another reader has made of a node, or else what read does.
func (r *Reader) once(n *document.Node, format string, read func() catalog.Schema) catalog.Schema {
	var findings catalog.Findings
	// Keys beside a reference, or a dialect around it, would say something of their own.
	if ref := n.Ref(); ref != nil && len(n.Items) == 1 && n.File.Root.Get("$schema") == nil {
		n = document.Resolve(r.files, ref, &findings)
	}
	if len(findings) > 0 || n.Kind() != document.Object || !n.Unpacked() {
		return read()
	}
	known, key := document.Derived(n.File, func(*document.File) *readings { return &readings{} }), readingKey{n, format}
	if schema, found := known.Load(key); found {
		return schema.(catalog.Schema)
	}
	schema := read()
	if files := schema.Files(); len(files) == 1 && files[0] == n.File.Path && len(schema.Findings()) == 0 {
		known.Store(key, schema)
	}
	return schema
}
