package markdown

import (
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"eventbook/catalog"
)

// The elements that authors may use, and those that are recognised as markup
// and dropped. Any other tag is taken for a placeholder, as in "orders.<region>".
const (
	keptElements = " a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li" +
		" mark ol p pre s samp small span strong sub summary sup table tbody td tfoot th thead tr u ul var "
	droppedElements = " center col colgroup figcaption figure font iframe noscript picture script section style tt "
)

// policy allows no class and no style, and only ids that cannot be the page's own.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(strings.Fields(keptElements)...)
	p.AllowRelativeURLs(true)
	p.AllowURLSchemes("http", "https", "mailto", "tel", "slack", "msteams")
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("title").Globally()
	p.AllowAttrs("open").OnElements("details")
	p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("img")
	p.AllowAttrs("colspan", "rowspan").Matching(bluemonday.Integer).OnElements("td", "th")
	p.AllowAttrs("align").Matching(bluemonday.CellAlign).OnElements("td", "th", "p", "div")
	p.AllowAttrs("id").Matching(regexp.MustCompile("^" + catalog.ManualAnchor(""))).Globally()
	return p
})

// rawHTML returns the markup of a node of raw HTML, and "" for any other.
func (p *markdownDocument) rawHTML(node ast.Node) string {
	switch n := node.(type) {
	case *ast.RawHTML:
		return string(n.Segments.Value(p.source))
	case *ast.HTMLBlock:
		markup := string(n.Lines().Value(p.source))
		if n.HasClosure() {
			markup += string(n.ClosureLine.Value(p.source))
		}
		return markup
	}
	return ""
}

// noteAnchors lets links lead to the places that an author has named in HTML.
func (p *markdownDocument) noteAnchors(markup string) {
	for token := range tokens(markup) {
		if name := anchorName(token); name != "" && p.manual != nil && inNameList(keptElements, token.Data) {
			p.own[name] = catalog.ManualAnchor(name)
		}
	}
}

// sanitise makes a piece of an author's HTML safe. Its elements may stay open,
// since Markdown can stand between a start tag and its end.
func (p *markdownDocument) sanitise(markup string) string {
	var out strings.Builder
	for token, written := range tokens(markup) {
		switch {
		case token.Type == html.TextToken, token.Type == html.CommentToken, inNameList(droppedElements, token.Data):
			out.WriteString(token.String())
		case inNameList(keptElements, token.Data):
			out.WriteString(p.tag(token))
		default:
			out.WriteString(html.EscapeString(written))
		}
	}
	return policy().Sanitize(out.String())
}

// tag returns a tag with its links led to the portal's pages and files.
func (p *markdownDocument) tag(token html.Token) string {
	id, href, src := p.own[anchorName(token)], attribute(token, "href"), attribute(token, "src")
	token.Attr = slices.DeleteFunc(token.Attr, func(a html.Attribute) bool { return inNameList(" id href src ", a.Key) })
	set := func(key, value string) {
		if value != "" {
			token.Attr = append(token.Attr, html.Attribute{Key: key, Val: value})
		}
	}
	set("id", id)
	if href != "" {
		set("href", p.href(href))
	}
	if token.DataAtom == atom.Img {
		local := p.imageURL(src)
		if local == "" {
			return imagePlaceholder(src, attribute(token, "alt"), false)
		}
		set("src", local)
		// A parser keeps the first of two attributes, so this is only a default.
		token.Attr = append(token.Attr, html.Attribute{Key: "alt"})
	}
	return token.String()
}

// balanceTags closes what an author left open, and drops end tags that would
// close the page's own elements. It also lets the author's tables scroll.
func balanceTags(markup io.Reader) string {
	root := newDiv()
	nodes, err := html.ParseFragment(markup, root)
	if err != nil {
		return "<p>This text is nested too deeply to be shown.</p>"
	}
	for _, node := range nodes {
		root.AppendChild(node)
	}
	wrapTables(root)
	var out strings.Builder
	for node := range root.ChildNodes() {
		// Rendering fails only when its writer does.
		_ = html.Render(&out, node)
	}
	return out.String()
}

// wrapTables gives each table that is written in HTML the frame that one in Markdown has.
func wrapTables(parent *html.Node) {
	for _, node := range slices.Collect(parent.ChildNodes()) {
		if node.DataAtom != atom.Table {
			wrapTables(node)
		} else if class := (html.Attribute{Key: "class", Val: "prose-table"}); !slices.Contains(parent.Attr, class) {
			frame := newDiv(class, html.Attribute{Key: "tabindex", Val: "0"})
			parent.InsertBefore(frame, node)
			parent.RemoveChild(node)
			frame.AppendChild(node)
		}
	}
}

func newDiv(attributes ...html.Attribute) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div", Attr: attributes}
}

// tokens yields each token with its text as written.
func tokens(markup string) iter.Seq2[html.Token, string] {
	return func(yield func(html.Token, string) bool) {
		tokenizer := html.NewTokenizer(strings.NewReader(markup))
		for tokenizer.Next() != html.ErrorToken {
			written := string(tokenizer.Raw())
			token := tokenizer.Token()
			if !inNameList(droppedElements, token.Data) {
				// A placeholder such as <title> must not swallow the rest.
				tokenizer.NextIsNotRawText()
			}
			if !yield(token, written) {
				return
			}
		}
	}
}

func inNameList(names, name string) bool { return strings.Contains(names, " "+name+" ") }

func anchorName(token html.Token) string {
	if id := attribute(token, "id"); id != "" || token.DataAtom != atom.A {
		return id
	}
	return attribute(token, "name")
}

func attribute(token html.Token, key string) string {
	if i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return token.Attr[i].Val
	}
	return ""
}
