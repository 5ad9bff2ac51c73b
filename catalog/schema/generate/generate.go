// Package generate makes up payloads that pass a schema. It works on the display
// types and the validators, so it serves every schema format.
package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
)

// The limits of the search for a payload.
const (
	// MaxSize is the size in bytes of the largest payload that is made.
	MaxSize = 1 << 20
	// maxWork is the number of bytes, over all drafts, after which the search ends.
	maxWork = 2 * MaxSize
	// maxRounds is how often a search starts afresh, and maxRepairs how often it
	// repairs a draft before that.
	maxRounds, maxRepairs = 8, 24
	// maxAttempts is how many ways a value is tried before its parent is changed.
	maxAttempts = 4
)

// Payload returns a realistic payload that passes the schema, and always the
// same one. It reports false if it finds none, or the schema is nil.
func Payload(schema catalog.Schema) (catalog.JSON, bool) {
	validator := catalog.ValidatorOf(schema)
	if validator == nil {
		return "", false
	}
	for _, stated := range schema.Root().Examples {
		if len(validator.Validate([]byte(stated))) == 0 {
			return stated, true
		}
	}
	return searchPayload(schema.Root(), validator, repeatable)
}

// MessagePayload is Payload for a message, whose webhook may fix a value that the schema leaves open.
func MessagePayload(m *catalog.Message) (catalog.JSON, bool) {
	validator := catalog.ValidatorOf(m.Payload)
	if validator == nil || m.Webhook.TagField == "" {
		return Payload(m.Payload)
	}
	root := *m.Payload.Root()
	root.Fields = slices.Clone(root.Fields)
	if tag := root.Field(m.Webhook.TagField); tag != nil {
		value := catalog.Value{JSON: jsonvalue.Quote(m.Webhook.TagValue)}
		*tag = catalog.Field{Name: tag.Name, Required: true, Type: &catalog.Type{Kind: catalog.KindString, Enum: []catalog.Value{value}}}
	}
	if payload, ok := searchPayload(&root, validator, repeatable); ok {
		return payload, true
	}
	return Payload(m.Payload)
}

// repeatable returns the generator for one round of a search that always ends alike.
func repeatable(round int) *generator {
	return &generator{minimal: round%2 == 1, random: round >= 2, seed: uint64(round)}
}

// Random returns a function that draws payloads which pass the schema, with
// optional fields there or not and with values often at their bounds. The
// property tests of each format hold its verdicts against them.
func Random(schema catalog.Schema, rng *rand.Rand) func() (catalog.JSON, bool) {
	validator := catalog.ValidatorOf(schema)
	return func() (catalog.JSON, bool) {
		if validator == nil {
			return "", false
		}
		return searchPayload(schema.Root(), validator, func(round int) *generator {
			return &generator{minimal: round%4 == 3, random: true, seed: rng.Uint64()}
		})
	}
}

// searchPayload writes a draft and repairs it where the validator objects. Types do not
// show all that a schema demands, so the validator has the last word.
func searchPayload(root *catalog.Type, validator catalog.Validator, start func(round int) *generator) (catalog.JSON, bool) {
	work := 0
	for round := range maxRounds {
		d := start(round)
		d.retries, d.presence = map[string]int{}, map[string]bool{}
		for range maxRepairs {
			payload := d.write(root)
			if work += len(payload); work > maxWork {
				return "", false
			} else if len(payload) > MaxSize {
				break
			}
			violations := validator.Validate(payload)
			if len(violations) == 0 {
				return catalog.JSON(payload), true
			} else if violations[0].Rule == "limit" {
				return "", false
			}
			d.repair(violations)
		}
	}
	return "", false
}

func (d *generator) repair(violations []catalog.Violation) {
	for i, violation := range violations {
		path := violation.Path
		if i > 0 && violations[i-1].Path == path {
			continue
		}
		_, decided := d.presence[path]
		switch violation.Rule {
		case "required", "dependencies", "dependentRequired":
			if d.presence[path] = true; decided {
				d.retry(parentPath(path))
			}
		case "additionalProperties", "propertyNames", "false":
			if d.presence[path] = false; decided || !d.optional[path] {
				d.retry(parentPath(path))
			}
		default:
			d.retry(path)
		}
	}
}

// retry has a value written in another way. When that does not help, the value
// is left out if it may be, or else what holds it is written in another way.
func (d *generator) retry(path string) {
	if d.retries[path]++; d.retries[path]%maxAttempts != 0 || path == "" {
		return
	}
	if d.optional[path] && !d.presence[path] {
		d.presence[path] = false
		return
	}
	d.retry(parentPath(path))
}

func parentPath(path string) string { return path[:max(0, strings.LastIndexAny(path, ".["))] }
