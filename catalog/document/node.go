// Package document reads YAML and JSON into one tree that knows its positions,
// and follows $ref between files. It enforces the limits on what is parsed.
package document

import (
	"iter"
	"strings"

	"eventbook/catalog"
)

// Kind is a JSON type. Missing is that of a nil Node.
type Kind uint8

// The kinds.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// String returns the kind as a finding names it, as in "a list".
func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "text", "a list", "a mapping"}[k]
}

// Node is a value in a file. It is immutable, and its methods accept a nil receiver.
type Node struct {
	// Key is the node's name in the object that holds it.
	Key string
	// Text is a scalar as it is written, so that 1.10 stays 1.10.
	Text string
	// Items are the members of an object or the items of an array, in order.
	Items []Node
	File  *File
	// Line and Column are those of the key, for a member of an object.
	Line, Column int32
	Type         Kind

	// index is the node's place among those of an unpacked file.
	index int32
}

// Kind returns the node's type, or Missing.
func (n *Node) Kind() Kind {
	if n == nil {
		return Missing
	}
	return n.Type
}

// Position returns where the node stands.
func (n *Node) Position() catalog.Position {
	if n == nil {
		return catalog.Position{}
	}
	return catalog.Position{File: n.File.Path, Line: int(n.Line), Column: int(n.Column)}
}

// Get returns a member of an object, or nil.
func (n *Node) Get(key string) *Node {
	if n.Kind() != Object {
		return nil
	}
	if len(n.Items) > indexedSize && n.File != nil {
		if index, ok := n.File.indexes[&n.Items[0]]; ok {
			if i, found := index[key]; found {
				return &n.Items[i]
			}
			return nil
		}
	}
	for i := range n.Items {
		if n.Items[i].Key == key {
			return &n.Items[i]
		}
	}
	return nil
}

// Members yields the members of an object, and nothing for any other node.
func (n *Node) Members() iter.Seq[*Node] { return n.children(Object) }

// Elements yields the items of an array, and nothing for any other node.
func (n *Node) Elements() iter.Seq[*Node] { return n.children(Array) }

func (n *Node) children(kind Kind) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n.Kind() != kind {
			return
		}
		for i := range n.Items {
			if !yield(&n.Items[i]) {
				return
			}
		}
	}
}

// Str returns a scalar as it is written, and "" for null and any other node.
func (n *Node) Str() string {
	if n.Kind() <= Null {
		return ""
	}
	return n.Text
}

// Strings returns the scalars of an array, or a lone scalar as a list of one.
func (n *Node) Strings() []string {
	if text := n.Str(); text != "" {
		return []string{text}
	}
	var texts []string
	for item := range n.Elements() {
		if text := item.Str(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// True reports whether the node is the value true.
func (n *Node) True() bool { return n.Kind() == Bool && strings.EqualFold(n.Text, "true") }

// False reports whether the node is the value false.
func (n *Node) False() bool { return n.Kind() == Bool && !n.True() }

// Ref returns the $ref of a reference object, or nil. A property that happens
// to be named $ref is not one.
func (n *Node) Ref() *Node {
	if ref := n.Get("$ref"); ref.Kind() == String {
		return ref
	}
	return nil
}

// Fact returns a scalar as a stated fact, or nil when it is missing or blank.
func (n *Node) Fact(from string) *catalog.Text {
	text := strings.TrimSpace(n.Str())
	if text == "" {
		return nil
	}
	return &catalog.Text{Value: text, At: n.Position(), From: from}
}
