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

	// document is the file that is being read, in which subtypes are looked for.
	document *document.File
	// extensions and spelledOut cache the results of extensionsIn and withSubtypes.
	extensions map[*document.File]map[*document.Node][]subtype
	spelledOut map[*unit]*unit
	// discriminated holds the schemas with a discriminator that selectAlternatives has yet to see.
	discriminated []schemaNode

	scopes        map[scopeStep]*dynamicScope
	tooManyScopes bool
	// forPins reads a schema as pins have it: a dynamic reference is plain, an empty enum
	// is left out, and a reference ends at an object of schemaFormat and schema.
	forPins bool
}

type unitKey struct {
	node    *document.Node
	name    string
	dialect Dialect
	scope   *dynamicScope
}

// NewReader returns a Reader that follows references into files.
func NewReader(files document.Files) *Reader {
	return &Reader{
		files: files, units: map[unitKey]*unit{}, patterns: map[string]error{}, display: newDisplay(files),
		scopes: map[scopeStep]*dynamicScope{},
	}
}

// Read reads a schema, which may be a reference or a boolean, with all that it
// refers to. A $schema in it, or at the root of its file, wins over dialect.
func (r *Reader) Read(n *document.Node, dialect Dialect) *Schema {
	if n == nil {
		n = &document.Node{Type: document.Object, File: &document.File{}}
	}
	entry, root := r.scanFrom(n, dialect)
	displayed := entry
	if root.base != nil {
		displayed = root
	}
	// Displaying reports findings of its own.
	shown := r.display.standaloneType(displayed.root())
	written := root.asWritten().resolved().node
	return &Schema{
		root: shown, at: written.Position(), names: root.fileNames(), findings: allFindings(entry, root),
		files: r.files, entry: n.Bookmark(), node: written.Bookmark(), dialect: dialect,
		composed: written.Get("allOf") != nil,
	}
}

// MetDiscriminator reports whether any schema so far has a base with a discriminator.
// Its subtypes are also looked for in the document that is being read, so another
// document may read the same node differently.
func (r *Reader) MetDiscriminator() bool { return len(r.spelledOut) > 0 }

// scanFrom returns the unit of a node, and the one that it stands for: what it
// refers to, if it is a reference, with any subtypes.
func (r *Reader) scanFrom(n *document.Node, dialect Dialect) (entry, root *unit) {
	r.document = n.File
	entry = r.unitAt(n, dialect, nil)
	r.scanPending()
	root = r.withSubtypes(entry.resolved())
	r.scanPending()
	return entry, root
}

// scanPending scans the new units, and those that they turn out to refer to.
func (r *Reader) scanPending() {
	for len(r.pending) > 0 {
		for i := 0; i < len(r.pending); i++ {
			r.scan(r.pending[i].root(), r.pending[i].scope)
		}
		scanned := r.pending
		r.pending = nil
		for _, u := range scanned {
			r.linkSubtypes(u)
		}
		for _, p := range r.discriminated {
			r.selectAlternatives(p)
		}
		r.discriminated = nil
	}
}

// unitAt returns the unit of a node, and has a new one scanned.
func (r *Reader) unitAt(n *document.Node, dialect Dialect, scope *dynamicScope) *unit {
	return r.unitNamed("", n, dialect, scope)
}

// unitNamed is unitAt for a schema whose name stands elsewhere. An empty name is the node's own.
func (r *Reader) unitNamed(name string, n *document.Node, dialect Dialect, scope *dynamicScope) *unit {
	dialect = dialect.declaredBy(n.File.Root).declaredBy(n)
	key := unitKey{n, name, dialect, r.enter(scope, n, dialect)}
	u := r.units[key]
	if u == nil {
		u = &unit{node: n, dialect: dialect, scope: key.scope, beyondPins: key.scope != nil, name: cmp.Or(name, nameOf(n))}
		r.units[key] = u
		r.pending = append(r.pending, u)
	}
	return u
}

// follow notes where a schema's reference leads.
func (r *Reader) follow(p schemaNode, scope *dynamicScope) {
	u, ref := p.unit, p.reference()
	n := document.Resolve(r.files, ref, &u.findings)
	if n == nil || document.Follow(r.files, n, &u.findings) == nil {
		return
	}
	if r.formatOf(n) != "" {
		r.followInto(p, n, scope)
		return
	}
	if !isSchema(n) {
		u.findings.Add(catalog.Errorf(catalog.RuleSchema, ref.Position(),
			"The reference %q leads to %s, not to a schema.", ref.Text, n.Kind()))
		return
	}
	u.link(ref, r.unitAt(r.dynamicTarget(p, scope, n), u.dialect, scope))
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
