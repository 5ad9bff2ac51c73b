// Package manual reads Markdown: user manuals, guides and flows, with their
// front matter. It owns the dialect, so that what is linked is what is rendered.
package manual

import (
	"bufio"
	"bytes"
	"html"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// Extensions returns the dialect. A renderer of Parse's trees needs the same.
func Extensions() []goldmark.Extender {
	return []goldmark.Extender{extension.GFM, extension.Footnote}
}

var markdownParser = sync.OnceValue(func() parser.Parser {
	return goldmark.New(goldmark.WithExtensions(Extensions()...)).Parser()
})

// Parse returns the tree of a Markdown text. Each heading has an "id"
// attribute, a []byte, which is its catalog.Heading.Anchor.
func Parse(source []byte) ast.Node {
	root := parse(source)
	taken := anchorSet{}
	eachHeading(root, func(heading *ast.Heading) {
		heading.SetAttributeString("id", []byte(taken.add(inlineText(heading, source))))
	})
	return root
}

func eachHeading(n ast.Node, visit func(*ast.Heading)) {
	for child := n.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		if heading, ok := child.(*ast.Heading); ok {
			visit(heading)
		} else {
			eachHeading(child, visit)
		}
	}
}

// anchorSet holds the anchors in use, each with the number of its repeats.
type anchorSet map[string]int

// add returns the anchor that GitHub gives the next heading with this text.
func (taken anchorSet) add(heading string) string {
	base := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
	if base == "" {
		base = "section"
	}
	for anchor := base; ; anchor = base + "-" + strconv.Itoa(taken[base]) {
		if _, used := taken[anchor]; !used {
			taken[anchor] = 0
			return anchor
		}
		taken[base]++
	}
}

// inlineText returns what a reader sees of a block's inline content.
func inlineText(n ast.Node, source []byte) string {
	return strings.TrimSpace(string(appendInline(nil, n, source)))
}

func appendInline(out []byte, n ast.Node, source []byte) []byte {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		switch child := child.(type) {
		case *ast.Text:
			if child.IsRaw() {
				out = append(out, child.Value(source)...)
			} else {
				out = append(out, unescaped(child.Value(source))...)
			}
			if child.SoftLineBreak() || child.HardLineBreak() {
				out = append(out, ' ')
			}
		case *ast.String:
			out = append(out, child.Value...)
		case *ast.AutoLink:
			out = append(out, child.Label(source)...)
		case *ast.RawHTML:
			if bytes.HasPrefix(child.Segments.Value(source), []byte("<br")) {
				out = append(out, ' ')
			}
		case *ast.Image:
		default:
			out = appendInline(out, child, source)
		}
	}
	return out
}

// unescaped resolves backslash escapes and character references.
func unescaped(written []byte) []byte {
	if bytes.IndexByte(written, '&') < 0 {
		return util.UnescapePunctuations(written)
	}
	// The renderer knows which references count in Markdown, and leaves only HTML's own.
	var rendered strings.Builder
	out := bufio.NewWriterSize(&rendered, len(written))
	markup.DefaultWriter.Write(out, written)
	_ = out.Flush()
	return []byte(html.UnescapeString(rendered.String()))
}
