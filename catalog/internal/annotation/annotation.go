// Package annotation collects the keys that a reader has no rule for, so that pages can show them.
package annotation

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/support/textutil"
)

// maxLength is the number of letters after which a value is cut.
const maxLength = 2000

// Of returns the members of a mapping, except those that isRead accepts. A mapping
// of plain values gives one annotation for each, under a key such as "externalDocs.url".
func Of(n *document.Node, isRead func(member *document.Node) bool) (all []catalog.Annotation) {
	for member := range n.Members() {
		switch {
		case isRead(member):
		case isFlatMapping(member):
			for inner := range member.Members() {
				all = append(all, catalog.Annotation{Key: member.Key + "." + inner.Key, Value: valueOf(inner)})
			}
		default:
			all = append(all, catalog.Annotation{Key: member.Key, Value: valueOf(member)})
		}
	}
	return all
}

func isFlatMapping(n *document.Node) bool {
	return n.Kind() == document.Object && len(n.Items) > 0 &&
		!slices.ContainsFunc(n.Items, func(item document.Node) bool { return item.Type >= document.Array })
}

func valueOf(n *document.Node) catalog.JSON {
	value := n.JSON()
	if len(value) > maxLength {
		if cut := textutil.Truncate(value.Plain(), maxLength); cut != value.Plain() {
			return jsonvalue.Quote(cut)
		}
	}
	return value
}
