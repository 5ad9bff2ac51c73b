package lint

import (
	"bytes"
	"path"
	"strings"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/manual"
)

// source is a file that a snippet goes into.
type source struct {
	name string
	text []byte
	// starts holds the offset of each line.
	starts []int
	// root is the whole of it, or of its front matter, once that has been needed.
	root *document.Node
}

func isMarkdown(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".mdx" || ext == ".markdown"
}

// language returns what a file's keys are written in.
func language(name string) string {
	if document.SyntaxOf(name) == document.JSON {
		return "json"
	}
	return "yaml"
}

// whole parses the file, or its front matter.
func (s *source) whole() *document.Node {
	if s.root == nil {
		file := document.ParseText(catalog.Position{File: s.name, Line: 1}, document.SyntaxOf(s.name), s.text)
		if s.root = file.Root; isMarkdown(s.name) {
			s.root = manual.Split(file).Matter
		}
	}
	return s.root
}

// from returns the text from a line and a column on.
func (s *source) from(line, column int) []byte {
	if s.starts == nil {
		offset := 0
		for text := range bytes.Lines(s.text) {
			s.starts, offset = append(s.starts, offset), offset+len(text)
		}
	}
	if line < 1 || line > len(s.starts) {
		return nil
	}
	rest := s.text[s.starts[line-1]:]
	for ; column > 1; column-- {
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	return rest
}

// mappingAt returns the outermost mapping that starts at a position, or nil. It
// tries the lines that are indented below the position first, so that a page
// costs no more when its document is large.
func (s *source) mappingAt(at catalog.Position) *document.Node {
	if s.root == nil && document.SyntaxOf(s.name) == document.YAML && at.Column > 1 {
		excerpt := document.ParseText(at, document.YAML, indented(s.from(at.Line, 1)))
		if found := find(excerpt.Root, at); found != nil && found.Key != "" && len(excerpt.Findings) == 0 {
			return found
		}
	}
	return find(s.whole(), at)
}

// indented returns the first line of a text, and those that are indented below it.
func indented(text []byte) []byte {
	end, depth := 0, 0
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " ")
		if end == 0 {
			depth = len(line) - len(content)
		} else if len(line)-len(content) <= depth && len(content) > 0 && content[0] != '\n' && content[0] != '#' {
			break
		}
		end += len(line)
	}
	return text[:end]
}

// find prefers a member to the mapping that it opens, which has the same position.
func find(n *document.Node, at catalog.Position) *document.Node {
	if n == nil {
		return nil
	}
	for i := range n.Items {
		// The first key of a file is where its top level starts.
		if first := i == 0 && n.Key == "" && n.Kind() == document.Object && n.Position() == at; first && at.Column == 1 {
			return n
		}
		if found := find(&n.Items[i], at); found != nil {
			return found
		}
	}
	if n.Kind() == document.Object && n.Position() == at {
		return n
	}
	return nil
}
