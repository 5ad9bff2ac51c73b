package document

import (
	"reflect"
	"strings"

	"eventbook/catalog"
)

// Derived returns what compute makes of a file. It runs once for each file and
// result type, so each use must have a type of its own.
func Derived[T any](file *File, compute func(*File) T) T {
	return file.derived.Get(reflect.TypeFor[T](), func() any { return compute(file) }).(T)
}

// Attached returns the one T of a node's file, which starts as the zero value. It lasts
// while the file rests, so it must hold no nodes. The node must be Unpacked.
func Attached[T any](n *Node) *T {
	return n.File.packed.attached.Get(reflect.TypeFor[T](), func() any { return new(T) }).(*T)
}

// Unquoted parses the JSON that a string holds, with positions in the string's own file.
func (n *Node) Unquoted() *File {
	line, spread := n.TextStart()
	source := n.Text
	if !spread {
		source = strings.ReplaceAll(source, "\n", " ")
	}
	return ParseText(catalog.Position{File: n.File.Path, Line: line}, JSON, []byte(source))
}

// Embedded parses the YAML or JSON document that a string holds, with positions in the string's own file.
func (n *Node) Embedded() *File {
	line, spread := n.TextStart()
	if !spread && strings.HasPrefix(strings.TrimSpace(n.Text), "{") {
		return n.Unquoted()
	}
	return ParseText(catalog.Position{File: n.File.Path, Line: line}, YAML, []byte(n.Text))
}

// TextStart returns the line on which a string's text starts, and whether its
// further lines are lines of the file too. YAML text of several lines is taken
// to be a block, which starts below its key.
func (n *Node) TextStart() (line int, spread bool) {
	switch {
	case n == n.File.Root:
		return int(n.Line), true
	case SyntaxOf(n.File.Path) == JSON || !strings.Contains(n.Text, "\n"):
		return int(n.Line), false
	}
	return int(n.Line) + 1, true
}
