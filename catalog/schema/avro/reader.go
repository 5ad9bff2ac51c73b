package avro

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// The limits on one schema, with all that it refers to.
const (
	// MaxTypes is the most uses of types that a schema may hold.
	MaxTypes = 200_000
	// MaxDepth is the deepest that types may lie within each other.
	MaxDepth = 5000
)

// reader holds the state of reading one schema.
type reader struct {
	files    document.Files
	findings catalog.Findings
	used     map[string]bool
	named    map[string]*avroType
	defined  map[*document.Node]*avroType
	shown    map[*avroType]*catalog.Type
	records  []*avroType

	depth, count    int
	broken, stopped bool
}

func newReader(files document.Files) *reader {
	return &reader{
		files: files, used: map[string]bool{}, named: map[string]*avroType{},
		defined: map[*document.Node]*avroType{}, shown: map[*avroType]*catalog.Type{},
	}
}

func (r *reader) invalid(n *document.Node, format string, args ...any) {
	r.findings.Add(catalog.Errorf(catalog.RuleSchema, n.Position(), format, args...))
}

func (r *reader) unreadable(name string) *avroType {
	r.broken = true
	return &avroType{kind: unresolved, name: name}
}

// withinLimits enforces the limits, which also end a circle of unnamed types.
func (r *reader) withinLimits(n *document.Node) bool {
	r.count++
	if !r.stopped && (r.count > MaxTypes || r.depth >= MaxDepth) {
		r.stopped = true
		r.findings.Add(catalog.Errorf(catalog.RuleLimit, n.Position(),
			"The schema is past the limit of %d types or %d levels.", MaxTypes, MaxDepth).
			WithFix("Name the types that repeat or contain themselves, and use them by name."))
	}
	return !r.stopped
}

func (r *reader) read(written *document.Node, namespace string) *avroType {
	if !r.withinLimits(written) {
		return r.unreadable("")
	}
	at, ok := r.locate(declaration{written, namespace})
	if !ok {
		return r.unreadable(written.Ref().Str())
	}
	r.depth++
	defer func() { r.depth-- }()
	switch n := at.node; n.Kind() {
	case document.String:
		return r.byName(n, at.namespace)
	case document.Null:
		// YAML reads an unquoted null as a value, where the type is plainly meant.
		if document.SyntaxOf(n.File.Path) == document.JSON || n.Text == "" {
			r.invalid(n, `A type is missing here. The null type is written in quotes: "null".`)
		}
		return &avroType{kind: null}
	case document.Array:
		return r.union(n, at.namespace)
	case document.Object:
		if isIDL(n) {
			return r.mainSchema(n)
		}
		return r.object(n, at.namespace)
	default:
		r.invalid(n, "A type must be a name, a definition or a list of types, not %s.", n.Kind())
		return r.unreadable(n.Text)
	}
}

func (r *reader) union(n *document.Node, namespace string) *avroType {
	t := &avroType{kind: union, index: make(map[string]int, len(n.Items))}
	for item := range n.Elements() {
		branch := r.read(item, namespace)
		branches := []*avroType{branch}
		if branch.kind == union {
			branches = branch.branches
			if !r.stopped {
				r.invalid(item, "A union may not hold another union.")
			}
		}
		for _, branch := range branches {
			if _, twice := t.index[branch.branchName()]; !twice {
				t.index[branch.branchName()] = len(t.branches)
				t.branches = append(t.branches, branch)
			} else if branch.kind != unresolved && !r.stopped {
				r.invalid(item, "The union holds %s twice.", branch)
			}
		}
	}
	return t
}

func (r *reader) object(n *document.Node, namespace string) *avroType {
	k := kindOf(n)
	switch {
	case k.named():
		return r.define(n, namespace)
	case k == array:
		return &avroType{kind: k, source: n, doc: r.doc(n), elem: r.member(n, "items", "The array", namespace)}
	case k == mapKind:
		return &avroType{kind: k, source: n, doc: r.doc(n), elem: r.member(n, "values", "The map", namespace)}
	case k.primitive():
		t := &avroType{kind: k, source: n, doc: r.doc(n)}
		t.logical = r.logical(t)
		return t
	}
	return r.member(n, "type", "The schema", namespace)
}

// member reads the type under a key that must be there.
func (r *reader) member(n *document.Node, key, owner, namespace string) *avroType {
	if n.Get(key) == nil {
		r.invalid(n, "%s has no %q.", owner, key)
		return r.unreadable("")
	}
	return r.read(n.Get(key), namespace)
}

func (r *reader) follow(n *document.Node) *document.Node {
	if n = document.Follow(r.files, n, &r.findings); n != nil {
		r.used[n.File.Path] = true
	}
	return n
}

func (r *reader) doc(n *document.Node) string { return strings.TrimSpace(r.follow(n.Get("doc")).Str()) }
