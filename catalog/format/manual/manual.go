package manual

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"eventbook/catalog"
)

// New returns the manual of a Markdown text that starts at a position.
func New(at catalog.Position, markdown string) *catalog.Manual { return Titled(at, "", markdown) }

// Titled is New for a text whose front matter may give a title. A leading
// heading that says something else then stays in the body.
func Titled(at catalog.Position, title, markdown string) *catalog.Manual {
	source := []byte(markdown)
	root := parse(source)
	m := &catalog.Manual{At: at, Title: title}
	m.At.Line = max(at.Line, 1)
	m.Links = links(m.At, root, source)

	start := 0
	if heading := titleHeading(root, source); heading != nil {
		if written := inlineText(heading, source); title == "" || strings.EqualFold(written, title) {
			m.Title, start = written, headingEnd(heading, markdown)
			root.RemoveChild(root, heading)
		}
	}
	start = skipBlankLines(markdown, start)
	m.At.Line += strings.Count(markdown[:start], "\n")
	m.Body = markdown[start:]

	taken := anchorSet{}
	eachHeading(root, func(heading *ast.Heading) {
		written := inlineText(heading, source)
		if anchor := taken.add(written); written != "" {
			m.Headings = append(m.Headings, catalog.Heading{
				Level: heading.Level, Text: written, Anchor: anchor, Section: sectionOf(written),
				Offset: max(0, lineStart(markdown, heading.Lines().At(0).Start)-start),
			})
		}
	})
	m.Digest = catalog.DigestOf(m.Title, m.Body)
	return m
}

// titleHeading returns the level-one heading that opens a text, after any
// comments. One that is the first of several expected sections is no title.
func titleHeading(root ast.Node, source []byte) *ast.Heading {
	n := root.FirstChild()
	for isComment(n) {
		n = n.NextSibling()
	}
	heading, ok := n.(*ast.Heading)
	if !ok || heading.Level != 1 || inlineText(heading, source) == "" {
		return nil
	}
	for n = n.NextSibling(); n != nil; n = n.NextSibling() {
		if other, ok := n.(*ast.Heading); ok && other.Level == 1 && sectionOf(inlineText(heading, source)) != "" {
			return nil
		}
	}
	return heading
}

func isComment(n ast.Node) bool {
	block, ok := n.(*ast.HTMLBlock)
	return ok && block.HTMLBlockType == ast.HTMLBlockType2
}

// headingEnd returns the offset after a heading's last line, which for a
// setext heading is its underline.
func headingEnd(heading *ast.Heading, markdown string) int {
	last := heading.Lines().At(heading.Lines().Len() - 1)
	end := lineEnd(markdown, last.Start)
	if !strings.Contains(markdown[lineStart(markdown, last.Start):last.Start], "#") {
		end = lineEnd(markdown, end)
	}
	return end
}

func skipBlankLines(markdown string, offset int) int {
	for offset < len(markdown) && strings.TrimSpace(markdown[offset:lineEnd(markdown, offset)]) == "" {
		offset = lineEnd(markdown, offset)
	}
	return offset
}

func lineStart(markdown string, offset int) int {
	return strings.LastIndexByte(markdown[:offset], '\n') + 1
}

// lineEnd returns the offset of the line after the one that holds an offset.
func lineEnd(markdown string, offset int) int {
	if i := strings.IndexByte(markdown[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(markdown)
}
