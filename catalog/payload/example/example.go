// Package example checks an event's examples against its schemas, and gives an
// event without any a generated one.
package example

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/internal/member"
	"eventbook/catalog/payload"
	"eventbook/catalog/schema/generate"
)

// Checked is an example with what its schemas say about it.
type Checked struct {
	catalog.Example
	// Checked is false when it is not known whether the example is valid. WhyNot
	// then says why in a clause, unless the reason is plain to see.
	Checked           bool
	WhyNot            string
	PayloadViolations []catalog.Violation
	HeaderViolations  []catalog.Violation
}

// Valid reports whether the example was checked and passed.
func (c Checked) Valid() bool {
	return c.Checked && len(c.PayloadViolations) == 0 && len(c.HeaderViolations) == 0
}

// GeneratedName is the name of an example that Of makes up.
const GeneratedName = "Generated example"

// Of returns the event's examples, each checked. An event that has none has those
// of its payload's schema. If there are none either, or all of them fail, it gets
// a generated one, provided that a payload is found that passes.
func Of(e *catalog.Event) []Checked {
	if len(e.Examples) > 0 {
		return check(e.Message, e.Examples)
	}
	checked := check(e.Message, ofSchema(e.Message.Payload))
	if slices.ContainsFunc(checked, func(c Checked) bool { return c.Valid() || !c.Checked }) {
		return checked
	}
	return append(checked, generated(e.Message)...)
}

// ofSchema returns the examples that a schema, which may be nil, gives of itself.
func ofSchema(schema catalog.Schema) (examples []catalog.Example) {
	if schema == nil {
		return nil
	}
	all := schema.Root().Examples
	for i, value := range all {
		name := "Example from the schema"
		if len(all) > 1 {
			name = fmt.Sprintf("Example %d from the schema", i+1)
		}
		examples = append(examples, catalog.Example{Name: name, Payload: value, At: schema.Position()})
	}
	return examples
}

func check(m *catalog.Message, examples []catalog.Example) (checked []Checked) {
	payload, headers := lazyValidator(m.Payload), lazyValidator(m.Headers)
	for _, example := range examples {
		c := Checked{Example: example}
		if example.Payload != "" && payload() != nil {
			c.Checked, c.PayloadViolations = checkPayload(m.Payload.Root(), payload(), example.Payload)
		}
		if example.Headers != "" && headers() != nil {
			c.HeaderViolations = headers().Validate([]byte(example.Headers))
			c.Checked = c.Checked || example.Payload == "" || len(c.HeaderViolations) > 0
		}
		c.withdrawIfUnsure(m)
		checked = append(checked, c)
	}
	return checked
}

func generated(m *catalog.Message) []Checked {
	payload, ok := generate.MessagePayload(m)
	if !ok {
		return nil
	}
	example := catalog.Example{Name: GeneratedName, Payload: payload, At: m.Payload.Position(), Generated: true}
	if headers, _ := generate.Payload(m.Headers); headers != "{}" {
		example.Headers = headers
	}
	checked := Checked{Example: example, Checked: true}
	checked.withdrawIfUnsure(m)
	return []Checked{checked}
}

// withdrawIfUnsure takes back a verdict that rests on a part of a schema that could not
// be read or checked, or on a check that was given up. A fault that was found stays a fault.
func (c *Checked) withdrawIfUnsure(m *catalog.Message) {
	violations := slices.Concat(c.PayloadViolations, c.HeaderViolations)
	if slices.ContainsFunc(violations, func(v catalog.Violation) bool { return !v.Unchecked() }) {
		return
	}
	if count := len(payload.UncheckedRules(m.Payload)); count > 0 && c.Payload != "" {
		c.WhyNot = "its schema has " + catalog.Count(count, "rule") + " that Eventbook does not evaluate. It keeps to all others"
	}
	if len(violations) > 0 {
		c.WhyNot = strings.TrimSuffix(violations[0].Message, ".")
	}
	if err := payload.WhyHeadersUncheckable(m); err != nil && c.Headers != "" {
		c.WhyNot = "for the headers, " + err.Error()
	}
	if err := payload.WhyUncheckable(m); err != nil && c.Payload != "" {
		c.WhyNot = err.Error()
	}
	if c.WhyNot != "" {
		c.Checked, c.PayloadViolations, c.HeaderViolations = false, nil, nil
	}
}

// checkPayload checks only the data of a whole CloudEvent, if that is all that
// the schema describes.
func checkPayload(root *catalog.Type, validator catalog.Validator, payload catalog.JSON) (checked bool, violations []catalog.Violation) {
	var envelope member.Object
	if strings.Contains(string(payload), `"specversion"`) && !root.Declares("specversion") {
		envelope = member.Of(payload)
	}
	data := envelope.Get(catalog.DataField)
	switch {
	case envelope.Get("specversion") != "" && envelope.Get("data_base64") != "":
		return false, nil
	case envelope.Get("specversion") == "" || data == "":
		return true, validator.Validate([]byte(payload))
	}
	violations = validator.Validate([]byte(data))
	if len(violations) > 0 && root.Field(catalog.DataField) != nil && len(validator.Validate([]byte(payload))) == 0 {
		return true, nil
	}
	return true, member.PrefixPaths(catalog.DataField, violations)
}

// lazyValidator compiles a schema, which may be nil, only if an example needs it.
func lazyValidator(schema catalog.Schema) func() catalog.Validator {
	return sync.OnceValue(func() catalog.Validator { return catalog.ValidatorOf(schema) })
}
