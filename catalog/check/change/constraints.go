package change

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"eventbook/catalog"
)

// encodings are the constraints that say how a value is to be read, and bound
// none. Each has its name in a message, and what holds where it is not stated.
var encodings = []struct{ name, subject, unstated string }{
	{"contentEncoding", "the encoding of", ""},
	{"contentMediaType", "the media type of", ""},
	{"keys", "the type of the keys of", "string"},
	{"scale", "the number of decimal places of", ""},
}

// compareEncodings compares how two values are read, and returns their other constraints.
func (w *schemaDiff) compareEncodings(at location, old, now []catalog.Constraint) (_, _ []catalog.Constraint) {
	take := func(list *[]catalog.Constraint, name string) (value string) {
		if i := slices.IndexFunc(*list, func(c catalog.Constraint) bool { return c.Name == name }); i >= 0 {
			value = (*list)[i].Value
			*list = slices.Delete(*list, i, i+1)
		}
		return value
	}
	for _, e := range encodings {
		switch was, is := cmp.Or(take(&old, e.name), e.unstated), cmp.Or(take(&now, e.name), e.unstated); {
		case strings.EqualFold(was, is):
		case was == "":
			w.add(at, Safe, ConstraintsChanged, "%s %s is now stated: %s.", e.subject, at, is).setValues("", e.name+" "+is)
		case is == "":
			w.add(at, Breaking, ConstraintsChanged, "%s %s, which was %s, is no longer stated.", e.subject, at, was).setValues(e.name+" "+was, "")
		default:
			w.add(at, Breaking, ConstraintsChanged, "%s %s changes from %s to %s.", e.subject, at, was, is).setValues(e.name+" "+was, e.name+" "+is)
		}
	}
	return old, now
}

// effectiveConstraints returns a type's constraints in one spelling each, without those that every value keeps to.
func effectiveConstraints(t *catalog.Type) (list []catalog.Constraint) {
	for _, c := range t.Constraints {
		if c.Name != "pattern" && c.Name != "propertyNames" && c.Name != "patternProperties" {
			c.Value = string(canonicalJSON(catalog.JSON(c.Value)))
		}
		if c.Value != "0" || c.Name != "minLength" && c.Name != "minItems" && c.Name != "minProperties" {
			list = append(list, c)
		}
	}
	return list
}

// compareConstraints makes one change of all the bounds on a value.
func (w *schemaDiff) compareConstraints(at location, oldType, newType *catalog.Type) {
	old, now := w.compareEncodings(at, effectiveConstraints(oldType), effectiveConstraints(newType))
	before, after := onlyIn(old, now), onlyIn(now, old)
	if before == after {
		return
	}
	class, verb := Safe, "tighten"
	if slices.ContainsFunc(old, func(c catalog.Constraint) bool { return !impliedBy(c, now) }) {
		class, verb = w.wideningClass(), "change"
	}
	consequence := " Subscribers may get values that they do not expect."
	if w.sendersSide && slices.ContainsFunc(now, func(c catalog.Constraint) bool { return !impliedBy(c, old) }) {
		class, consequence = w.narrowingClass(), " Values that senders send today may be refused."
	}
	f := w.add(at, class, ConstraintsChanged, "the constraints on %s %s from %s to %s.", at, verb, abbreviate(cmp.Or(before, "none")), abbreviate(cmp.Or(after, "none")))
	if f.setValues(before, after); class == Breaking {
		f.Message += consequence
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

// impliedBy reports whether a constraint follows from a list of others.
func impliedBy(c catalog.Constraint, others []catalog.Constraint) bool {
	if c.Name == "readOnly" || c.Name == "writeOnly" || c.Name == "patternProperties" {
		// These bound no value, or are for the verdict to judge.
		return true
	}
	return slices.ContainsFunc(others, func(other catalog.Constraint) bool { return other == c || tighter(other, c) })
}

// tighter reports whether one numeric bound implies another.
func tighter(a, b catalog.Constraint) bool {
	bound := func(c catalog.Constraint) (string, bool) {
		if rest, open := strings.CutPrefix(c.Name, "exclusiveM"); open {
			return "m" + rest, true
		}
		return c.Name, false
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
