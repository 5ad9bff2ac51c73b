package change

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"eventbook/catalog"
)

// details compares what two types of one family allow.
func (w *walk) details(at place, old, now *catalog.Type) {
	if old.Format != now.Format {
		w.add(at, Safe, ConstraintsChanged, "%s now has the format %s.", at, now.Format).texts(old.Format, now.Format)
	}
	if len(old.Enum)+len(now.Enum) > 0 {
		w.values(at, old, now)
	}
	if !slices.Equal(old.Constraints, now.Constraints) {
		w.constraints(at, old.Constraints, now.Constraints)
	}
}

func (w *walk) values(at place, old, now *catalog.Type) {
	added, removed := missing(now.Enum, old.Enum), missing(old.Enum, now.Enum)
	var f *finding
	switch {
	case len(old.Enum) == 0:
		f = w.add(at, Safe, ValuesRemoved, "%s is now limited to %s.", at, added)
	case len(now.Enum) == 0:
		f = w.add(at, w.risky(), ValuesAdded, "%s is no longer limited to %s.", at, removed)
	case added != "" && removed != "":
		f = w.add(at, w.risky(), ValuesAdded, "%s can now be %s, and no longer %s.", at, added, removed)
	case added != "" && old.Extensible:
		f = w.add(at, Safe, ValuesAdded, "%s can now be %s, which old readers take for the enum's default.", at, added)
	case added != "":
		f = w.add(at, w.risky(), ValuesAdded, "%s can now be %s, which subscribers do not know.", at, added)
	case removed != "":
		f = w.add(at, Safe, ValuesRemoved, "%s is no longer sent as %s.", at, removed)
	}
	if f != nil {
		f.texts(spelled(old.Enum), spelled(now.Enum))
	}
	meanings := make(map[catalog.JSON]string, len(old.Enum))
	for _, value := range old.Enum {
		meanings[value.JSON] = value.Meaning
	}
	for _, value := range now.Enum {
		if meaning, kept := meanings[value.JSON]; kept {
			w.reworded(at, "description of the value "+value.JSON.Plain(), meaning, value.Meaning)
		}
	}
}

// missing returns in words the values that the others lack.
func missing(values, others []catalog.Value) string {
	known := make(map[catalog.JSON]bool, len(others))
	for _, other := range others {
		known[other.JSON] = true
	}
	var texts []string
	for _, value := range values {
		if !known[value.JSON] {
			texts = append(texts, cmp.Or(value.JSON.Plain(), `""`))
		}
	}
	return brief(strings.Join(texts, " or "))
}

func spelled(values []catalog.Value) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.JSON.Plain()
	}
	slices.Sort(texts)
	return strings.Join(texts, ", ")
}

// constraints makes one change of all the bounds on a value.
func (w *walk) constraints(at place, old, now []catalog.Constraint) {
	before, after := onlyIn(old, now), onlyIn(now, old)
	if before == after {
		return
	}
	class, verb := Safe, "tighten"
	if slices.ContainsFunc(old, func(c catalog.Constraint) bool { return !upheld(c, now) }) {
		class, verb = w.risky(), "change"
	}
	f := w.add(at, class, ConstraintsChanged, "the constraints on %s %s from %s to %s.", at, verb, brief(cmp.Or(before, "none")), brief(cmp.Or(after, "none")))
	if f.texts(before, after); class == Breaking {
		f.Message += " Subscribers may get values that they do not expect."
	}
}

func onlyIn(constraints, others []catalog.Constraint) string {
	var texts []string
	for _, c := range constraints {
		if !slices.Contains(others, c) {
			texts = append(texts, c.Name+" "+c.Value)
		}
	}
	slices.Sort(texts)
	return strings.Join(texts, ", ")
}

// upheld reports whether a constraint follows from a list of others.
func upheld(c catalog.Constraint, others []catalog.Constraint) bool {
	if c.Name == "readOnly" || c.Name == "writeOnly" || c.Name == "patternProperties" {
		// These bound no value, or are for the verdict to judge.
		return true
	}
	return slices.ContainsFunc(others, func(other catalog.Constraint) bool { return other == c || tighter(other, c) })
}

// tighter reports whether one numeric bound implies another.
func tighter(a, b catalog.Constraint) bool {
	bound := func(c catalog.Constraint) (string, bool) {
		return strings.CutPrefix(strings.ToLower(c.Name), "exclusive")
	}
	name, aOpen := bound(a)
	other, bOpen := bound(b)
	x, _, errX := big.ParseFloat(a.Value, 10, 256, big.ToNearestEven)
	y, _, errY := big.ParseFloat(b.Value, 10, 256, big.ToNearestEven)
	switch {
	case name != other || errX != nil || errY != nil:
		return false
	case x.Cmp(y) == 0:
		return aOpen || !bOpen
	case strings.HasPrefix(name, "min"):
		return x.Cmp(y) > 0
	}
	return strings.HasPrefix(name, "max") && x.Cmp(y) < 0
}
