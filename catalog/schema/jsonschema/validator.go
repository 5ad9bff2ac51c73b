package jsonschema

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"sync"

	engine "github.com/santhosh-tekuri/jsonschema/v6"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// Validator compiles the schema unless the last result is still in memory, so a
// caller with many payloads holds it. Faulty keywords and broken references,
// which Findings reports, constrain nothing. Well-known formats are asserted in
// every draft.
func (s *Schema) Validator() (catalog.Validator, catalog.Findings) {
	var err error
	made := s.compiled.Get(func() (made *validator) {
		made, err = s.newValidator()
		return made
	})
	if err != nil {
		return nil, catalog.Findings{catalog.Errorf(catalog.RuleSchema, s.Position(), "The schema cannot be compiled: %v.", err)}
	}
	return made, nil
}

func (s *Schema) newValidator() (*validator, error) {
	root := s.unit()
	w := rewriter{useDraft2020: root.anyNeedsDraft2020(), omitAnnotations: true}
	draft, _ := w.header()
	made := &validator{draft: draft, definitions: w.definitions(root, "")}
	first, err := made.acquire()
	if err != nil {
		return nil, err
	}
	made.release(first)
	return made, nil
}

// validator keeps one compiled copy of its schema for each validation that runs
// at the same time, because a copy is tied to the meter that watches it.
type validator struct {
	draft, definitions document.Node

	mu   sync.Mutex
	idle []*meteredSchema
}

type meteredSchema struct {
	schema  *engine.Schema
	meter   meter
	decoder payloadDecoder
}

func (v *validator) acquire() (*meteredSchema, error) {
	v.mu.Lock()
	if last := len(v.idle) - 1; last >= 0 {
		defer v.mu.Unlock()
		compiled := v.idle[last]
		v.idle = v.idle[:last]
		return compiled, nil
	}
	v.mu.Unlock()

	compiled := &meteredSchema{}
	var err error
	if compiled.schema, err = compile(v.draft, v.definitions, &compiled.meter); err != nil {
		return nil, err
	}
	schemas := cutCycles(compiled.schema)
	for schema := range schemas {
		passPlainIntegers(schema)
		spareCopyOfText(schema)
		compiled.meter.attach(schema)
	}
	for schema := range schemas {
		replaceReference(schema)
	}
	return compiled, nil
}

func (v *validator) release(compiled *meteredSchema) {
	compiled.meter = meter{}
	compiled.decoder.forget()
	v.mu.Lock()
	defer v.mu.Unlock()
	v.idle = append(v.idle, compiled)
}

func (v *validator) Validate(payload []byte) []catalog.Violation {
	return v.ValidateContext(context.Background(), catalog.JSON(payload))
}

func (v *validator) ValidateContext(ctx context.Context, payload catalog.JSON) []catalog.Violation {
	compiled, err := v.acquire()
	if err != nil {
		return []catalog.Violation{{Rule: catalog.ViolationUnchecked, Message: "The schema cannot be compiled."}}
	}
	defer v.release(compiled)
	value, err := compiled.decoder.decode(string(payload))
	if err != nil {
		return []catalog.Violation{{Rule: "syntax", Message: err.Error()}}
	}
	compiled.meter = meter{ctx: ctx, maxApplications: MaxApplications + MaxApplicationsPerByte*len(payload)}
	return compiled.validate(value)
}

func (m *meteredSchema) validate(value any) (found []catalog.Violation) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case interruption:
			if cause.text != nil {
				cause.Path, _ = pathOfText(value, "", *cause.text)
			}
			found = []catalog.Violation{cause.Violation}
		default:
			panic(cause)
		}
	}()
	if failure, failed := errors.AsType[*engine.ValidationError](m.schema.Validate(value)); failed {
		return violations(failure, value)
	}
	return nil
}

// pathOfText returns the path of the first string in a value that equals a text.
func pathOfText(value any, path, text string) (string, bool) {
	switch value := value.(type) {
	case string:
		if value == text {
			return path, true
		}
	case []any:
		for i, item := range value {
			if found, ok := pathOfText(item, path+"["+strconv.Itoa(i)+"]", text); ok {
				return found, true
			}
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if found, ok := pathOfText(value[name], jsonvalue.JoinPath(path, name), text); ok {
				return found, true
			}
		}
	}
	return "", false
}
