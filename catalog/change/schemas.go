package change

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
)

// side is a schema, which may be nil, with the field keys that a manual adds to it.
type side struct {
	catalog.Schema
	keys map[string]*catalog.FieldContract
}

// schemas compares two payloads or two sets of headers.
func (j *judge) schemas(at place, old, now side) *walk {
	w := &walk{today: j.today, oldKeys: old.keys, newKeys: now.keys}
	switch {
	case old.Schema == nil && now.Schema == nil:
	case old.Schema == nil:
		w.add(at.stated(at.was, now.Position()), Safe, SchemaChanged, "%s now has a schema.", at)
	case now.Schema == nil:
		w.add(at.stated(old.Position(), at.at), Breaking, SchemaChanged, "%s no longer has a schema that can be read.", at)
	case old.Format() != now.Format():
		before, after := old.Format().Title(), now.Format().Title()
		w.add(at.stated(old.Position(), now.Position()), Breaking, SchemaChanged, "%s changes from %s to %s.", at, before, after).texts(before, after)
	case old.Digest() != now.Digest() || len(old.keys)+len(now.keys) > 0:
		j.walk(w, at.stated(old.Position(), now.Position()), old.Schema, now.Schema)
	}
	return w
}

func (j *judge) walk(w *walk, at place, old, now catalog.Schema) {
	forward := j.declared(old, now)
	w.format, w.visits, w.keyed = old.Format(), map[[2]*catalog.Type]*visit{}, map[string]bool{}
	w.likenesses, w.explained, w.blamed = map[level]string{}, map[string]bool{}, map[string]bool{}
	w.oldRows = sync.OnceValue(func() catalog.Table { return catalog.Rows(old, w.oldKeys) })
	w.newRows = sync.OnceValue(func() catalog.Table { return catalog.Rows(now, w.newKeys) })
	w.proven = w.format == catalog.JSONSchema && forward.Answer == catalog.Yes
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(w.oldKeys)), maps.Keys(w.newKeys)) {
		for _, outer := range holders(path) {
			w.keyed[outer] = true
		}
	}
	w.value(at, old.Root(), now.Root())
	w.reworded(at, "description", old.Root().Description, now.Root().Description)
	w.findings = w.distinct()
	w.net(at, forward, Incompatible, "breaks subscribers", sides("old schema", "new schema"))
	if len(w.findings) == 0 {
		if backward := j.declared(now, old); backward.Answer == catalog.No {
			reason := backward.Reasons[0]
			at = w.placeOf(at, reason.Path)
			w.add(at, Safe, ConstraintsChanged, "%s allows less than before. %s", at, sides("new schema", "old schema").Replace(reason.Message))
		}
	}
}

// placeOf returns the place of a path in a verdict, with the lines, the sunset
// and the waivers of the field there and of those that hold it.
func (w *walk) placeOf(at place, path string) place {
	at.old, at.now = path, path
	outermostFirst := holders(path)
	slices.Sort(outermostFirst)
	for _, holder := range outermostFirst {
		old, now := cmp.Or(w.oldRows().Find(holder), &catalog.Row{}), cmp.Or(w.newRows().Find(holder), &catalog.Row{})
		at = at.stated(old.At, now.At).under(old.Contract, now.Contract)
	}
	return at
}

// holders returns a path without its marks, and the paths of all that hold it.
func holders(path string) []string {
	path = catalog.PlainPath(path)
	paths := []string{path}
	for i := range path {
		if path[i] == '.' {
			paths = append(paths, path[:i])
		}
	}
	return append(paths, "")
}

// sides names the reader and the writer in the reasons of a verdict.
func sides(reader, writer string) *strings.Replacer {
	return strings.NewReplacer("he reader", "he "+reader, "he writer", "he "+writer)
}

// net makes breaking changes of the reasons of a verdict that no change explains,
// so that nothing that a field table cannot show passes as safe.
func (w *walk) net(root place, verdict catalog.Compatibility, kind Kind, outcome string, names *strings.Replacer) {
	if verdict.Answer == catalog.Yes {
		return
	}
	if verdict.Answer == catalog.Unknown {
		kind, outcome = Undecided, "cannot be judged"
	}
	covered, shaped := w.byPath()
	for _, reason := range verdict.Reasons {
		path := catalog.PlainPath(reason.Path)
		known := shaped[path]
		if w.blamed[path] || known != nil && known.Class == Breaking || slices.ContainsFunc(holders(path), func(outer string) bool { return covered[outer] }) {
			continue
		}
		if known != nil {
			known.Class = Breaking
			known.Message += " This " + outcome + ". " + names.Replace(reason.Message)
			continue
		}
		at := w.placeOf(root, reason.Path)
		shaped[path] = w.add(at, Breaking, kind, "%s changes in a way that %s. %s", at, outcome, names.Replace(reason.Message))
	}
}

// byPath returns the paths below which all is explained, and the gravest change of shape at each path.
func (w *walk) byPath() (covered map[string]bool, shaped map[string]*finding) {
	covered, shaped = maps.Clone(w.explained), map[string]*finding{}
	for _, f := range w.findings {
		if !f.Kind.ofShape() {
			continue
		}
		whole := slices.Contains([]Kind{SchemaChanged, FieldAdded, FieldRemoved, FieldRenamed, TypeChanged, AlternativeAdded, Repeated, Undecided}, f.Kind)
		for _, path := range [...]string{catalog.PlainPath(f.place.old), catalog.PlainPath(f.place.now)} {
			if covered[path] = covered[path] || whole && f.Class == Breaking; f.gravity() >= cmp.Or(shaped[path], f).gravity() {
				shaped[path] = f
			}
		}
	}
	return covered, shaped
}

// ofShape tells the changes to a schema's shape from those to the words about it.
func (k Kind) ofShape() bool {
	return !slices.Contains([]Kind{Reworded, MeaningChanged, Deprecated, DeprecationChanged, SunsetChanged, PromiseChanged}, k)
}
