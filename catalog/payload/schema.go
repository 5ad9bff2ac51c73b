package payload

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/schema/wire"
	"eventbook/catalog/support/textutil"
)

// HiddenKey stands in a path for a key that the message chose, such as that of a
// map. Such a key is as likely to be personal as a value.
const HiddenKey = "*"

var (
	// fieldLike matches what reads as a field's name, and not as an id or an address.
	fieldLike = regexp.MustCompile(`^[$@_]?(\pL+\d{0,2}[_-]{0,2}){1,8}$`)
	indexes   = regexp.MustCompile(`(\[\d+\])+$`)
)

// compiledSchema is the compiled schema of a payload or of headers.
type compiledSchema struct {
	validator catalog.Validator
	root      *catalog.Type
	// codec is made when a message is first binary.
	codec func() (wire.Codec, error)
	// names holds the folded names of all declared fields, split at dots as paths are.
	names map[string]bool
}

// WhyUncheckable returns why a message's payloads cannot be checked, as far as that
// shows without compiling its schema, or nil.
func WhyUncheckable(m *catalog.Message) error {
	switch {
	case m.UnreadFormat != "":
		return fmt.Errorf("its schema is in a format that Eventbook does not read, %s", m.UnreadFormat)
	case m.Payload != nil:
		return firstSchemaError(m.Payload.Findings())
	}
	if err := firstSchemaError(m.Findings); err != nil {
		return err
	}
	return errors.New("it has no payload schema")
}

// WhyHeadersUncheckable is WhyUncheckable for the headers. A trait or a binding that cannot be read may describe more of them.
func WhyHeadersUncheckable(m *catalog.Message) error {
	if i := slices.IndexFunc(m.Findings, catalog.Finding.HidesDefinition); i >= 0 {
		return fmt.Errorf("a part of the message cannot be read at %s", strings.TrimSuffix(m.Findings[i].Located(), "."))
	}
	if m.Headers == nil {
		return nil
	}
	return firstSchemaError(m.Headers.Findings())
}

// firstSchemaError returns the first finding that leaves part of a schema unknown.
func firstSchemaError(findings catalog.Findings) error {
	for _, f := range findings {
		if f.HidesDefinition() || f.Severity == catalog.Error && f.Rule == catalog.RuleSchema {
			return fmt.Errorf("its schema is broken at %s: %s", f.Position, strings.TrimSuffix(f.Message, "."))
		}
	}
	return nil
}

func compilePayload(m *catalog.Message) (*compiledSchema, error) {
	if err := WhyUncheckable(m); err != nil {
		return nil, err
	}
	return compile(m.Payload)
}

// compileLazily compiles a schema on first use. A nil schema gives a nil part.
func compileLazily(schema catalog.Schema) func() (*compiledSchema, error) {
	return sync.OnceValues(func() (*compiledSchema, error) {
		if schema == nil {
			return nil, nil
		} else if err := firstSchemaError(schema.Findings()); err != nil {
			return nil, err
		}
		return compile(schema)
	})
}

func compile(schema catalog.Schema) (*compiledSchema, error) {
	validator, findings := schema.Validator()
	if err := firstSchemaError(findings); err != nil {
		return nil, err
	}
	p := &compiledSchema{validator: validator, root: schema.Root(), names: map[string]bool{}}
	p.codec = sync.OnceValues(func() (wire.Codec, error) { return codecOf(validator) })
	if validator == nil || !p.collectFieldNames() {
		return nil, fmt.Errorf("part of its schema at %s cannot be read", schema.Position())
	}
	return p, nil
}

// collectFieldNames notes the names of all fields, and reports whether all of the schema is known.
func (p *compiledSchema) collectFieldNames() bool {
	for t := range p.root.Reachable() {
		if t.Kind == catalog.KindUnresolved {
			return false
		}
		for _, field := range t.Fields {
			for piece := range strings.SplitSeq(field.Name, ".") {
				p.names[textutil.Fold(piece)] = true
			}
		}
	}
	return true
}

func (p *compiledSchema) check(ctx context.Context, value catalog.JSON) []catalog.Violation {
	return p.redacted(p.validator.ValidateContext(ctx, value))
}

// UncheckedRules returns a sentence for each rule of a schema that its validator passes over.
func UncheckedRules(schema catalog.Schema) []string {
	if partial, ok := schema.(interface{ UncheckedRules() []string }); ok {
		return partial.UncheckedRules()
	}
	return nil
}

func (p *compiledSchema) redacted(violations []catalog.Violation) []catalog.Violation {
	for i, v := range violations {
		violations[i].Path = p.redactedPath(v)
	}
	return slices.Compact(violations)
}

// redactedPath returns a violation's path without the keys that the message chose.
// It keeps the name of an unknown field, which is the only way to see a typo.
func (p *compiledSchema) redactedPath(v catalog.Violation) string {
	var shown []string
	steps := strings.Split(v.Path, ".")
	for i, step := range steps {
		name := step
		if strings.HasSuffix(step, "]") {
			name = indexes.ReplaceAllString(step, "")
		}
		last, hiding := i == len(steps)-1, len(shown) > 0 && shown[len(shown)-1] == HiddenKey
		switch {
		case name == "" || p.names[textutil.Fold(name)]:
		case last && (v.Rule == "required" || strings.HasPrefix(v.Rule, "depend")):
		case last && !hiding && (v.Rule == "additionalProperties" || v.Rule == "false") && fieldLike.MatchString(name):
		case hiding:
			shown[len(shown)-1] += step[len(name):]
			continue
		default:
			step = HiddenKey + step[len(name):]
		}
		shown = append(shown, step)
	}
	return strings.Join(shown, ".")
}
