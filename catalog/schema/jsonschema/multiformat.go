package jsonschema

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// AsyncAPI 3 lets a named schema be an object of schemaFormat and schema. A reference to that means the schema within.

// formatOf returns the schemaFormat of such an object, and "" for any other node.
func (r *Reader) formatOf(n *document.Node) string {
	if r.forPins || n.Get("schema") == nil {
		return ""
	}
	return n.Get("schemaFormat").Str()
}

// IsFormat reports whether a media type, or a format's own name, stands for a dialect of JSON Schema.
func IsFormat(schemaFormat string) bool {
	name, _, _ := strings.Cut(strings.ToLower(schemaFormat), ";")
	for _, word := range [...]string{"asyncapi", "openapi", "schema+json", "schema+yaml", "jsonschema", "json-schema"} {
		if strings.Contains(name, word) {
			return true
		}
	}
	return strings.TrimSpace(name) == "application/json"
}

// followInto links a reference to the schema within an object that states its format. One in another language is a hole.
func (r *Reader) followInto(p schemaNode, wrapper *document.Node, scope *dynamicScope) {
	u, ref := p.unit, p.reference()
	u.beyondPins = true
	inner := wrapper
	for IsFormat(r.formatOf(inner)) {
		inner = inner.Get("schema")
	}
	if r.formatOf(inner) != "" || !isSchema(inner) {
		u.findings.Add(catalog.Warningf(catalog.RuleSchema, ref.Position(),
			"The reference %q leads to something that is no JSON Schema, so that part is neither shown nor checked.", ref.Text))
		return
	}
	u.link(ref, r.unitNamed(nameOf(wrapper), inner, u.dialect, scope))
}

// peek returns the schema that a node stands for. It does not report a broken reference, which scanning does.
func (r *Reader) peek(n *document.Node) *document.Node {
	for range document.MaxRefChain {
		if n = document.Follow(r.files, n, &catalog.Findings{}); !IsFormat(r.formatOf(n)) {
			break
		}
		n = n.Get("schema")
	}
	return n
}
