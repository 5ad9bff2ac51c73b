package jsonschema

import (
	"errors"
	"weak"

	engine "github.com/santhosh-tekuri/jsonschema/v6"

	"eventbook/catalog"
)

// Validator compiles the schema unless the last result is still in memory, so a
// caller with many payloads holds it. Faulty keywords and broken references,
// which Findings reports, constrain nothing. Well-known formats are asserted in
// every draft.
func (s *Schema) Validator() (catalog.Validator, catalog.Findings) {
	s.compiling.Lock()
	defer s.compiling.Unlock()
	if known := s.compiled.Value(); known != nil {
		return known, nil
	}
	root := s.unit()
	w := rewriter{useDraft2020: root.anyNeedsDraft2020(), omitAnnotations: true}
	draft, _ := w.header()
	compiled, err := compile(draft, w.definitions(root, ""))
	if err != nil {
		return nil, catalog.Findings{catalog.Errorf(catalog.RuleSchema, s.Position(), "The schema cannot be compiled: %v.", err)}
	}
	made := &validator{compiled, len(root.targets) > 0}
	if made.refers {
		cutCycles(compiled)
	}
	s.compiled = weak.Make(made)
	return made, nil
}

type validator struct {
	schema *engine.Schema
	// refers reports that the schema has references, without which its work is bounded.
	refers bool
}

func (v *validator) Validate(payload []byte) []catalog.Violation {
	value, err := decode(payload)
	if err != nil {
		return []catalog.Violation{{Rule: "syntax", Message: err.Error()}}
	}
	if v.refers && !withinWorkLimit(v.schema, value, len(payload)) {
		return []catalog.Violation{{Rule: "limit", Message: "The schema's alternatives multiply too much for this value to be checked."}}
	}
	if failure, failed := errors.AsType[*engine.ValidationError](v.schema.Validate(value)); failed {
		return violations(failure, value)
	}
	return nil
}
