package asyncapi

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
)

// schemaNode returns a message's payload or headers, and the schemaFormat that stands with it.
func (r *reader) schemaNode(all traitLayers, key string) (n, format *document.Node) {
	for _, layer := range all {
		inner, stated := r.unwrap(layer.Get(key))
		n, format = r.merge(n, inner, 0), cmp.Or(stated, format)
	}
	return n, format
}

// schema reads a payload or headers. For one that it cannot read, it returns the format instead.
func (r *reader) schema(n, format *document.Node) (read catalog.Schema, unreadFormat string) {
	if n.Kind() <= document.Null {
		return nil, ""
	}
	if read = r.readSchema(n, r.text(format)); read != nil {
		return read, ""
	}
	unreadFormat = cmp.Or(r.text(format), schema.Detect(r.files, n))
	r.findings.Add(catalog.Warningf(catalog.RuleUnsupported, cmp.Or(format, n).Position(),
		"The schema is in the format %q, so its fields are not shown: Eventbook reads JSON Schema, Avro and Protobuf.", unreadFormat))
	return nil, unreadFormat
}

func (r *reader) readSchema(n *document.Node, format string) catalog.Schema {
	// With keys beside a reference, its target is still to be checked by itself.
	if target := r.followSilently(n); target.Kind() == document.Object && len(n.Items) == 1 {
		r.usedSchemas[target] = true
	}
	r.usedSchemas[n] = true
	return r.schemas.Read(n, format)
}

// unwrap opens the Multi Format Schema Object of AsyncAPI 3, and returns the
// schema and its schemaFormat. Any other node is the schema itself.
func (r *reader) unwrap(n *document.Node) (inner, format *document.Node) {
	for depth := range document.MaxRefChain {
		wrapper := r.followSilently(n)
		content, stated := wrapper.Get("schema"), wrapper.Get("schemaFormat")
		if content == nil || stated == nil && (wrapper.Get("type") != nil || wrapper.Get("properties") != nil) {
			break
		}
		switch {
		case depth == 0 && r.version < firstOf3:
			r.warningf(cmp.Or(stated, content),
				"In AsyncAPI 2, schemaFormat stands on the message, and the schema directly under %s.", n.Key)
		case depth == 1:
			r.warningf(n, "This schema is wrapped in schemaFormat and schema twice. The inner format counts.")
		}
		n, format = content, cmp.Or(stated, format)
	}
	return n, format
}

// checkUnusedSchemas reports the faults of the schemas under components that
// are no payload. Those that a payload reaches are dropped again as repeats.
func (r *reader) checkUnusedSchemas() {
	read := r.usedSchemas
	for slot := range r.get(r.get(r.root, "components"), "schemas").Members() {
		if read[r.followSilently(slot)] {
			continue
		}
		if n, format := r.unwrap(slot); !read[n] && !read[r.followSilently(n)] {
			if s := r.schemas.Read(n, r.text(format)); s != nil {
				r.findings.Add(s.Findings()...)
			}
		}
	}
}
