package change

import (
	"cmp"
	"strings"

	"eventbook/catalog"
)

// compatibilityMode is a declared compatibility.
type compatibilityMode struct{ backward, forward, transitive bool }

func parseCompatibilityMode(text string) compatibilityMode {
	direction, transitive := strings.CutSuffix(text, "-transitive")
	return compatibilityMode{direction == "backward" || direction == "full", direction == "forward" || direction == "full", transitive}
}

// Covers reports whether one declared compatibility promises all that another does.
func Covers(declared, other string) bool {
	m, o := parseCompatibilityMode(declared), parseCompatibilityMode(other)
	return (m.backward || !o.backward) && (m.forward || !o.forward) && (m.transitive || !o.transitive)
}

// checkCompatibilityMode holds a payload against its declared compatibility: the earlier state's,
// so that a change cannot lift the promise that it breaks. A step that is not
// forward compatible is breaking under any mode, and has been found already.
func (j *comparer) checkCompatibilityMode(w *schemaDiff, at location, pair Pair) {
	declared := cmp.Or(pair.Before.Contract.Compatibility, pair.After.Contract.Compatibility).Get()
	old, now := pair.Before.Message.Payload, pair.After.Message.Payload
	if w.format == "" || old.Digest() == now.Digest() {
		return
	}
	m, outcome := parseCompatibilityMode(declared), "breaches the declared compatibility, "+declared
	at = at.withPositions(old.Position(), now.Position())
	if m.backward {
		w.addUnexplainedReasons(at, j.declaredCompatibility(now, old), ModeBreached, outcome, newReadsOld)
	}
	if m.forward && w.sendersSide {
		w.addUnexplainedReasons(at, j.declaredCompatibility(old, now), ModeBreached, outcome, oldReadsNew)
	}
	for _, earlier := range pair.After.Versions {
		payload, name := earlier.Message.Payload, "schema of "+earlier.Version()
		if !m.transitive || payload == nil || catalog.CompareVersions(earlier.Version(), pair.Before.Version()) >= 0 {
			continue
		}
		// A breach that the earlier state already had is not this change's.
		if m.backward && j.declaredCompatibility(old, payload).Answer == catalog.Yes {
			w.addUnexplainedReasons(at, j.declaredCompatibility(now, payload), ModeBreached, outcome, catalog.Sides{Reader: "new schema", Writer: name})
		}
		if m.forward && j.declaredCompatibility(payload, old).Answer == catalog.Yes {
			w.addUnexplainedReasons(at, j.declaredCompatibility(payload, now), ModeBreached, outcome, catalog.Sides{Reader: name, Writer: "new schema"})
		}
	}
}
