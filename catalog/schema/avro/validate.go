package avro

import (
	"context"
	"strings"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/textformat"
)

// Validator returns nil when some of the schema's types cannot be read. All
// faults are found while reading, so it has no findings to add.
func (s *Schema) Validator() (catalog.Validator, catalog.Findings) {
	if s.broken {
		return nil, nil
	}
	return validator{s.root()}, nil
}

type validator struct{ root *avroType }

// Validate accepts both plain JSON and Avro's own JSON encoding.
func (v validator) Validate(text []byte) []catalog.Violation {
	n, violations := jsonvalue.Parse(text)
	if n == nil {
		return violations
	}
	var c checker
	c.check(v.root, n)
	return c.Violations
}

// ValidateContext looks at the context only once, since the work is linear in the payload's size.
func (v validator) ValidateContext(ctx context.Context, text catalog.JSON) []catalog.Violation {
	if ctx.Err() != nil {
		return []catalog.Violation{jsonvalue.Interrupted()}
	}
	return v.Validate([]byte(text))
}

func accepts(t *avroType, n *document.Node) bool {
	c := checker{countOnly: true}
	c.check(t, n)
	return c.faults == 0
}

// checker walks a value beside its type.
type checker struct {
	jsonvalue.Report
	faults int
	// countOnly counts faults without reporting them.
	countOnly bool
	// defaultsEncoding allows only the form in which a schema writes its defaults: no
	// union names its branch, and logical types count as their plain ones.
	defaultsEncoding bool
	chosen           map[unionValue]unionCandidate
}

func (c *checker) fail(rule, format string, args ...any) {
	c.faults++
	if !c.countOnly {
		c.Fail(rule, format, args...)
	}
}

func (c *checker) check(t *avroType, n *document.Node) {
	switch {
	case t.kind == union:
		c.union(t, n)
	case !c.hasJSONType(t, n):
		c.fail("type", jsonvalue.Mismatch, t, jsonvalue.Describe(n.Type))
	case t.kind == record:
		c.record(t, n)
	case t.kind == array:
		for i := range n.Items {
			mark := c.Item(i)
			c.check(t.elem, &n.Items[i])
			c.Leave(mark)
		}
	case t.kind == mapKind:
		for member := range n.Members() {
			mark := c.Field(member.Key)
			c.check(t.elem, member)
			c.Leave(mark)
		}
	default:
		c.scalar(t, n)
	}
}

// hasJSONType reports whether a value is of a JSON type in which t can be written.
func (c *checker) hasJSONType(t *avroType, n *document.Node) bool {
	switch t.kind {
	case null:
		return n.Type == document.Null
	case boolean:
		return n.Type == document.Bool
	case integer, long:
		return n.Type == document.Number || n.Type == document.String && !c.defaultsEncoding && t.logical.timeLayouts() != nil
	case float, double:
		return n.Type == document.Number || n.Text == "NaN" || strings.TrimPrefix(n.Text, "-") == "Infinity"
	case bytesKind, fixed:
		return n.Type == document.String || n.Type == document.Number && !c.defaultsEncoding && t.logical.decimal()
	case text, enum:
		return n.Type == document.String
	case array:
		return n.Type == document.Array
	case record, mapKind:
		return n.Type == document.Object
	}
	return true
}

func (c *checker) record(t *avroType, n *document.Node) {
	known := 0
	for i := range t.fields {
		f := &t.fields[i]
		mark := c.Field(f.name)
		if value := n.Get(f.name); value != nil {
			known++
			c.check(f.typ, value)
		} else if f.defaultValue() == nil && (c.defaultsEncoding || !f.typ.nullable()) {
			c.fail("required", jsonvalue.Missing)
		}
		c.Leave(mark)
	}
	if known == len(n.Items) || c.defaultsEncoding {
		return
	}
	for member := range n.Members() {
		if _, declared := t.index[member.Key]; !declared {
			mark := c.Field(member.Key)
			c.fail("additionalProperties", "The %s has no such field.", t)
			c.Leave(mark)
		}
	}
}

func (c *checker) scalar(t *avroType, n *document.Node) {
	switch t.kind {
	case integer, long:
		c.integer(t, n)
	case enum:
		if _, known := t.index[n.Text]; !known {
			c.fail("enum", jsonvalue.NotListed, jsonvalue.List(t.symbols))
		}
	case text:
		if t.logical.name == "uuid" && !c.defaultsEncoding && !textformat.IsUUID(n.Text) {
			c.fail("format", "The value must be a UUID.")
		}
	case bytesKind, fixed:
		c.bytes(t, n)
	}
}

func (c *checker) integer(t *avroType, n *document.Node) {
	if n.Type == document.String {
		if !t.logical.isTime(n.Text) {
			c.fail("format", "The value must be a %s, as a number or in ISO 8601.", t.logical)
		}
		return
	}
	bounds := jsonvalue.Signed(64)
	if t.kind == integer {
		bounds = jsonvalue.Signed(32)
	}
	if rule, message := bounds.Check(string(n.JSON())); rule != "" {
		c.fail(rule, "%s", message)
	}
}

// bytes checks text in which each character stands for one byte.
func (c *checker) bytes(t *avroType, n *document.Node) {
	length := utf8.RuneCountInString(n.Text)
	switch {
	case n.Type == document.Number || t.logical.decimal() && !c.defaultsEncoding && length != t.size && decimalPattern.MatchString(n.Text):
		if !t.logical.fitsPrecision(n.Text) {
			c.fail("format", "The value has more digits than %s holds.", t.logical)
		}
	case t.logical.name == "uuid" && !c.defaultsEncoding && textformat.IsUUID(n.Text):
	case strings.ContainsFunc(n.Text, func(r rune) bool { return r > 0xFF }):
		c.fail("type", "The value must be bytes, each written as a character up to U+00FF.")
	case t.kind == fixed && length < t.size:
		c.fail("minLength", "The value must be exactly %d bytes long.", t.size)
	case t.kind == fixed && length > t.size:
		c.fail("maxLength", "The value must be exactly %d bytes long.", t.size)
	}
}
