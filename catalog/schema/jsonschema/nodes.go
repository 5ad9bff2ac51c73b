package jsonschema

import "eventbook/catalog/document"

// These make the nodes of a rewritten schema, each under its key.

func text(key, value string) document.Node {
	return document.Node{Key: key, Type: document.String, Text: value}
}

func object(key string, members ...document.Node) document.Node {
	return document.Node{Key: key, Type: document.Object, Items: members}
}

func list(key string, items ...document.Node) document.Node {
	return document.Node{Key: key, Type: document.Array, Items: items}
}

func named(key string, n document.Node) document.Node {
	n.Key = key
	return n
}

func texts(key string, values []string) document.Node {
	n := list(key)
	for _, value := range values {
		n.Items = append(n.Items, text("", value))
	}
	return n
}

// distinct drops the repeats from a list, which draft 7 forbids.
func distinct(key string, value part) document.Node {
	out, seen := list(key), map[string]bool{}
	for item := range value.Elements() {
		if id := exact(item).String(); !seen[id] {
			seen[id], out.Items = true, append(out.Items, *item)
		}
	}
	return out
}
