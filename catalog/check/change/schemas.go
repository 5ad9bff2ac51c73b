package change

import (
	"maps"
	"slices"
	"sync"

	"eventbook/catalog"
)

// schemaSide is a schema, which may be nil, with the field keys that a manual adds to it.
type schemaSide struct {
	catalog.Schema
	keys map[string]*catalog.FieldContract
}

// compareSchemas compares two payloads or two sets of headers.
func (j *comparer) compareSchemas(at location, old, now schemaSide) *schemaDiff {
	w := &schemaDiff{today: j.today, oldKeys: old.keys, newKeys: now.keys, sendersSide: at.sendersSide}
	switch {
	case old.Schema == nil && now.Schema == nil:
	case old.Schema == nil:
		w.add(at.withPositions(at.oldPos, now.Position()), Safe, SchemaChanged, "%s now has a schema.", at)
	case now.Schema == nil:
		w.add(at.withPositions(old.Position(), at.newPos), Breaking, SchemaChanged, "%s no longer has a schema that can be read.", at)
	case old.Format() != now.Format():
		before, after := old.Format().Title(), now.Format().Title()
		w.add(at.withPositions(old.Position(), now.Position()), Breaking, SchemaChanged, "%s changes from %s to %s.", at, before, after).setValues(before, after)
	case old.Digest() != now.Digest() || len(old.keys)+len(now.keys) > 0:
		j.walkSchemas(w, at.withPositions(old.Position(), now.Position()), old.Schema, now.Schema)
	}
	return w
}

func (j *comparer) walkSchemas(w *schemaDiff, at location, old, now catalog.Schema) {
	forward := j.declaredCompatibility(old, now)
	w.format, w.visits, w.keyed = old.Format(), map[[2]*catalog.Type]*typePairVisit{}, map[string]bool{}
	w.fingerprints, w.explained, w.blamed = map[fingerprintKey]string{}, map[string]bool{}, map[string]bool{}
	w.oldRows = sync.OnceValue(func() catalog.Table { return catalog.Rows(old, w.oldKeys) })
	w.newRows = sync.OnceValue(func() catalog.Table { return catalog.Rows(now, w.newKeys) })
	w.oldTypes = sync.OnceValue(func() typesByPath { return newTypesByPath(w.oldRows()) })
	w.forwardCompatible = w.format == catalog.JSONSchema && forward.Answer == catalog.Yes
	w.backwardCompatible = w.sendersSide && w.format != catalog.Protobuf && j.declaredCompatibility(now, old).Answer == catalog.Yes
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(w.oldKeys)), maps.Keys(w.newKeys)) {
		for _, outer := range pathAndAncestors(path) {
			w.keyed[outer] = true
		}
	}
	w.compareValue(at, old.Root(), now.Root())
	w.compareProse(at, "description", old.Root().Description, now.Root().Description)
	w.addFormatDifferences(at, old, now)
	w.changeList = w.distinct()
	if w.sendersSide {
		w.addUnexplainedReasons(at, j.declaredCompatibility(now, old), Incompatible, "breaks senders", newReadsOld)
		return
	}
	w.addUnexplainedReasons(at, forward, Incompatible, "breaks subscribers", oldReadsNew)
	if len(w.changeList) == 0 {
		if backward := j.declaredCompatibility(now, old); backward.Answer == catalog.No {
			reason := backward.Reasons[0]
			at = w.locationOf(at, reason.Path)
			f := w.add(at, Safe, ConstraintsChanged, "%s allows less than before. %s", at, reason.Sentence(newReadsOld))
			f.reason, f.newIsReader = &reason, true
		}
	}
}
