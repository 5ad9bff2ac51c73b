package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
		f.Message = f.registered()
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

// registered words a change as a difference between a contract and a registry.
func (f *finding) registered() string {
	switch f.Kind {
	case FieldRemoved:
		return fmt.Sprintf("The contract has %s (%s), which the registry lacks.", f.place, f.Before)
	case FieldAdded:
		return fmt.Sprintf("The registry has %s (%s), which the contract lacks.", f.place, f.After)
	case FieldRenamed:
		return fmt.Sprintf("The contract has %s, which the registry calls %s.", f.place, f.After)
	case AlternativeAdded:
		return fmt.Sprintf("Only the registry has this alternative of %s: %s.", f.place, f.After)
	case AlternativeRemoved:
		return fmt.Sprintf("Only the contract has this alternative of %s: %s.", f.place, f.Before)
	}
	if f.Before+f.After == "" {
		return registryWords.Replace(f.Message)
	}
	aspect := map[Kind]string{DefaultChanged: "the default of ", NumberChanged: "the number of "}[f.Kind]
	return fmt.Sprintf("For %s%s the contract says %s, but the registry says %s.", aspect, f.place, brief(cmp.Or(f.Before, "nothing")), brief(cmp.Or(f.After, "nothing")))
}

var registryWords = strings.NewReplacer("he old schema", "he contract", "he new schema", "he registry",
	"breaks subscribers", "differs", "allows less than before", "allows less in the registry", "changes in", "differs in")
