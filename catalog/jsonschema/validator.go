package jsonschema

import (
	"encoding/json"
	"errors"

	engine "github.com/santhosh-tekuri/jsonschema/v6"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Validator compiles the schema anew, so a caller with many payloads holds the
// result. Faulty keywords and broken references, which Findings reports,
// constrain nothing. Well-known formats are asserted in every draft.
func (s *Schema) Validator() (catalog.Validator, catalog.Findings) {
	compiled, err := compile(s.bundled(rewriting{modern: s.modern(), bare: true}))
	if err != nil {
		return nil, catalog.Findings{catalog.Errorf(catalog.RuleSchema, s.Position(), "The schema cannot be compiled: %v.", err)}
	}
	cutCycles(compiled)
	return validator{compiled, len(s.unit.targets) > 0}, nil
}

// noLoader keeps the compiler from reading files or the network.
type noLoader struct{}

func (noLoader) Load(string) (any, error) { return nil, errors.New("it is outside the catalog") }

func compile(whole document.Node) (*engine.Schema, error) {
	const address = "eventbook:///schema"
	compiler := engine.NewCompiler()
	compiler.UseLoader(noLoader{})
	compiler.UseRegexpEngine(compilePattern)
	compiler.AssertFormat()
	if err := compiler.AddResource(address, valueOf(&whole)); err != nil {
		return nil, err
	}
	return compiler.Compile(address)
}

// valueOf returns a node in the form that the compiler demands.
func valueOf(n *document.Node) any {
	switch n.Type {
	case document.Bool:
		return n.True()
	case document.Number:
		if !isNumber(n) {
			return n.Text
		}
		return json.Number(n.JSON())
	case document.String:
		return n.Text
	case document.Array:
		items := make([]any, len(n.Items))
		for i := range items {
			items[i] = valueOf(&n.Items[i])
		}
		return items
	case document.Object:
		members := make(map[string]any, len(n.Items))
		for member := range n.Members() {
			members[member.Key] = valueOf(member)
		}
		return members
	}
	return nil
}

type validator struct {
	schema *engine.Schema
	// refers reports that the schema has references, without which its work is bounded.
	refers bool
}

func (v validator) Validate(payload []byte) []catalog.Violation {
	value, err := decode(payload)
	if err != nil {
		return []catalog.Violation{{Rule: "syntax", Message: err.Error()}}
	}
	if v.refers && !affordable(v.schema, value, len(payload)) {
		return []catalog.Violation{{Rule: "limit", Message: "The schema's alternatives multiply too much for this value to be checked."}}
	}
	if failure, failed := errors.AsType[*engine.ValidationError](v.schema.Validate(value)); failed {
		return violations(failure, value)
	}
	return nil
}
