package markdown

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"eventbook/catalog"
)

// markdownDocument is one text on its way to HTML.
type markdownDocument struct {
	*Renderer
	source []byte
	root   ast.Node
	file   string
	shift  int
	// manual is nil for a description, whose headings get no anchors, since a
	// page can show many descriptions with the same headings.
	manual *catalog.Manual
	// own maps the fragments that the author can write to those on the page.
	own     map[string]string
	hasHTML bool
}

// rewrite replaces each node that goldmark would not render as the portal needs.
func (p *markdownDocument) rewrite() {
	var nodes []ast.Node
	_ = ast.Walk(p.root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && n.Kind() != ast.KindText {
			nodes = append(nodes, n)
		}
		return ast.WalkContinue, nil
	})
	p.own = headingAnchors(p.manual)
	for _, n := range nodes {
		if fragment := p.rawHTML(n); fragment != "" {
			p.noteAnchors(fragment)
		}
	}
	for _, n := range nodes {
		p.rewriteNode(n)
	}
}

func (p *markdownDocument) rewriteNode(node ast.Node) {
	switch n := node.(type) {
	case *ast.Heading:
		p.heading(n)
	case *ast.Link:
		p.link(n)
	case *ast.Image:
		replace(n, rawNode(p.image(n)))
	case *ast.FencedCodeBlock:
		replace(n, rawNode(p.code(string(n.Language(p.source)), string(n.Lines().Value(p.source)))))
	case *ast.CodeBlock:
		replace(n, rawNode(p.code("", string(n.Lines().Value(p.source)))))
	case *ast.Blockquote:
		p.alert(n)
	case *ast.HTMLBlock, *ast.RawHTML:
		p.hasHTML = true
		replace(n, rawNode(p.sanitise(p.rawHTML(n))))
	case *extast.Table:
		n.Parent().InsertBefore(n.Parent(), n, rawNode(`<div class="prose-table" tabindex="0">`))
		n.Parent().InsertAfter(n.Parent(), n, rawNode(`</div>`))
	case *extast.TaskCheckBox:
		box := `<span role="img" aria-label="to do">☐</span> `
		if n.IsChecked {
			box = `<span role="img" aria-label="done">☑</span> `
		}
		replace(n, rawNode(box))
	}
}

func (p *markdownDocument) heading(n *ast.Heading) {
	// A lone # names no section, and a screen reader would announce it as one.
	if !n.HasChildren() {
		n.Parent().RemoveChild(n.Parent(), n)
		return
	}
	n.Level = max(1, min(n.Level+p.shift, 6))
	id, _ := n.AttributeString("id")
	n.RemoveAttributes()
	if written, ok := id.([]byte); ok && p.manual != nil {
		anchor := catalog.ManualAnchor(string(written))
		n.SetAttributeString("id", []byte(anchor))
		n.AppendChild(n, rawNode(`<a class="prose-anchor" href="#`+html.EscapeString(anchor)+`" aria-label="Link to this section"></a>`))
	}
}

// alert turns a quotation that starts with a line such as [!NOTE] into a callout.
func (p *markdownDocument) alert(n *ast.Blockquote) {
	first, ok := n.FirstChild().(*ast.Paragraph)
	if !ok || first.Lines().Len() == 0 {
		return
	}
	line := first.Lines().At(0)
	marker := strings.ToLower(strings.TrimSpace(string(line.Value(p.source))))
	switch marker {
	case "[!note]", "[!tip]", "[!important]", "[!warning]", "[!caution]":
	default:
		return
	}
	for {
		text, ok := first.FirstChild().(*ast.Text)
		if !ok || text.Segment.Start >= line.Stop {
			break
		}
		first.RemoveChild(first, text)
	}
	kind := strings.Trim(marker, "[!]")
	n.SetAttributeString("class", []byte("alert alert-"+kind))
	n.InsertBefore(n, first, rawNode(`<p class="alert-title">`+strings.ToUpper(kind[:1])+kind[1:]+`</p>`))
	if !first.HasChildren() {
		n.RemoveChild(n, first)
	}
}

func (p *markdownDocument) code(language, text string) string {
	if strings.EqualFold(language, "mermaid") {
		p.diagram = true
		return `<pre class="mermaid" tabindex="0">` + html.EscapeString(text) + `</pre>`
	}
	if p.highlighted += len(text); p.highlighted > MaxHighlightPerPage {
		language = ""
	}
	return codeBlock(language, text)
}

// rawNode returns a node that is written as it is.
func rawNode(markup string) ast.Node {
	n := ast.NewString([]byte(markup))
	n.SetCode(true)
	return n
}

func replace(old, with ast.Node) { old.Parent().ReplaceChild(old.Parent(), old, with) }

func moveChildren(parent, from ast.Node) {
	for from.HasChildren() {
		parent.AppendChild(parent, from.FirstChild())
	}
}
