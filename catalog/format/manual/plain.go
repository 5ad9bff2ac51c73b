package manual

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

var alertMarker = regexp.MustCompile(`^\[![A-Za-z]+\]\s*`)

// PlainText returns the words of a Markdown text without its markup, one block
// to a line. Code is kept, since people search for what it names.
func PlainText(markdown string) string {
	if isPlain(markdown) {
		return strings.TrimSpace(markdown)
	}
	source := []byte(markdown)
	return string(bytes.TrimSpace(appendBlocks(nil, parse(source), source)))
}

// isPlain spares most descriptions a parse: one line that starts with a letter
// and has no inline markup.
func isPlain(markdown string) bool {
	markdown = strings.TrimRight(markdown, "\n")
	return markdown == "" || markdown[0] >= 'A' && !strings.ContainsAny(markdown, "\n\\`*_[<&~")
}

func appendBlocks(out []byte, n ast.Node, source []byte) []byte {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		var block []byte
		switch first := child.FirstChild(); {
		case child.Kind() == ast.KindHTMLBlock:
			block = htmlText(child.Lines().Value(source))
		case child.Kind() == ast.KindFencedCodeBlock || child.Kind() == ast.KindCodeBlock:
			block = child.Lines().Value(source)
		case first != nil && first.Type() == ast.TypeInline:
			block = appendInline(nil, child, source)
			if n.Kind() == ast.KindBlockquote {
				block = alertMarker.ReplaceAll(block, nil)
			}
		default:
			out = appendBlocks(out, child, source)
		}
		if block = bytes.TrimSpace(block); len(block) > 0 {
			out = append(append(out, block...), '\n')
		}
	}
	return out
}

// htmlText returns the text between the tags, without scripts and styles.
func htmlText(markup []byte) []byte {
	var words [][]byte
	hidden := false
	tokens := html.NewTokenizer(bytes.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind != html.TextToken {
			name, _ := tokens.TagName()
			hidden = kind == html.StartTagToken && (string(name) == "script" || string(name) == "style")
		} else if !hidden {
			words = append(words, bytes.Fields(bytes.Clone(tokens.Text()))...)
		}
	}
	return bytes.Join(words, []byte(" "))
}
