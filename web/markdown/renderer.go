// Package markdown turns the prose of a catalog into HTML. It is the only
// source of raw HTML in the portal, so all that an author writes is made safe here.
package markdown

import (
	"bytes"
	"fmt"
	"html"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
)

// descriptionShift puts the headings of a description below those of its page.
const descriptionShift = 2

// textNumber is the attribute of a tree that says which text of its page it is.
const textNumber = "number"

// Renderer renders the prose of one page. It is not safe for concurrent use.
// Its methods do their work when they are called, not when the component is written.
type Renderer struct {
	Snapshot *catalog.Snapshot
	// Base is the prefix of the portal's paths, without a slash at its end.
	Base string

	diagram bool
	texts   int
	// highlighted counts the bytes of code that the page has had highlighted.
	highlighted int
	// anchors holds the fragments of the pages that the prose links to.
	anchors map[string]map[string]string
}

// HasDiagram reports whether anything rendered so far holds a mermaid diagram.
func (r *Renderer) HasDiagram() bool { return r.diagram }

// Block renders a description. Relative links are read from fromFile.
func (r *Renderer) Block(text, fromFile string) templ.Component {
	if text = strings.TrimSpace(text); text != "" && isPlain(text) {
		return templ.Raw("<p>" + html.EscapeString(text) + "</p>")
	}
	return templ.Raw(r.render(r.parse(text, fromFile, descriptionShift)))
}

// Inline renders a short text, such as a table cell. A text of one paragraph
// comes without its p element; a longer one is rendered as by Block.
func (r *Renderer) Inline(text, fromFile string) templ.Component {
	if text = strings.TrimSpace(text); isPlain(text) {
		return templ.Raw(html.EscapeString(text))
	}
	doc := r.parse(text, fromFile, descriptionShift)
	if only, ok := doc.root.FirstChild().(*ast.Paragraph); ok && doc.root.ChildCount() == 1 {
		bare := ast.NewTextBlock()
		moveChildren(bare, only)
		replace(only, bare)
	}
	return templ.Raw(r.render(doc))
}

// Manual renders a manual, which may be nil, with its headings moved down by
// headingShift levels and anchored at catalog.ManualAnchor.
func (r *Renderer) Manual(m *catalog.Manual, headingShift int) templ.Component {
	if m == nil {
		return templ.NopComponent
	}
	doc := r.parse(m.Body, m.At.File, headingShift)
	doc.manual = m
	return templ.Raw(r.render(doc))
}

func (r *Renderer) parse(text, fromFile string, headingShift int) *markdownDocument {
	source := []byte(text)
	return &markdownDocument{Renderer: r, source: source, root: manual.Parse(source), file: fromFile, shift: headingShift}
}

func (r *Renderer) render(doc *markdownDocument) string {
	r.texts++
	doc.root.SetAttributeString(textNumber, r.texts)
	doc.rewrite()
	var out bytes.Buffer
	if err := htmlRenderer().Render(&out, doc.source, doc.root); err != nil {
		return html.EscapeString(string(doc.source))
	}
	if doc.hasHTML {
		return balanceTags(&out)
	}
	return out.String()
}

// htmlRenderer leaves out any raw HTML and script URL that rewriting has missed.
var htmlRenderer = sync.OnceValue(func() renderer.Renderer {
	// The page's policy forbids the style attribute, which is the default way to align.
	tables := extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(goldhtml.NewRenderer(), 1000),
		util.Prioritized(tables, 500),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(extension.NewFootnoteHTMLRenderer(extension.WithFootnoteIDPrefixFunction(footnotePrefix)), 500),
	))
})

// footnotePrefix keeps apart the footnotes of the texts on one page.
func footnotePrefix(n ast.Node) []byte {
	number, _ := n.OwnerDocument().AttributeString(textNumber)
	return fmt.Appendf(nil, "text%d-", number)
}

// isPlain reports whether Markdown would leave a trimmed text as it is. Most
// field descriptions are such, and a page has hundreds.
func isPlain(text string) bool {
	if strings.ContainsAny(text, "\x00\n\r\\`*_~[<&@") || strings.Contains(text, "://") || strings.Contains(text, "www.") {
		return false
	}
	start := strings.TrimLeft(text, "0123456789")
	return start == "" || !strings.ContainsRune("#>+-.)", rune(start[0]))
}
