package protobuf

import (
	"slices"
	"strings"

	"github.com/bufbuild/protocompile/ast"
	"google.golang.org/protobuf/proto"

	"eventbook/catalog"
)

// describe returns where an element is declared, and the comments above and beside it.
func (c *converter) describe(element proto.Message) (catalog.Position, string) {
	if c.parsed == nil {
		return catalog.Position{}, ""
	}
	tree, node := c.parsed.AST(), c.parsed.Node(element)
	info := tree.NodeInfo(node)
	start, beside := info.Start(), info
	switch block := node.(type) {
	case *ast.MessageNode:
		beside = tree.NodeInfo(block.OpenBrace)
	case *ast.EnumNode:
		beside = tree.NodeInfo(block.OpenBrace)
	case *ast.OneofNode:
		beside = tree.NodeInfo(block.OpenBrace)
	case *ast.SyntheticMapEntryNode, *ast.SyntheticMapField:
		return c.position(start), ""
	}
	above := commentText(info.LeadingComments(), firstAttachedComment(info.LeadingComments(), start.Line))
	return c.position(start), strings.TrimSpace(above + "\n\n" + commentText(beside.TrailingComments(), 0))
}

// firstAttachedComment returns the first comment that no blank line parts from a line.
func firstAttachedComment(comments ast.Comments, line int) int {
	first := comments.Len()
	for ; first > 0; first-- {
		comment := comments.Index(first - 1)
		start := comment.Start().Line
		if start+strings.Count(strings.TrimSpace(comment.RawText()), "\n") < line-1 {
			break
		}
		line = start
	}
	return first
}

// commentText drops the marks of comments, and keeps indentation, which matters in Markdown.
func commentText(comments ast.Comments, from int) string {
	var lines []string
	for i := from; i < comments.Len(); i++ {
		body, block := strings.CutPrefix(comments.Index(i).RawText(), "/*")
		if !block {
			lines = append(lines, strings.TrimPrefix(strings.TrimRight(strings.TrimLeft(body, "/"), " \t\n"), " "))
			continue
		}
		for line := range strings.SplitSeq(strings.TrimRight(strings.TrimSuffix(body, "/"), "*"), "\n") {
			lines = append(lines, strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "*"), " "))
		}
	}
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(lines, isDirective), "\n"))
}

// isDirective reports whether a line is addressed to a linter and not to people.
func isDirective(line string) bool {
	return strings.HasPrefix(line, "buf:lint:") || strings.HasPrefix(line, "protolint:")
}

// annotations takes the AsyncAPI Protobuf parser's marks, such as "@Min 1", out
// of a comment. Their names are returned in lower case.
func annotations(comment string) (prose string, notes options) {
	if !strings.Contains(comment, "@") {
		return comment, nil
	}
	var kept []string
	for line := range strings.SplitSeq(comment, "\n") {
		word, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		name, marked := strings.CutPrefix(strings.ToLower(word), "@")
		if marked && (annotatedLimits[name] != "" || slices.Contains(otherAnnotations, name)) {
			notes = append(notes, option{name: name, value: strings.TrimSpace(value)})
		} else {
			kept = append(kept, line)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n")), notes
}

var otherAnnotations = []string{"rootnode", "option", "required", "example", "default"}
