package jsonschema

import (
	"slices"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/jsonschema/internal/logic"
)

// maxWitness is the size in bytes of the largest witness that is shown.
const maxWitness = 64 << 10

// CompareOptions say what a comparison assumes, and how much it tells.
type CompareOptions struct {
	// DeclaredOnly stands for a writer that sends only the properties that it
	// declares, so that an optional field added to an open object is compatible.
	DeclaredOnly bool
	Detail       Detail
}

// Detail is how much comes with the answer No. The reasons cost more
// than the answer, and a witness needs both schemas compiled.
type Detail uint8

// The levels of detail, from the most.
const (
	WithWitness Detail = iota
	WithReasons
	AnswerOnly
)

// Compare says whether the reader accepts every value that the writer accepts.
// Yes is a proof. No comes with a witness, unless the break lies in a format or
// an encoding that validators do not check.
func Compare(reader, writer *Schema, options CompareOptions) catalog.Compatibility {
	if reader.Digest() == writer.Digest() {
		return catalog.Compatibility{Answer: catalog.Yes}
	}
	t := newTranslation(options.DeclaredOnly)
	c := comparison{
		Solver: t.Solver, properties: t.properties, writer: t.unit(writer.unit()), explained: map[*logic.Formula]bool{},
		readerFaults: lazyValidator(reader), writerFaults: lazyValidator(writer), wantsWitness: options.Detail == WithWitness,
	}
	accepted := t.unit(reader.unit())
	outcome := c.Counterexample(c.writer, accepted)
	if outcome.Verdict == logic.Unsatisfiable {
		return catalog.Compatibility{Answer: catalog.Yes}
	}
	if options.Detail == AnswerOnly && outcome.Verdict == logic.Found {
		c.result.Answer = catalog.No
	} else {
		c.recordWitness(outcome)
		c.explain(nil, accepted, outcome)
	}
	if c.result.Answer == catalog.No {
		c.result.Reasons = c.breaks
	} else {
		c.result.Reasons = c.undecided
	}
	if c.result.Reasons == nil {
		c.result.Reasons = []catalog.Reason{c.genericReason()}
	}
	return c.result
}

// AcceptsNothing reports that there is provably no value that the schema accepts.
func (s *Schema) AcceptsNothing() bool {
	nothing := &document.Node{Type: document.Bool, Text: "false", File: &document.File{}}
	_, none := NewReader(s.files).scanFrom(nothing, s.dialect)
	t := newTranslation(false)
	return t.Counterexample(t.unit(s.unit()), t.unit(none)).Verdict == logic.Unsatisfiable
}

// comparison collects the reasons why a reader does not accept all that is written.
type comparison struct {
	*logic.Solver
	writer                     *logic.Formula
	properties                 map[string]bool
	readerFaults, writerFaults func(payload string) []catalog.Violation
	wantsWitness               bool
	// explained keeps a recursive type from being explained at every depth.
	explained         map[*logic.Formula]bool
	breaks, undecided []catalog.Reason
	result            catalog.Compatibility
}

// lazyValidator validates against a schema, which it compiles on first use. It
// gives up on one that is too costly to check.
func lazyValidator(s *Schema) func(payload string) []catalog.Violation {
	compiled := sync.OnceValues(s.Validator)
	var last []catalog.Violation
	return func(payload string) []catalog.Violation {
		if validator, _ := compiled(); validator != nil && (last == nil || isBreak(last[0])) {
			last = validator.Validate([]byte(payload))
		}
		return last
	}
}

// recordWitness notes a counterexample, and keeps it as the witness if both validators agree.
func (c *comparison) recordWitness(outcome logic.Outcome) {
	if outcome.Verdict != logic.Found {
		return
	}
	c.result.Answer = catalog.No
	if !c.wantsWitness || c.result.Counterexample != "" {
		return
	}
	payload := outcome.Value.String()
	if len(payload) <= maxWitness && c.writerFaults(payload) == nil && slices.ContainsFunc(c.readerFaults(payload), isBreak) {
		c.result.Counterexample = catalog.JSON(payload)
	}
}

func isBreak(violation catalog.Violation) bool { return !violation.Unchecked() }

func (c *comparison) genericReason() catalog.Reason {
	if c.result.Answer == catalog.No {
		return catalog.Reasonf("", "The {writer} can send a value that the {reader} refuses.")
	}
	return catalog.Reasonf("", "The schemas are too large or too intricate to be compared within the limit.")
}
