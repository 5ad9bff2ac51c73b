package payload

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/internal/member"
)

// Hidden stands in a path for a key that the message chose, such as that of a
// map. Such a key is as likely to be personal as a value.
const Hidden = "*"

var (
	// fieldLike matches what reads as a field's name, and not as an id or an address.
	fieldLike = regexp.MustCompile(`^[$@_]?(\pL+\d{0,2}[_-]{0,2}){1,8}$`)
	indexes   = regexp.MustCompile(`(\[\d+\])+$`)
)

// part is the compiled schema of a payload or of headers.
type part struct {
	validator catalog.Validator
	root      *catalog.Type
	// names holds the folded names of all declared fields, split at dots as paths are.
	names map[string]bool
}

// Obstacle returns why a message's payloads cannot be checked, as far as that
// shows without compiling its schema, or nil.
func Obstacle(m *catalog.Message) error {
	switch {
	case m.UnreadFormat != "":
		return fmt.Errorf("its schema is in a format that Eventbook does not read, %s", m.UnreadFormat)
	case m.Payload != nil:
		return broken(m.Payload.Findings())
	}
	if err := broken(m.Findings); err != nil {
		return err
	}
	return errors.New("it has no payload schema")
}

// broken returns the first finding that leaves part of a schema unknown.
func broken(findings catalog.Findings) error {
	for _, f := range findings {
		if f.Hides() || f.Severity == catalog.Error && f.Rule == catalog.RuleSchema {
			return fmt.Errorf("its schema is broken at %s: %s", f.Position, strings.TrimSuffix(f.Message, "."))
		}
	}
	return nil
}

func compilePayload(m *catalog.Message) (*part, error) {
	if err := Obstacle(m); err != nil {
		return nil, err
	}
	return compile(m.Payload)
}

// lazily compiles a schema on first use. A nil schema gives a nil part.
func lazily(schema catalog.Schema) func() (*part, error) {
	return sync.OnceValues(func() (*part, error) {
		if schema == nil {
			return nil, nil
		} else if err := broken(schema.Findings()); err != nil {
			return nil, err
		}
		return compile(schema)
	})
}

func compile(schema catalog.Schema) (*part, error) {
	validator, findings := schema.Validator()
	if err := broken(findings); err != nil {
		return nil, err
	}
	p := &part{validator: validator, root: schema.Root(), names: map[string]bool{}}
	if validator == nil || !p.learn(p.root, map[*catalog.Type]bool{}) {
		return nil, fmt.Errorf("part of its schema at %s cannot be read", schema.Position())
	}
	return p, nil
}

// learn notes the names below a type, and reports whether all of it is known.
func (p *part) learn(t *catalog.Type, seen map[*catalog.Type]bool) bool {
	if t == nil || seen[t] {
		return true
	}
	seen[t] = true
	whole := t.Kind != catalog.KindUnresolved && p.learn(t.Elem, seen)
	for _, field := range t.Fields {
		for piece := range strings.SplitSeq(field.Name, ".") {
			p.names[member.Fold(piece)] = true
		}
		whole = whole && p.learn(field.Type, seen)
	}
	return whole && !slices.ContainsFunc(t.Variants, func(v *catalog.Type) bool { return !p.learn(v, seen) })
}

func (p *part) check(value catalog.JSON) []catalog.Violation {
	violations := p.validator.Validate([]byte(value))
	for i, v := range violations {
		violations[i].Path = p.discreet(v)
	}
	return slices.Compact(violations)
}

// discreet returns a violation's path without the keys that the message chose.
// It keeps the name of an unknown field, which is the only way to see a typo.
func (p *part) discreet(v catalog.Violation) string {
	var shown []string
	steps := strings.Split(v.Path, ".")
	for i, step := range steps {
		name := step
		if strings.HasSuffix(step, "]") {
			name = indexes.ReplaceAllString(step, "")
		}
		last, hiding := i == len(steps)-1, len(shown) > 0 && shown[len(shown)-1] == Hidden
		switch {
		case name == "" || p.names[member.Fold(name)]:
		case last && (v.Rule == "required" || strings.HasPrefix(v.Rule, "depend")):
		case last && !hiding && (v.Rule == "additionalProperties" || v.Rule == "false") && fieldLike.MatchString(name):
		case hiding:
			shown[len(shown)-1] += step[len(name):]
			continue
		default:
			step = Hidden + step[len(name):]
		}
		shown = append(shown, step)
	}
	return strings.Join(shown, ".")
}
