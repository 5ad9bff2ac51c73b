package schema

import (
	"slices"
	"sync"
	"weak"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// This file is the one place where schemas are shared. Many messages may have
// one payload, every subscriber refers to its publisher's, and all events may
// carry the same headers. Each such schema is read, kept and compiled once.

// schemaKey names a schema by the node that defines it.
type schemaKey struct {
	node   *document.Node
	format string
}

// loans holds, with a parsed file, the schemas that were read from its nodes. A
// later load finds them there too, for as long as some contract uses them.
type loans struct {
	sync.Mutex
	byNode map[loanKey]loan
}

type loanKey struct {
	node   document.Bookmark
	format string
}

// loan is a schema that the readers of other documents may take.
type loan struct {
	// schema returns nil once nothing uses it.
	schema func() catalog.Schema
	// versions identifies each of the schema's Files as it was when it was read.
	versions []document.Serial
}

// schemaPointer is the schema of one format, by its own type.
type schemaPointer[S any] interface {
	*S
	catalog.Schema
}

// shared returns the schema that has been read of a node before, by this reader
// or by another, and else the result of read.
func shared[S any, P schemaPointer[S]](r *Reader, n *document.Node, format string, read func() P) catalog.Schema {
	key := schemaKey{r.definition(n), format}
	schema := r.known[key]
	if schema == nil {
		schema = r.borrow(key)
	}
	if schema == nil {
		r.tracked.start()
		own := read()
		schema = own
		if r.tracked.stop(own, n) && len(own.Findings()) == 0 && !r.json.MetDiscriminator() {
			schema = r.lend(key, own, weakReference(own))
		}
	}
	r.known[key] = schema
	return schema
}

// weakReference returns a function that gives a schema for as long as something else uses it, and then nil.
func weakReference[S any, P schemaPointer[S]](schema P) func() catalog.Schema {
	pointer := weak.Make((*S)(schema))
	return func() catalog.Schema {
		if alive := pointer.Value(); alive != nil {
			return P(alive)
		}
		return nil
	}
}

// definition returns the schema that a node only refers to, or else the node.
func (r *Reader) definition(n *document.Node) *document.Node {
	// Keys beside a reference, or a dialect around it, say something of their own.
	if n.Ref() == nil || len(n.Items) > 1 || n.File.Root.Get("$schema") != nil {
		return n
	}
	var findings catalog.Findings
	target := document.Resolve(r.files, n.Ref(), &findings)
	if len(findings) > 0 || target.Kind() != document.Object {
		return n
	}
	return target
}

// borrow returns another reader's schema if none of its files has changed since, or nil.
// Opening those files also records them as inputs of this reader's document.
func (r *Reader) borrow(key schemaKey) catalog.Schema {
	if !key.node.Unpacked() {
		return nil
	}
	all := document.Attached[loans](key.node)
	all.Lock()
	offered := all.byNode[loanKey{key.node.Bookmark(), key.format}]
	all.Unlock()
	if schema := offered.alive(); schema != nil && slices.Equal(offered.versions, r.versionsOf(schema)) {
		return schema
	}
	return nil
}

// lend offers a schema to other readers. If one was quicker, it returns that one's.
func (r *Reader) lend(key schemaKey, schema catalog.Schema, reference func() catalog.Schema) catalog.Schema {
	// A node that a reader has made, as in merging traits, is not met by any other.
	if !key.node.Unpacked() {
		return schema
	}
	own := loan{schema: reference, versions: r.versionsOf(schema)}
	all, at := document.Attached[loans](key.node), loanKey{key.node.Bookmark(), key.format}
	all.Lock()
	defer all.Unlock()
	if earlier := all.byNode[at].alive(); earlier != nil && slices.Equal(all.byNode[at].versions, own.versions) {
		return earlier
	}
	if all.byNode == nil {
		all.byNode = map[loanKey]loan{}
	}
	all.byNode[at] = own
	return schema
}

func (l loan) alive() catalog.Schema {
	if l.schema == nil {
		return nil
	}
	return l.schema()
}

func (r *Reader) versionsOf(schema catalog.Schema) []document.Serial {
	names := schema.Files()
	versions := make([]document.Serial, len(names))
	for i, name := range names {
		if file := r.files.Open(name); file != nil {
			versions[i] = file.Serial
		}
	}
	return versions
}

// trackedFiles notices when a schema depends on more than the files that it
// lists: on a search by name, or on a file being absent. A borrower could not
// tell that such an answer has changed, so the schema is then not lent.
type trackedFiles struct {
	document.Files
	// A schema keeps its Files, and asks again from any goroutine when it is compiled
	// or compared. One that is lent may do so while its reader is still at work.
	mu sync.Mutex
	// tracking is off between reads.
	tracking bool
	opened   []string
	// indirect stays set, since later schemas of a document reuse the types of earlier ones.
	indirect bool
}

func (t *trackedFiles) Open(path string) *document.File {
	t.mu.Lock()
	if t.tracking {
		t.opened = append(t.opened, path)
	}
	t.mu.Unlock()
	return t.Files.Open(path)
}

func (t *trackedFiles) Find(symbol document.Symbol) []string {
	t.mu.Lock()
	t.indirect = t.indirect || t.tracking
	t.mu.Unlock()
	return t.Files.Find(symbol)
}

func (t *trackedFiles) start() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tracking = true
}

// stop reports whether the schema that was read from a node may be lent.
func (t *trackedFiles) stop(schema catalog.Schema, n *document.Node) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tracking = false
	listed := schema.Files()
	unlisted := func(path string) bool { return path != n.File.Path && !slices.Contains(listed, path) }
	t.indirect = t.indirect || slices.ContainsFunc(t.opened, unlisted)
	t.opened = nil
	return !t.indirect
}
