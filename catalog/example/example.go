// Package example checks an event's examples against its schemas, and makes up
// payloads that pass them. It works on the display types and the validators, so
// it serves every schema format.
package example

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
)

// Checked is an example with what its schemas say about it.
type Checked struct {
	catalog.Example
	// Checked is false when there is no usable schema to hold the example against.
	Checked           bool
	PayloadViolations []catalog.Violation
	HeaderViolations  []catalog.Violation
}

// Valid reports whether the example was checked and passed.
func (c Checked) Valid() bool {
	return c.Checked && len(c.PayloadViolations) == 0 && len(c.HeaderViolations) == 0
}

// GeneratedName is the name of an example that Of makes up.
const GeneratedName = "Generated example"

// Of returns the event's examples, each checked. An event that has none gets a
// generated one, if it has a payload schema and a payload that passes is found.
func Of(e *catalog.Event) []Checked {
	if len(e.Examples) == 0 {
		return generated(e.Message)
	}
	payload, headers := lazyValidator(e.Message.Payload), lazyValidator(e.Message.Headers)
	checked := make([]Checked, len(e.Examples))
	for i, example := range e.Examples {
		c := Checked{Example: example}
		if example.Payload != "" && payload() != nil {
			c.Checked, c.PayloadViolations = checkPayload(e.Message.Payload.Root(), payload(), example.Payload)
		}
		if example.Headers != "" && headers() != nil {
			c.HeaderViolations = headers().Validate([]byte(example.Headers))
			c.Checked = c.Checked || example.Payload == "" || len(c.HeaderViolations) > 0
		}
		checked[i] = c
	}
	return checked
}

func generated(m *catalog.Message) []Checked {
	payload, ok := Generate(m.Payload)
	if !ok {
		return nil
	}
	example := catalog.Example{Name: GeneratedName, Payload: payload, At: m.Payload.Position(), Generated: true}
	if headers, _ := Generate(m.Headers); headers != "{}" {
		example.Headers = headers
	}
	return []Checked{{Example: example, Checked: true}}
}

// checkPayload checks only the data of a whole CloudEvent, if that is all that
// the schema describes.
func checkPayload(root *catalog.Type, validator catalog.Validator, payload catalog.JSON) (checked bool, violations []catalog.Violation) {
	var envelope map[string]json.RawMessage
	if !strings.Contains(string(payload), `"specversion"`) || describesEnvelope(root) ||
		json.Unmarshal([]byte(payload), &envelope) != nil || envelope["specversion"] == nil {
		return true, validator.Validate([]byte(payload))
	}
	if envelope["data_base64"] != nil {
		return false, nil
	}
	data := envelope[catalog.DataField]
	if data == nil {
		return true, validator.Validate([]byte(payload))
	}
	violations = validator.Validate(data)
	if len(violations) > 0 && root.Field(catalog.DataField) != nil && len(validator.Validate([]byte(payload))) == 0 {
		return true, nil
	}
	for i, violation := range violations {
		if violation.Path != "" && violation.Path[0] != '[' {
			violation.Path = "." + violation.Path
		}
		violations[i].Path = catalog.DataField + violation.Path
	}
	return true, violations
}

func describesEnvelope(root *catalog.Type) bool {
	return root.Field("specversion") != nil ||
		slices.ContainsFunc(root.Variants, func(t *catalog.Type) bool { return t.Field("specversion") != nil })
}

// lazyValidator compiles a schema, which may be nil, only if an example needs it.
func lazyValidator(schema catalog.Schema) func() catalog.Validator {
	return sync.OnceValue(func() catalog.Validator { return validatorOf(schema) })
}

func validatorOf(schema catalog.Schema) catalog.Validator {
	if schema == nil || schema.Root().Kind == catalog.KindUnresolved {
		return nil
	}
	validator, _ := schema.Validator()
	return validator
}
