package lint

import (
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/manual"
)

// snippetFile is a file that a snippet goes into.
type snippetFile struct {
	name string
	// parsed is the file as the load parsed it, or nil.
	parsed *document.File
	// tails holds the text from each line on.
	tails [][]byte
	// root is the whole of it, or of its front matter, once that has been needed.
	root *document.Node
}

// language returns what a file's keys are written in.
func language(name string) string {
	if document.SyntaxOf(name) == document.JSON {
		return "json"
	}
	return "yaml"
}

// rootNode returns the file's root, or its front matter.
func (s *snippetFile) rootNode() *document.Node {
	if s.root == nil && s.parsed != nil {
		if s.root = s.parsed.Root; manual.IsMarkdown(s.name) {
			s.root = manual.Split(s.parsed).Matter
		}
	}
	return s.root
}

// from returns the text from a line and a column on.
func (s *snippetFile) from(line, column int) []byte {
	if line < 1 || line > len(s.tails) {
		return nil
	}
	rest := s.tails[line-1]
	for ; column > 1; column-- {
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	return rest
}

// mappingAt returns the outermost mapping that starts at a position, or nil.
func (s *snippetFile) mappingAt(at catalog.Position) *document.Node {
	if found := findMapping(s.rootNode(), at); found != nil {
		return found
	}
	for file := s.parsed; file != nil && file.Next != nil; file = file.Next {
		if found := findMapping(file.Next.Root, at); found != nil {
			return found
		}
	}
	return nil
}

// findMapping looks by line first, so that a page costs no more when its document is
// large. Aliases and merged keys can put lines out of order.
func findMapping(n *document.Node, at catalog.Position) *document.Node {
	if found := descend(n, at, true); found != nil {
		return found
	}
	return descend(n, at, false)
}

// descend prefers a member to the mapping that it opens, which has the same position.
func descend(n *document.Node, at catalog.Position, byLine bool) *document.Node {
	if n == nil {
		return nil
	}
	for i := range n.Items {
		// The first key of a file is where its top level starts.
		if first := i == 0 && n.Key == "" && n.Kind() == document.Object && n.Position() == at; first && at.Column == 1 {
			return n
		}
		if byLine && (int(n.Items[i].Line) > at.Line || i+1 < len(n.Items) && int(n.Items[i+1].Line) < at.Line) {
			continue
		}
		if found := descend(&n.Items[i], at, byLine); found != nil {
			return found
		}
	}
	if n.Kind() == document.Object && n.Position() == at {
		return n
	}
	return nil
}
