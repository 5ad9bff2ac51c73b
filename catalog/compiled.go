package catalog

import "sync"

// compiledSchema is a schema that is compiled at most once.
type compiledSchema struct {
	Schema
	validator func() (Validator, Findings)
}

func (c compiledSchema) Validator() (Validator, Findings) { return c.validator() }

// CompiledOnce returns a copy of a message whose schemas keep their validators.
// It is for one task that needs them often: they are too large to keep for all.
func (m Message) CompiledOnce() *Message {
	for _, schema := range []*Schema{&m.Payload, &m.Headers} {
		if *schema != nil {
			*schema = compiledSchema{*schema, sync.OnceValues((*schema).Validator)}
		}
	}
	return &m
}

// ValidatorOf compiles a schema. It returns nil for one that is nil, unread or broken.
func ValidatorOf(schema Schema) Validator {
	if schema == nil || schema.Root().Kind == KindUnresolved {
		return nil
	}
	validator, _ := schema.Validator()
	return validator
}
