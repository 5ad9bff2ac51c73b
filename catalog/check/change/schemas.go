package change

import (
	"maps"
	"slices"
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
	w.unexplained(at, forward, Incompatible, "breaks subscribers", sides("old schema", "new schema"))
	if len(w.findings) == 0 {
		if backward := j.declared(now, old); backward.Answer == catalog.No {
			reason := backward.Reasons[0]
			at = w.placeOf(at, reason.Path)
			w.add(at, Safe, ConstraintsChanged, "%s allows less than before. %s", at, sides("new schema", "old schema").Replace(reason.Message))
		}
	}
}
