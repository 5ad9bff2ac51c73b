package jsonschema

import (
	"strings"

	"eventbook/catalog/document"
)

// bundledSchemas finds the units of a bundle by what a discriminator's mapping calls them.
type bundledSchemas struct {
	reader *Reader
	byNode map[*document.Node]*unit
	byName map[string]*unit
}

func newBundledSchemas(files document.Files, root *unit) *bundledSchemas {
	b := &bundledSchemas{reader: NewReader(files), byNode: map[*document.Node]*unit{}, byName: map[string]*unit{}}
	for _, u := range root.reachable() {
		// A unit that spells out subtypes has the name of its base.
		if u.base == nil && b.byNode[u.node] == nil {
			b.byNode[u.node], b.byName[u.name] = u, u
		}
	}
	return b
}

// discriminator returns one whose mapping leads to the definitions of the bundle. A payload that
// extends a base does not hold the other subtypes, so their entries are left out.
func (w rewriter) discriminator(written *document.Node) document.Node {
	out := objectNode("discriminator")
	for member := range written.Members() {
		if member.Key != "mapping" || member.Type != document.Object {
			out.Items = append(out.Items, *member)
			continue
		}
		mapping := objectNode("mapping")
		for entry := range member.Members() {
			if u := w.bundled().namedBy(entry); u != nil {
				mapping.Items = append(mapping.Items, textNode(entry.Key, w.refer(u)))
			}
		}
		out.Items = append(out.Items, mapping)
	}
	return out
}

// namedBy returns the unit that an entry of a mapping leads to, or nil.
func (b *bundledSchemas) namedBy(entry *document.Node) *unit {
	if u := b.byName[entry.Str()]; u != nil || !strings.ContainsAny(entry.Str(), "#/.") {
		return u
	}
	return b.byNode[b.reader.mappedSchema(entry)]
}
