package change

import (
	"slices"

	"eventbook/catalog"
)

// Against returns the differences of shape between a documented schema, as Before and Was, and one
// that is registered in a system, such as "registry" or "org". Words about a schema make none.
func Against(documented, registered catalog.Schema, system string) []Change {
	j, root := new(comparer), location{part: Payload}
	fs := j.compareSchemas(root, schemaSide{Schema: documented}, schemaSide{Schema: registered}).changeList
	fs = slices.DeleteFunc(fs, func(f *pendingChange) bool {
		return !f.Kind.affectsShape() || documented.Format() == catalog.Protobuf && f.fromComment(j, documented, registered)
	})
	if len(fs) == 0 {
		if reads := j.declaredCompatibility(registered, documented); reads.Answer == catalog.No {
			reason := reads.Reasons[0]
			root.oldPath, root.newPath = reason.Path, reason.Path
			f := fs.add(root.withPositions(documented.Position(), catalog.Position{}), Breaking, Incompatible, "%s", reason.Message)
			f.reason, f.newIsReader = &reason, true
		}
	}
	for _, f := range fs {
		f.Message = f.describeAsDifference("contract", system)
	}
	return fs.distinct().export()
}

// fromComment reports whether a difference is one that comments in a .proto can
// make. A registry strips them, and they never reach the wire.
func (f *pendingChange) fromComment(j *comparer, a, b catalog.Schema) bool {
	if f.Kind != PresenceChanged {
		return f.Kind == ConstraintsChanged || f.Kind == DefaultChanged
	}
	return !slices.ContainsFunc(slices.Concat(j.declaredCompatibility(a, b).Reasons, j.declaredCompatibility(b, a).Reasons), func(r catalog.Reason) bool {
		return catalog.PlainPath(r.Path) == catalog.PlainPath(f.Path)
	})
}
