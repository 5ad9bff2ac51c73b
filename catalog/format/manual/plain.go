package manual

import (
	"bytes"
	"regexp"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

var alertMarker = regexp.MustCompile(`^\[![A-Za-z]+\]\s*`)

const (
	maxRecentTexts    = 8192
	maxRecentTextSize = 2 << 10
)

// recentTexts holds the latest results of PlainText. The fields of a shared type come
// again in each event that uses it, and again whenever a search finds one of those.
// The only error would be for a size below one.
var recentTexts, _ = lru.New[string, string](maxRecentTexts)

// PlainText returns the words of a Markdown text without its markup, one block
// to a line. Code is kept, since people search for what it names.
func PlainText(markdown string) string {
	if isPlain(markdown) {
		return strings.TrimSpace(markdown)
	}
	if text, known := recentTexts.Get(markdown); known {
		return text
	}
	source := []byte(markdown)
	text := string(bytes.TrimSpace(appendBlocks(nil, parse(source), source)))
	if len(markdown) <= maxRecentTextSize {
		// The key is copied, since it would keep a block of its parsed file alive.
		recentTexts.Add(strings.Clone(markdown), text)
	}
	return text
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
