package protobuf

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// Validator returns nil when some of the schema's types cannot be read. All
// faults are found while reading, so it has no findings to add.
func (s *Schema) Validator() (catalog.Validator, catalog.Findings) {
	if s.broken {
		return nil, nil
	}
	return validator{s}, nil
}

type validator struct{ schema *Schema }

// Validate follows Protobuf's JSON mapping. The library's own parser stops at
// the first fault and quotes the payload, so it serves only for formatted strings.
func (v validator) Validate(text []byte) []catalog.Violation {
	n, violations := jsonvalue.Parse(text)
	if n == nil {
		return violations
	}
	c := checker{graph: v.schema.graph}
	c.named(v.schema.root, n)
	return c.Violations
}

// ValidateContext looks at the context only once, since the work is linear in the payload's size.
func (v validator) ValidateContext(ctx context.Context, text catalog.JSON) []catalog.Violation {
	if ctx.Err() != nil {
		return []catalog.Violation{jsonvalue.Interrupted()}
	}
	return v.Validate([]byte(text))
}

// checker walks a value beside its type.
type checker struct {
	jsonvalue.Report
	*graph
	// withoutRules is set below a field whose rules are ignored, where only types are checked.
	withoutRules bool
}

func (c *checker) mismatch(want string, n *document.Node) {
	c.Fail("type", jsonvalue.Mismatch, want, jsonvalue.Describe(n.Type))
}

func (c *checker) named(d *definition, n *document.Node) {
	switch {
	case d.wellKnownType() != nil:
		c.wellKnown(d, n)
	case d.wrapperField() != nil:
		c.scalar(d.wrapperField().kind, n)
	case d.isEnum:
		c.enum(d, n)
	case n.Type != document.Object:
		c.mismatch("an object", n)
	default:
		c.message(d, n)
	}
}

func (c *checker) message(d *definition, n *document.Node) {
	var oneofs []string
	for member := range n.Members() {
		mark := c.Field(member.Key)
		switch f := d.byName[member.Key]; {
		case f == nil && d.extensible && strings.HasPrefix(member.Key, "["):
		case f == nil:
			c.Fail("additionalProperties", "The message %s has no such field.", d.name())
		case member.Key != f.name && n.Get(f.name) != nil:
			c.Fail("duplicate", "This field is also given as %s.", f.name)
		case member.Type == document.Null:
		case f.oneof != "" && slices.Contains(oneofs, f.oneof):
			c.Fail("oneOf", "Only one field of the oneof %s may be set.", f.oneof)
		default:
			c.field(f, member)
			if f.oneof != "" {
				oneofs = append(oneofs, f.oneof)
			}
		}
		c.Leave(mark)
	}
	if !c.withoutRules {
		c.absences(d, n)
	}
}

// field checks the type of a field that is given, and then its rules.
func (c *checker) field(f *field, n *document.Node) {
	outer, before := c.withoutRules, len(c.Violations)
	c.withoutRules = outer || f.checks.skipAll || f.checks.items != nil && f.checks.items.skipAll
	c.typed(f, n)
	c.withoutRules = outer
	// A fault within a message says nothing of the list or the map that holds it.
	target := c.targets[f]
	holdsMessages := f.repeated && target != nil && !target.isEnum && n.Type >= document.Array && target.wrapperField() == nil
	if !outer && (len(c.Violations) == before || holdsMessages) {
		c.rules(f, f.checks, n)
		c.rules(f, f.annotations, n)
	}
}

func (c *checker) typed(f *field, n *document.Node) {
	switch entry := c.mapEntryOf(f); {
	case !f.repeated:
		c.value(f, n)
	case entry != nil && n.Type != document.Object:
		c.mismatch("an object", n)
	case entry == nil && n.Type != document.Array:
		c.mismatch("an array", n)
	case entry != nil:
		c.entries(entry, n)
	default:
		for i := range n.Items {
			mark := c.Item(i)
			c.value(f, &n.Items[i])
			c.Leave(mark)
		}
	}
}

func (c *checker) entries(entry *definition, n *document.Node) {
	kind := entry.fields[0].kind
	if slices.ContainsFunc(n.Items, func(member document.Node) bool { return !validKey(kind, member.Key) }) {
		c.Fail("type", "The keys must be of the type %s.", kind)
	}
	for member := range n.Members() {
		mark := c.Field(member.Key)
		c.value(entry.fields[1], member)
		c.Leave(mark)
	}
}

func validKey(kind protoreflect.Kind, key string) bool {
	if kind == protoreflect.BoolKind {
		return key == "true" || key == "false"
	}
	rule, _ := scalarViolation(kind, &document.Node{Type: document.String, Text: key})
	return rule == ""
}

func (c *checker) value(f *field, n *document.Node) {
	if target := c.targets[f]; target != nil {
		c.named(target, n)
	} else {
		c.scalar(f.kind, n)
	}
}

func (c *checker) enum(d *definition, n *document.Node) {
	_, listed := d.numbers[n.Text]
	if n.Type == document.Number {
		number, err := strconv.ParseInt(n.Text, 10, 32)
		listed = err == nil && (!d.closed || d.names[int32(number)] != "")
	}
	switch {
	case n.Type != document.String && n.Type != document.Number:
		c.mismatch("enum "+d.name(), n)
	case !listed:
		names := make([]string, len(d.values))
		for i, value := range d.values {
			names[i] = value.name
		}
		c.Fail("enum", jsonvalue.NotListed, jsonvalue.List(names))
	}
}

func (c *checker) scalar(kind protoreflect.Kind, n *document.Node) {
	if rule, message := scalarViolation(kind, n); rule != "" {
		c.Fail(rule, "%s", message)
	}
}
