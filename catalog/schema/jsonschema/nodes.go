package jsonschema

import "eventbook/catalog/document"

// These make the nodes of a rewritten schema, each under its key.

func textNode(key, value string) document.Node {
	return document.Node{Key: key, Type: document.String, Text: value}
}

func objectNode(key string, members ...document.Node) document.Node {
	return document.Node{Key: key, Type: document.Object, Items: members}
}

func listNode(key string, items ...document.Node) document.Node {
	return document.Node{Key: key, Type: document.Array, Items: items}
}

func withKey(key string, n document.Node) document.Node {
	n.Key = key
	return n
}

func textListNode(key string, values []string) document.Node {
	n := listNode(key, make([]document.Node, 0, len(values))...)
	for _, value := range values {
		n.Items = append(n.Items, textNode("", value))
	}
	return n
}

// distinctListNode drops the repeats from a list, which draft 7 forbids.
func distinctListNode(key string, value schemaNode) document.Node {
	out, seen := listNode(key, make([]document.Node, 0, len(value.Items))...), map[string]bool{}
	for item := range value.Elements() {
		if id := logicValue(item).String(); !seen[id] {
			seen[id], out.Items = true, append(out.Items, *item)
		}
	}
	return out
}
