package jsonschema

import (
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/jsonschema/internal/logic"
)

// MaxReasons is the most reasons that a comparison gives.
const MaxReasons = 20

// valuePath leads from the payload to a value within it, by the reader's Member,
// Members and Items formulas.
type valuePath []*logic.Formula

// check searches for a payload that is written and in which a formula fails at the end of a path.
func (c *comparison) check(via valuePath, f *logic.Formula) logic.Outcome {
	return c.Counterexample(c.writer, c.wrapped(via, f))
}

func (c *comparison) wrapped(via valuePath, f *logic.Formula) *logic.Formula {
	for _, step := range slices.Backward(via) {
		narrowed := *step
		narrowed.Parts = slices.Concat([]*logic.Formula{f}, step.Parts[1:])
		f = c.Make(narrowed)
	}
	return f
}

// explain narrows a formula of the reader that fails, or may, down to its single rules.
func (c *comparison) explain(via valuePath, f *logic.Formula, outcome logic.Outcome) {
	if outcome.Verdict == logic.Unsatisfiable || c.Exhausted() || len(c.breaks) >= MaxReasons || c.explained[f] {
		return
	}
	c.explained[f] = true
	defer delete(c.explained, f)
	switch {
	case f.Op == logic.And && len(f.Parts) == 1:
		c.explain(via, f.Parts[0], outcome)
	case f.Op == logic.And:
		// Halving finds a few changes among many fields in few searches. The half that the known value breaks needs none.
		for _, half := range [][]*logic.Formula{f.Parts[:len(f.Parts)/2], f.Parts[len(f.Parts)/2:]} {
			part := c.All(half...)
			if outcome.Verdict == logic.Found && c.Breaks(outcome.Value, c.wrapped(via, part)) {
				c.explain(via, part, outcome)
			} else {
				c.explain(via, part, c.check(via, part))
			}
		}
	case f.Op == logic.Member || f.Op == logic.Members || f.Op == logic.Items:
		c.explain(append(slices.Clip(via), f), f.Parts[0], outcome)
	case outcome.Verdict == logic.Found && f.Never() && len(via) > 0 && via[len(via)-1].Op == logic.Members:
		c.recordWitness(outcome)
		c.explainForbiddenFields(slices.Clone(via), f, outcome)
	case outcome.Verdict == logic.Found:
		c.recordWitness(outcome)
		c.breaks = appendReason(c.breaks, c.breakAt(via, f, outcome.Value))
	default:
		c.undecided = appendReason(c.undecided, undecidedReason(via.path(), f))
	}
}

// appendReason keeps one reason for each path: a changed type need not be followed by
// all the rules that it breaks as well.
func appendReason(reasons []catalog.Reason, reason catalog.Reason) []catalog.Reason {
	if len(reasons) == MaxReasons || slices.ContainsFunc(reasons, func(r catalog.Reason) bool { return r.Path == reason.Path }) {
		return reasons
	}
	return append(reasons, reason)
}

func (via valuePath) path() (path string) {
	for _, step := range via {
		switch step.Op {
		case logic.Member:
			path = jsonvalue.JoinPath(path, step.Text)
		case logic.Members:
			path += "{}"
		default:
			path += "[]"
		}
	}
	return path
}

func (c *comparison) breakAt(via valuePath, f *logic.Formula, witness *logic.Value) catalog.Reason {
	value, _ := c.failingValue(via, f, witness)
	path := via.path()
	switch {
	case f.Op == logic.Has:
		return catalog.Reasonf(jsonvalue.JoinPath(path, f.Text), "The {reader} requires this field, but the {writer} may leave it out.")
	case f.Op <= logic.Not && !f.Never():
		return c.explainByValidator(path, witness)
	}
	return catalog.Reasonf(path, "The {writer} can send %s, but the {reader} %s.", describeSent(f, value), describeRule(f))
}

// failingValue returns the value at the end of a path for which f fails, with its name.
func (c *comparison) failingValue(via valuePath, f *logic.Formula, payload *logic.Value) (*logic.Value, string) {
	name := ""
	for i := range via {
		if inner, key := c.FailingChild(c.wrapped(via[i:], f), payload); inner != nil {
			payload, name = inner, key
		}
	}
	return payload, name
}

// explainForbiddenFields names each field that the path's last step does not allow.
func (c *comparison) explainForbiddenFields(via valuePath, never *logic.Formula, outcome logic.Outcome) {
	last := len(via) - 1
	for ; outcome.Verdict == logic.Found && len(c.breaks) < MaxReasons; outcome = c.check(via, never) {
		_, name := c.failingValue(via, never, outcome.Value)
		if !c.properties[name] {
			c.breaks = appendReason(c.breaks, catalog.Reasonf(via[:last].path(), "The {writer} can send further fields, whose names the {reader} does not allow."))
			return
		}
		c.breaks = appendReason(c.breaks, catalog.Reasonf(jsonvalue.JoinPath(via[:last].path(), name), "The {writer} can send this field, but the {reader} does not allow it."))
		others := *via[last]
		others.Parts = []*logic.Formula{never, c.All(others.Parts[1], c.Not(c.Names([]string{name})))}
		via[last] = c.Make(others)
	}
}

var indexes = regexp.MustCompile(`\[\d+\]`)

// explainByValidator lets the validator say what is wrong, since it can tell
// which alternative a value is meant to fit.
func (c *comparison) explainByValidator(path string, payload *logic.Value) catalog.Reason {
	const refused = "The {writer} can send a value that the {reader} refuses."
	for _, violation := range c.readerFaults(payload.String()) {
		if at := indexes.ReplaceAllString(violation.Path, "[]"); strings.HasPrefix(at, path) {
			return catalog.Reasonf(at, refused+" %s", violation.Message)
		}
	}
	return catalog.Reasonf(path, refused)
}
