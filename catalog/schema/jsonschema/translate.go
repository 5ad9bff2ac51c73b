package jsonschema

import (
	"fmt"
	"math/big"
	"strings"

	"eventbook/catalog/document"
	"eventbook/catalog/schema/jsonschema/internal/logic"
)

// maxNamedByContent is how many recursive types are recognised by their
// digest as being the same in both schemas, which saves comparing them.
const maxNamedByContent = 200

// translation turns schemas into formulas.
type translation struct {
	*logic.Solver
	// units holds nil for a unit that is being translated.
	units    map[*unit]*logic.Formula
	forwards map[*unit]*logic.Formula
	formats  map[string]func(string) bool
	// properties holds every name that is declared, to tell those from made-up ones.
	properties map[string]bool
	depth      int
}

func newTranslation(declaredOnly bool) *translation {
	return &translation{
		Solver: logic.NewSolver(declaredOnly), units: map[*unit]*logic.Formula{},
		forwards: map[*unit]*logic.Formula{}, formats: map[string]func(string) bool{}, properties: map[string]bool{},
	}
}

func (t *translation) unit(u *unit) *logic.Formula {
	f, begun := t.units[u]
	switch {
	case f != nil:
		return f
	case begun:
		return t.forward(u)
	case t.depth > MaxTypeNesting:
		return t.opaque(fmt.Sprintf("%p", u))
	}
	t.units[u] = nil
	t.depth++
	f = t.schema(u.root())
	t.depth--
	if forward := t.forwards[u]; forward != nil && forward.Parts == nil {
		forward.Parts = []*logic.Formula{f}
	}
	t.units[u] = f
	return f
}

func (t *translation) forward(u *unit) *logic.Formula {
	if t.forwards[u] == nil {
		name := fmt.Sprintf("%p", u)
		if len(t.forwards) < maxNamedByContent {
			name = u.digest().String()
		}
		t.forwards[u] = t.Forward(name)
	}
	return t.forwards[u]
}

func (t *translation) opaque(name string) *logic.Formula {
	return t.Make(logic.Formula{Op: logic.Opaque, Text: name})
}

func (t *translation) schema(p schemaNode) *logic.Formula {
	if p.False() {
		return t.Any()
	}
	var parts []*logic.Formula
	for key, value := range p.keywords() {
		parts = append(parts, t.keyword(p, key, value)...)
	}
	if !p.get("nullable").True() {
		return t.All(parts...)
	}
	for i, f := range parts {
		if f.Op == logic.Is {
			parts[i] = t.Is(f.Kinds | logic.Nulls)
		}
	}
	if excludesNullBeyondType(p) {
		return t.Any(t.All(parts...), t.Is(logic.Nulls))
	}
	return t.All(parts...)
}

func (t *translation) schemas(list schemaNode) (formulas []*logic.Formula) {
	for _, child := range list.children() {
		formulas = append(formulas, t.schema(child))
	}
	return formulas
}

// keyword returns the formulas that must all hold for one keyword of p.
func (t *translation) keyword(p schemaNode, key string, value schemaNode) []*logic.Formula {
	one := func(f logic.Formula) []*logic.Formula { return []*logic.Formula{t.Make(f)} }
	switch key {
	case "$ref", "$dynamicRef", "$recursiveRef":
		if target := p.target(); target != nil {
			return []*logic.Formula{t.unit(target)}
		}
		return []*logic.Formula{t.opaque(value.Text)}
	case "type":
		return one(logic.Formula{Op: logic.Is, Kinds: logic.Kinds(kindsOf(value.Node))})
	case "const":
		return one(logic.Formula{Op: logic.OneOfValues, Values: []*logic.Value{logicValue(value.Node)}})
	case "enum":
		if isEmptyList(value.Node) {
			return []*logic.Formula{t.Any()}
		}
		return one(logic.Formula{Op: logic.OneOfValues, Values: logicValue(value.Node).Items})
	case "allOf":
		return t.schemas(value)
	case "anyOf":
		return one(logic.Formula{Op: logic.Or, Parts: t.schemas(value)})
	case "oneOf":
		return []*logic.Formula{t.ExactlyOne(t.schemas(value)...)}
	case "not":
		return []*logic.Formula{t.Not(t.schema(value))}
	case "if":
		test := t.schema(value)
		return []*logic.Formula{t.Any(t.Not(test), t.schema(p.get("then"))), t.Any(test, t.schema(p.get("else")))}
	case "pattern":
		return []*logic.Formula{t.matches(value.Text)}
	case "format", "contentEncoding", "contentMediaType":
		return t.format(key, value.Str())
	case "multipleOf":
		return one(logic.Formula{Op: logic.Multiple, Kinds: logic.Numbers, Number: logicValue(value.Node).Number})
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		if value.Type == document.Bool {
			return nil
		}
		return []*logic.Formula{t.bound(boundName(p, key), logicValue(value.Node).Number)}
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return []*logic.Formula{t.size(key, countOf(value.Node))}
	}
	return append(t.objectKeyword(p, key, value), t.arrayKeyword(p, key, value)...)
}

func (t *translation) bound(key string, limit *big.Rat) *logic.Formula {
	f := logic.Formula{Op: logic.Below, Kinds: logic.Numbers, Number: limit, Strict: strings.HasPrefix(key, "exclusive")}
	if strings.HasSuffix(key, "inimum") {
		f.Op = logic.Above
	}
	return t.Make(f)
}

func (t *translation) size(key string, count int) *logic.Formula {
	f := logic.Formula{Op: logic.AtMost, Count: count}
	if strings.HasPrefix(key, "min") {
		f.Op = logic.AtLeast
	}
	kind, _ := constrainedKind(key)
	f.Kinds = logic.Kinds(kindsNamed(kind.String()))
	return t.Make(f)
}

func (t *translation) matches(pattern string) *logic.Formula {
	f := t.Make(logic.Formula{Op: logic.Matches, Kinds: logic.Strings, Text: pattern})
	if f.Test == nil {
		// Reading hides the patterns that do not compile.
		compiled, _ := compilePattern(pattern)
		f.Test = func(text string) bool {
			matched, finished := compiled.match(text)
			if !finished {
				t.GiveUp()
			}
			return matched
		}
	}
	return f
}

func logicValue(n *document.Node) *logic.Value {
	v := &logic.Value{Kind: logic.Kinds(kindOfValue(n))}
	switch {
	case isNumber(n):
		number, _ := new(big.Rat).SetString(string(n.JSON()))
		return logic.Number(number)
	case n.Type == document.String || n.Type == document.Number:
		return logic.Text(n.Text)
	case n.Type == document.Object:
		v.Members = map[string]*logic.Value{}
		for member := range n.Members() {
			v.Members[member.Key] = logicValue(member)
		}
	case n.Type == document.Array:
		for item := range n.Elements() {
			v.Items = append(v.Items, logicValue(item))
		}
	default:
		v.Text = string(n.JSON())
	}
	return v
}
