package change

import (
	"cmp"
	"strings"

	"eventbook/catalog"
)

// mode is a declared compatibility.
type mode struct{ backward, forward, transitive bool }

func modeOf(text string) mode {
	direction, transitive := strings.CutSuffix(text, "-transitive")
	return mode{direction == "backward" || direction == "full", direction == "forward" || direction == "full", transitive}
}

// Covers reports whether one declared compatibility promises all that another does.
func Covers(declared, other string) bool {
	m, o := modeOf(declared), modeOf(other)
	return (m.backward || !o.backward) && (m.forward || !o.forward) && (m.transitive || !o.transitive)
}

// mode holds a payload against its declared compatibility: the earlier state's,
// so that a change cannot lift the promise that it breaks. A step that is not
// forward compatible is breaking under any mode, and has been found already.
func (j *judge) mode(w *walk, at place, pair Pair) {
	declared := cmp.Or(pair.Before.Contract.Compatibility, pair.After.Contract.Compatibility).Get()
	old, now := pair.Before.Message.Payload, pair.After.Message.Payload
	if w.format == "" || old.Digest() == now.Digest() {
		return
	}
	m, outcome := modeOf(declared), "breaches the declared compatibility, "+declared
	at = at.stated(old.Position(), now.Position())
	if m.backward {
		w.unexplained(at, j.declared(now, old), ModeBreached, outcome, sides("new schema", "old schema"))
	}
	for _, earlier := range pair.After.Versions {
		payload, name := earlier.Message.Payload, "schema of "+earlier.Version()
		if !m.transitive || payload == nil || catalog.CompareVersions(earlier.Version(), pair.Before.Version()) >= 0 {
			continue
		}
		// A breach that the earlier state already had is not this change's.
		if m.backward && j.declared(old, payload).Answer == catalog.Yes {
			w.unexplained(at, j.declared(now, payload), ModeBreached, outcome, sides("new schema", name))
		}
		if m.forward && j.declared(payload, old).Answer == catalog.Yes {
			w.unexplained(at, j.declared(payload, now), ModeBreached, outcome, sides(name, "new schema"))
		}
	}
}
