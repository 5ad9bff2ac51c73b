package jsonschema

import (
	"cmp"
	"path"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Reader reads the schemas of one document, which share their types. It is not
// safe for concurrent use.
type Reader struct {
	files   document.Files
	units   map[unitKey]*unit
	pending []*unit
	// patterns holds what is wrong with each regular expression, or nil.
	patterns map[string]error
	display  display
}

type unitKey struct {
	node    *document.Node
	dialect Dialect
}

// NewReader returns a Reader that follows references into files.
func NewReader(files document.Files) *Reader {
	return &Reader{files: files, units: map[unitKey]*unit{}, patterns: map[string]error{}, display: newDisplay(files)}
}

// Read reads a schema, which may be a reference or a boolean, with all that it
// refers to. A $schema in it, or at the root of its file, wins over dialect.
func (r *Reader) Read(n *document.Node, dialect Dialect) *Schema {
	if n == nil {
		n = &document.Node{Type: document.Object, File: &document.File{}}
	}
	if s := r.shared(n, dialect); s != nil {
		return s
	}
	return r.read(n, dialect)
}

func (r *Reader) read(n *document.Node, dialect Dialect) *Schema {
	entry, root := r.scanFrom(n, dialect)
	// Displaying reports findings of its own.
	shown := r.display.standaloneType(entry.root())
	return &Schema{
		root: shown, at: root.node.Position(), names: root.fileNames(), findings: entry.allFindings(),
		files: r.files, entry: n.Bookmark(), node: root.node.Bookmark(), dialect: dialect,
		composed: root.node.Get("allOf") != nil,
	}
}

// scanFrom returns the unit of a node, and the one that it stands for if it is a reference.
func (r *Reader) scanFrom(n *document.Node, dialect Dialect) (entry, root *unit) {
	entry = r.unitAt(n, dialect)
	for i := 0; i < len(r.pending); i++ {
		r.scan(r.pending[i].root())
	}
	r.pending = r.pending[:0]
	root = entry
	for range document.MaxRefChain {
		target := root.root().target()
		if target == nil || root.root().constraints() > 0 {
			break
		}
		root = target
	}
	return entry, root
}

// unitAt returns the unit of a node, and has a new one scanned.
func (r *Reader) unitAt(n *document.Node, dialect Dialect) *unit {
	key := unitKey{n, dialect.declaredBy(n.File.Root).declaredBy(n)}
	u := r.units[key]
	if u == nil {
		u = &unit{node: n, dialect: key.dialect, name: nameOf(n)}
		r.units[key] = u
		r.pending = append(r.pending, u)
	}
	return u
}

// follow notes where a reference leads.
func (r *Reader) follow(u *unit, ref *document.Node) {
	n := document.Resolve(r.files, ref, &u.findings)
	if n == nil || document.Follow(r.files, n, &u.findings) == nil {
		return
	}
	if !isSchema(n) {
		u.findings.Add(catalog.Errorf(catalog.RuleSchema, ref.Position(),
			"The reference %q leads to %s, not to a schema.", ref.Text, n.Kind()))
		return
	}
	u.link(ref, r.unitAt(n, u.dialect))
}

// nameOf returns the key under which a schema is defined, or else its title, or
// the name of the file that it fills.
func nameOf(n *document.Node) string {
	if n == n.File.Root {
		name, _, _ := strings.Cut(path.Base(n.File.Path), ".schema")
		switch strings.ToLower(path.Ext(name)) {
		case ".json", ".yaml", ".yml", ".jsonschema":
			name = strings.TrimSuffix(name, path.Ext(name))
		}
		return cmp.Or(titleOf(n), name)
	}
	if n.Key == "payload" || n.Key == "headers" || n.Key == "schema" || n.Key == "" || keywordTypeOf(n.Key) >= schemaKeyword {
		return titleOf(n)
	}
	return n.Key
}

// maxNameLength is the length above which a title is prose and not a name.
const maxNameLength = 48

func titleOf(n *document.Node) string {
	if title := strings.TrimSpace(n.Get("title").Str()); len(title) <= maxNameLength {
		return title
	}
	return ""
}
