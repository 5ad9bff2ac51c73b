package change

import (
	"slices"

	"eventbook/catalog"
)

// Registered returns the differences of shape between a documented schema, as
// Before and Was, and one from a registry. Words about a schema make none.
func Registered(documented, registered catalog.Schema) []Change {
	j, root := new(judge), place{part: Payload}
	fs := j.schemas(root, side{Schema: documented}, side{Schema: registered}).findings
	fs = slices.DeleteFunc(fs, func(f *finding) bool {
		return !f.Kind.ofShape() || documented.Format() == catalog.Protobuf && f.fromComment(j, documented, registered)
	})
	if len(fs) == 0 {
		if reads := j.declared(registered, documented); reads.Answer == catalog.No {
			names := sides("registry", "contract")
			fs.add(root.stated(documented.Position(), catalog.Position{}), Breaking, Incompatible, "%s", names.Replace(reads.Reasons[0].Message))
		}
	}
	for _, f := range fs {
		f.Message = f.between("contract", "registry")
	}
	return fs.distinct().changes()
}

// fromComment reports whether a difference is one that comments in a .proto can
// make. A registry strips them, and they never reach the wire.
func (f *finding) fromComment(j *judge, a, b catalog.Schema) bool {
	if f.Kind != PresenceChanged {
		return f.Kind == ConstraintsChanged || f.Kind == DefaultChanged
	}
	return !slices.ContainsFunc(slices.Concat(j.declared(a, b).Reasons, j.declared(b, a).Reasons), func(r catalog.Reason) bool {
		return catalog.PlainPath(r.Path) == catalog.PlainPath(f.Path)
	})
}
